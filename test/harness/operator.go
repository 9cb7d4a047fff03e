package harness

import (
	"context"
	"errors"
	"io"
	"net/http"
	"path"
	"strings"
	"sync"
	"time"

	"github.com/onsi/gomega"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"

	"mc.k8s.lex.la/minecraft-operator/internal/core/settings"
	"mc.k8s.lex.la/minecraft-operator/internal/operator/controller"
	"mc.k8s.lex.la/minecraft-operator/internal/operator/kube"
	"mc.k8s.lex.la/minecraft-operator/test/standin/repositories"
)

// OperatorOptions shape one run of the operator.
type OperatorOptions struct {
	// Environ adds NAME=value settings.
	Environ []string
	// WatchLag delays the watch of each resource, such as "pods", and so makes the cache stale.
	WatchLag map[string]time.Duration
	// DieAfter kills the operator after so many writes, unless it is 0.
	DieAfter int
	// Setup adds more to the manager.
	Setup func(ctrl.Manager, settings.Settings) error
}

// Operator is one run of the controllers.
type Operator struct {
	// Stop ends the run.
	Stop func()

	lag  map[string]time.Duration
	next http.RoundTripper

	mu     sync.Mutex
	writes []string
	// lastWrite is the number of writes after which the operator is dead, or 0.
	lastWrite int
}

var errDead = errors.New("the operator has been killed")

// StartOperator runs the controllers until Stop, or the end of the spec.
func (s *Scene) StartOperator(options OperatorOptions) *Operator {
	environ := append(repositories.Environ(s.repositoriesURL), "RELATED_IMAGE_AGENT=example.com/operator:1")
	config, err := settings.Parse(append(environ, options.Environ...))
	gomega.Expect(err).NotTo(gomega.HaveOccurred())

	operator := &Operator{lag: options.WatchLag, lastWrite: options.DieAfter}
	connection := rest.CopyConfig(s.Config)
	connection.Wrap(func(next http.RoundTripper) http.RoundTripper {
		operator.next = next
		return operator
	})
	mgr := s.newManager(connection, kube.CacheOptions(s.watched))
	gomega.Expect(controller.Setup(context.Background(), mgr, config, s.Clock)).To(gomega.Succeed())
	if options.Setup != nil {
		gomega.Expect(options.Setup(mgr, config)).To(gomega.Succeed())
	}
	operator.Stop = run(mgr)
	return operator
}

// Writes lists the API writes so far, events aside, as "METHOD path".
func (o *Operator) Writes() []string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return append([]string(nil), o.writes...)
}

// DieAfter cuts the operator off once it has made this many more writes. It never hears how the last one went.
func (o *Operator) DieAfter(writes int) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.lastWrite = len(o.writes) + writes
}

// Dead reports whether DieAfter has struck.
func (o *Operator) Dead() bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.dead()
}

func (o *Operator) dead() bool { return o.lastWrite > 0 && len(o.writes) >= o.lastWrite }

// RoundTrip carries each of the operator's API requests.
func (o *Operator) RoundTrip(request *http.Request) (*http.Response, error) {
	if request.Method != http.MethodGet && !strings.Contains(request.URL.Path, "/events") {
		return o.write(request)
	}
	response, err := o.next.RoundTrip(request)
	if lag := o.lag[path.Base(request.URL.Path)]; err == nil && lag > 0 && request.URL.Query().Get("watch") == "true" {
		response.Body = delayed(response.Body, lag)
	}
	return response, err
}

func (o *Operator) write(request *http.Request) (*http.Response, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.dead() {
		return nil, errDead
	}
	response, err := o.next.RoundTrip(request)
	if err != nil || response.StatusCode >= http.StatusBadRequest {
		return response, err
	}
	o.writes = append(o.writes, request.Method+" "+request.URL.Path)
	if o.dead() {
		return nil, errors.Join(errDead, response.Body.Close())
	}
	return response, nil
}

type laggingBody struct {
	*io.PipeReader
	source io.Closer
}

func (b laggingBody) Close() error { return errors.Join(b.source.Close(), b.PipeReader.Close()) }

// delayed passes a stream on, each piece of it a fixed time late.
func delayed(source io.ReadCloser, lag time.Duration) io.ReadCloser {
	type piece struct {
		data []byte
		due  time.Time
	}
	pieces := make(chan piece, 1024)
	go func() {
		defer close(pieces)
		for {
			data := make([]byte, 32<<10)
			n, err := source.Read(data)
			pieces <- piece{data[:n], time.Now().Add(lag)}
			if err != nil {
				return
			}
		}
	}()
	reader, writer := io.Pipe()
	go func() {
		defer writer.Close()
		for next := range pieces {
			time.Sleep(time.Until(next.due))
			_, _ = writer.Write(next.data) // Once the reader has closed, the rest is drained.
		}
	}()
	return laggingBody{reader, source}
}
