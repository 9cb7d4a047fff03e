package fetch

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"crypto/sha512"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
)

func serve(t *testing.T, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func clientFor(t *testing.T, servers ...string) *Client {
	var access agentapi.Access
	for _, server := range servers {
		access.AllowedHosts = append(access.AllowedHosts, strings.TrimPrefix(server, "http://"))
	}
	c := New(access, WithRetryDelay(0))
	t.Cleanup(c.Close)
	return c
}

func TestACredentialNeverLeavesItsOrigin(t *testing.T) {
	seen := make(chan string, 10)
	hop := func(w http.ResponseWriter, r *http.Request) {
		seen <- r.Header.Get("Authorization") + r.Referer()
		if next := r.URL.Query().Get("to"); next != "" {
			http.Redirect(w, r, next, http.StatusTemporaryRedirect)
		}
	}
	home, away := serve(t, hop), serve(t, hop)
	via := func(first, then string) string { return first + "/?to=" + url.QueryEscape(then) }
	credential := agentapi.Credential{Origin: home, Authorization: "secret\n"}
	for _, address := range []string{via(home, via(home, via(away, home))), away} {
		if _, err := clientFor(t, home, away).Download(t.Context(), release.File{URL: address}, credential, io.Discard); err != nil {
			t.Fatal(err)
		}
	}
	if got := []string{<-seen, <-seen, <-seen, <-seen, <-seen}; !slices.Equal(got, []string{"secret", "secret", "", "", ""}) {
		t.Errorf("the hops saw %q", got)
	}
}

func TestAnAPIKeyFollowsRedirectsAmongItsOriginsOnly(t *testing.T) {
	seen := make(chan string, 10)
	hop := func(w http.ResponseWriter, r *http.Request) {
		seen <- r.Header.Get("X-Api-Key") + r.Header.Get("Authorization")
		if next := r.URL.Query().Get("to"); next != "" {
			http.Redirect(w, r, next, http.StatusFound)
		}
	}
	api, edge, media, away := serve(t, hop), serve(t, hop), serve(t, hop), serve(t, hop)
	via := func(first, then string) string { return first + "/?to=" + url.QueryEscape(then) }
	credential := agentapi.Credential{Origin: api, APIKey: "key", CDNOrigins: []string{edge, media}}
	file := release.File{URL: via(edge, via(media, via(away, media)))}
	if _, err := clientFor(t, edge, media, away).Download(t.Context(), file, credential, io.Discard); err != nil {
		t.Fatal(err)
	}
	if got := []string{<-seen, <-seen, <-seen, <-seen}; !slices.Equal(got, []string{"key", "key", "", ""}) {
		t.Errorf("the hops saw %q", got)
	}
}

func TestAPrivateAuthority(t *testing.T) {
	mirror := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { _, _ = fmt.Fprintf(w, "%q", r.Host) }))
	mirror.Config.ErrorLog = log.New(io.Discard, "", 0)
	mirror.StartTLS()
	t.Cleanup(mirror.Close)
	bundle := string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: mirror.Certificate().Raw}))
	host := mirror.Listener.Addr().String()

	for name, c := range map[string]struct{ address, proxy, host string }{
		"a mirror": {address: mirror.URL, host: host},
		"a proxy":  {address: "http://files.test", proxy: mirror.URL, host: "files.test"},
	} {
		access := agentapi.Access{AllowedHosts: []string{c.host}, HTTPProxy: c.proxy}
		var got string
		if _, err := New(access).JSON(t.Context(), Request{URL: c.address}, &got); !errors.Is(err, ErrUnavailable) || !strings.Contains(err.Error(), "MC_CA_BUNDLE") {
			t.Errorf("%s, without the bundle: got %v", name, err)
		}
		access.CABundle = bundle
		client := New(access)
		if _, err := client.JSON(t.Context(), Request{URL: c.address}, &got); err != nil || got != c.host {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
		client.Close()
	}

	want, err := x509.SystemCertPool()
	if err != nil {
		t.Fatal(err)
	}
	if want.AddCert(mirror.Certificate()); !rootsWith(bundle).Equal(want) {
		t.Error("the bundle does not add to the system's roots")
	}
}

func TestErrorsHoldNoSecrets(t *testing.T) {
	server := serve(t, func(w http.ResponseWriter, r *http.Request) {
		http.Error(w, r.Header.Get("Authorization"), http.StatusUnauthorized)
	})
	for _, token := range []string{"hunter2", "hunter2\nX-Other: 1"} {
		request := Request{URL: server + "/?signature=hunter2", Credential: agentapi.Credential{Origin: server, Authorization: token}}
		if _, err := clientFor(t, server).JSON(t.Context(), request, new(string)); err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("got %v", err)
		}
	}
}

func TestETagsAreKeptPerCredential(t *testing.T) {
	var revalidated atomic.Int32
	server := serve(t, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("ETag", `"same for all"`)
		if r.Header.Get("If-None-Match") != "" {
			revalidated.Add(1)
			w.WriteHeader(http.StatusNotModified)
			return
		}
		_, _ = fmt.Fprintf(w, "%q", r.Header.Get("Authorization"))
	})
	c := clientFor(t, server)
	for _, token := range []string{"a", "b", "", "a"} {
		var got string
		if _, err := c.JSON(t.Context(), Request{URL: server, Credential: agentapi.Credential{Origin: server, Authorization: token}}, &got); err != nil || got != token {
			t.Errorf("%q got %q, %v", token, got, err)
		}
	}
	if revalidated.Load() != 1 {
		t.Errorf("%d revalidations, want 1", revalidated.Load())
	}
}

