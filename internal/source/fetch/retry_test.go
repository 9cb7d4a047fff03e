package fetch

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"sync/atomic"
	"testing"

	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
)

func TestOnlyGatewayErrorsAreRetried(t *testing.T) {
	for name, c := range map[string]struct {
		status             int
		failures, requests int32
		want               error
	}{
		"a passing 502":     {http.StatusBadGateway, 2, 3, nil},
		"a passing 522":     {522, 1, 2, nil},
		"a lasting 503":     {http.StatusServiceUnavailable, 9, maxAttempts, ErrUnavailable},
		"the service's 500": {http.StatusInternalServerError, 1, 1, ErrUnavailable},
		"a 404":             {http.StatusNotFound, 1, 1, ErrNotFound},
	} {
		var requests atomic.Int32
		server := serve(t, func(w http.ResponseWriter, _ *http.Request) {
			if requests.Add(1) <= c.failures {
				http.Error(w, "an error page", c.status)
				return
			}
			_, _ = io.WriteString(w, "a jar")
		})
		var written bytes.Buffer
		_, err := clientFor(t, server).Download(t.Context(), release.File{URL: server}, agentapi.Credential{}, &written)
		if !errors.Is(err, c.want) || requests.Load() != c.requests || (written.String() == "a jar") != (err == nil) {
			t.Errorf("%s: %d requests, %q, %v", name, requests.Load(), &written, err)
		}
	}
}
