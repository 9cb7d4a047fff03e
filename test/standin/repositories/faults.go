package repositories

import (
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
)

// Target selects requests. An empty field selects all.
type Target struct {
	Service release.Source `json:"service,omitempty"`
	// Project is the name that it was published under; for Paper, the Minecraft version. It covers the project's files too.
	Project string `json:"project,omitempty"`
	// File is a file's name, or * for every download.
	File string `json:"file,omitempty"`
}

func (t Target) covers(request Target) bool {
	return (t.Service == "" || t.Service == request.Service) &&
		(t.Project == "" || strings.EqualFold(t.Project, request.Project)) &&
		(t.File == "" || t.File == request.File || (t.File == "*" && request.File != ""))
}

// Fault is a way to fail.
type Fault string

// Faults.
const (
	Down     Fault = "down"
	NotFound Fault = "not-found"
	// RateLimited is a 429 with the service's headers, which ask for a minute's pause.
	RateLimited Fault = "rate-limited"
	// RateLimitedBare is a 429 with no headers.
	RateLimitedBare Fault = "rate-limited-bare"
	// Throttled is a 403 that only its body tells from a denial: GitHub's secondary limit, or CurseForge's edge.
	Throttled Fault = "throttled"
	// BadGatewayOnce answers one request with a 502, and ends.
	BadGatewayOnce Fault = "bad-gateway-once"
	// Empty and HTML come with status 200.
	Empty Fault = "empty"
	HTML  Fault = "html"
	// Hang sends nothing until the client gives up, and Stall does so after half the body.
	Hang  Fault = "hang"
	Stall Fault = "stall"
	// Trickle sends the body at 1 KiB a second.
	Trickle Fault = "trickle"
	// Corrupt changes one byte.
	Corrupt Fault = "corrupt"
	// CutOff drops the connection after half the body.
	CutOff Fault = "cut-off"
)

// Faults lists them all.
var Faults = []Fault{Down, NotFound, RateLimited, RateLimitedBare, Throttled, BadGatewayOnce, Empty, HTML, Hang, Stall, Trickle, Corrupt, CutOff}

// Traffic is what has been served.
type Traffic struct {
	Requests int   `json:"requests"`
	Bytes    int64 `json:"bytes"`
}

// SetFault makes a target fail until it is called again with an empty fault. Of overlapping targets the narrowest wins.
func (r *Repositories) SetFault(target Target, fault Fault) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if fault == "" {
		delete(r.faults, target)
	} else {
		r.faults[target] = fault
	}
}

// Traffic sums the requests that a target has had, and the bytes of their bodies.
func (r *Repositories) Traffic(target Target) Traffic {
	r.mu.Lock()
	defer r.mu.Unlock()
	var sum Traffic
	for about, traffic := range r.traffic {
		if target.covers(about) {
			sum.Requests += traffic.Requests
			sum.Bytes += traffic.Bytes
		}
	}
	return sum
}

func (r *Repositories) count(about Target, bytes int) {
	before := r.traffic[about]
	r.traffic[about] = Traffic{before.Requests + 1, before.Bytes + int64(bytes)}
}

// takeFault returns the fault that a request meets, and ends one that strikes only once.
func (r *Repositories) takeFault(request Target) Fault {
	anyFile := ""
	if request.File != "" {
		anyFile = "*"
	}
	for _, file := range []string{request.File, anyFile, ""} {
		for _, project := range []string{request.Project, ""} {
			for _, service := range []release.Source{request.Service, ""} {
				target := Target{service, project, file}
				fault, found := r.faults[target]
				if fault == BadGatewayOnce {
					delete(r.faults, target)
				}
				if found {
					return fault
				}
			}
		}
	}
	return ""
}

// spoil returns what is sent instead of a reply, and the length that is announced for it.
func (f Fault) spoil(a reply) (reply, int) {
	about := a.about
	switch f {
	case Down:
		a = pageReply(http.StatusServiceUnavailable)
	case NotFound:
		a = emptyReply(http.StatusNotFound)
	case RateLimited:
		a = rateLimitReply(about.Service)
	case RateLimitedBare:
		a = emptyReply(http.StatusTooManyRequests)
	case Throttled:
		a = throttledReply(about.Service)
	case BadGatewayOnce:
		a = pageReply(http.StatusBadGateway)
	case Empty, Hang:
		a = emptyReply(http.StatusOK)
	case HTML:
		a = pageReply(http.StatusOK)
	case Corrupt:
		if a.body = slices.Clone(a.body); len(a.body) > 0 {
			a.body[len(a.body)/2] ^= 0xFF
		}
		a.header.Del("ETag")
	case Stall, CutOff:
		whole := len(a.body)
		a.body = a.body[:whole/2]
		return a, whole
	}
	return a.keeping(about), len(a.body)
}

func rateLimitReply(service release.Source) reply {
	a := emptyReply(http.StatusTooManyRequests)
	switch service {
	case release.Modrinth:
		a.header = http.Header{"X-Ratelimit-Remaining": {"0"}, "X-Ratelimit-Reset": {"60"}}
	case release.GitHub:
		a.status = http.StatusForbidden
		a.header = http.Header{"X-Ratelimit-Remaining": {"0"}, "X-Ratelimit-Reset": {strconv.FormatInt(time.Now().Unix()+60, 10)}}
	default:
		a.header.Set("Retry-After", "60")
	}
	return a
}

func throttledReply(service release.Source) reply {
	if service != release.GitHub {
		a := pageReply(http.StatusForbidden)
		a.body = []byte("<html><body>Request blocked. There might be too much traffic.</body></html>")
		return a
	}
	a := jsonReply(http.StatusForbidden, object{
		"message": "Please wait a few minutes.", "documentation_url": "https://docs.github.invalid/rest#about-secondary-rate-limits",
	})
	a.header.Set("X-Ratelimit-Remaining", "4321")
	a.header.Set("X-Ratelimit-Reset", strconv.FormatInt(time.Now().Unix()+3000, 10))
	return a
}

func (f Fault) deliver(w http.ResponseWriter, request *http.Request, a reply, length int) {
	if f != Hang {
		maps.Copy(w.Header(), a.header)
		w.Header().Set("Content-Length", strconv.Itoa(length))
		w.WriteHeader(a.status)
		// A body shorter than announced makes the server drop the connection.
		f.write(w, request, a.body)
	}
	if f == Stall {
		_ = http.NewResponseController(w).Flush()
	}
	if f == Hang || f == Stall {
		<-request.Context().Done()
	}
}

func (f Fault) write(w http.ResponseWriter, request *http.Request, body []byte) {
	if f != Trickle {
		_, _ = w.Write(body)
		return
	}
	for piece := range slices.Chunk(body, 1<<10) {
		_ = http.NewResponseController(w).Flush()
		select {
		case <-time.After(time.Second):
			_, _ = w.Write(piece)
		case <-request.Context().Done():
			return
		}
	}
}