func TestDownload(t *testing.T) {
	data := []byte("a jar")
	good := fmt.Sprintf("sha256:%x", sha256.Sum256(data))
	server := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if length := r.URL.Query().Get("length"); length != "" {
			w.Header().Set("Content-Length", length)
		}
		if status, err := strconv.Atoi(r.URL.Query().Get("status")); err == nil {
			w.Header().Set("Location", r.URL.String())
			w.WriteHeader(status)
		}
		_, _ = w.Write(data)
	})
	for name, c := range map[string]struct {
		file release.File
		want error
	}{
		"no hash":       {release.File{}, nil},
		"sha256":        {release.File{Hash: good, Size: 5}, nil},
		"sha512":        {release.File{Hash: fmt.Sprintf("sha512:%X", sha512.Sum512(data))}, nil},
		"other hash":    {release.File{Hash: "sha256:00"}, ErrMismatch},
		"weak hash":     {release.File{Hash: "md5:00"}, ErrMismatch},
		"longer":        {release.File{Size: 2}, ErrMismatch},
		"shorter":       {release.File{Size: 9}, ErrMismatch},
		"cut off":       {release.File{URL: "?length=9", Hash: good}, ErrUnavailable},
		"huge":          {release.File{URL: "?length=9000000000"}, ErrTooLarge},
		"gone":          {release.File{URL: "?status=404"}, ErrNotFound},
		"denied":        {release.File{URL: "?status=403"}, ErrDenied},
		"down":          {release.File{URL: "?status=503"}, ErrUnavailable},
		"unasked 304":   {release.File{URL: "?status=304"}, ErrUnavailable},
		"redirect loop": {release.File{URL: "?status=302"}, ErrUnavailable},
	} {
		c.file.URL = server + c.file.URL
		var written bytes.Buffer
		got, err := clientFor(t, server).Download(t.Context(), c.file, agentapi.Credential{}, &written)
		if !errors.Is(err, c.want) || (err == nil && (got.Size != 5 || got.Hash == "" || !bytes.Equal(written.Bytes(), data))) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}

	reader, writer := io.Pipe()
	full := errors.New("disk full")
	reader.CloseWithError(full)
	if _, err := clientFor(t, server).Download(t.Context(), release.File{URL: server}, agentapi.Credential{}, writer); !errors.Is(err, full) {
		t.Errorf("a failed write gave %v", err)
	}
}

func TestARetiredAPIIsNoMissingProject(t *testing.T) {
	server := serve(t, func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusGone) })
	if _, err := clientFor(t, server).JSON(t.Context(), Request{URL: server}, new(string)); !errors.Is(err, ErrUnavailable) || !strings.Contains(err.Error(), "retired") {
		t.Errorf("got %v", err)
	}
}

func TestTheReplyLimitCountsDecompressedBytes(t *testing.T) {
	server := serve(t, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Encoding", "gzip")
		zipper, _ := gzip.NewWriterLevel(w, gzip.BestSpeed)
		_, _ = zipper.Write(make([]byte, MaxReplySize+1))
		_ = zipper.Close()
	})
	if _, err := clientFor(t, server).JSON(t.Context(), Request{URL: server}, new(string)); !errors.Is(err, ErrTooLarge) {
		t.Errorf("got %v", err)
	}
}

// dripping sends 1000 chunks, one a second.
type dripping struct{ chunk int }

func (d dripping) RoundTrip(r *http.Request) (*http.Response, error) {
	reader, writer := io.Pipe()
	go func() {
		for i := 0; i < 1000 && r.Context().Err() == nil; i++ {
			time.Sleep(time.Second)
			_, _ = writer.Write(make([]byte, d.chunk))
		}
		writer.CloseWithError(r.Context().Err())
	}()
	return &http.Response{Body: reader}, nil
}

func TestALongDownloadLivesAndATrickleDies(t *testing.T) {
	for chunk, lives := range map[int]bool{8 << 10: true, 1 << 10: false} {
		synctest.Test(t, func(t *testing.T) {
			response, err := roundTripWatched(dripping{chunk}, httptest.NewRequest(http.MethodGet, "/", nil), defaultSilence)
			if err != nil {
				t.Fatal(err)
			}
			defer func() { _ = response.Body.Close() }()
			if _, err = io.Copy(io.Discard, response.Body); (err == nil) != lives {
				t.Errorf("%d bytes a second: got %v", chunk, err)
			}
		})
	}
}

func TestAddressKeepsNamesAsText(t *testing.T) {
	got := Address("https://api.test/v1", url.Values{"q": {"a&b=c"}}, "a/b?c#d", "..")
	if want := "https://api.test/v1/a%2Fb%3Fc%23d/%252E%252E?q=a%26b%3Dc"; got != want {
		t.Errorf("got %s", got)
	}
	if got := Origin("https://Files.Test:443/a?b"); got != "https://files.test" {
		t.Errorf("origin %s", got)
	}
}
