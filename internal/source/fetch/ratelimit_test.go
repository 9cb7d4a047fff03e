package fetch

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
	"mc.k8s.lex.la/minecraft-operator/internal/core/fair"
	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
)

func TestPauseAfter(t *testing.T) {
	now := time.Unix(1_800_000_000, 0)
	exhausted := func(reset string) http.Header {
		return http.Header{"X-Ratelimit-Remaining": {"0"}, "X-Ratelimit-Reset": {reset}}
	}
	for name, c := range map[string]struct {
		status  int
		header  http.Header
		seconds int
		limited bool
	}{
		"no headers":       {429, nil, 5, true},
		"seconds":          {429, http.Header{"Retry-After": {"7"}}, 7, true},
		"a date":           {429, http.Header{"Retry-After": {now.Add(time.Minute).UTC().Format(http.TimeFormat)}}, 60, true},
		"nonsense":         {429, http.Header{"Retry-After": {"soon"}}, 5, true},
		"for ever":         {429, http.Header{"Retry-After": {"999999999"}}, 3600, true},
		"Modrinth":         {429, exhausted("42"), 42, true},
		"GitHub":           {403, exhausted("1800000900"), 900, true},
		"GitHub, abuse":    {403, http.Header{"Retry-After": {"60"}}, 60, true},
		"the last request": {200, exhausted("42"), 42, false},
		"a plain 403":      {403, http.Header{"X-Ratelimit-Remaining": {"59"}, "X-Ratelimit-Reset": {"42"}}, 0, false},
	} {
		pause, limited := pauseAfter(&http.Response{StatusCode: c.status, Header: c.header}, 5*time.Second, now)
		if pause != time.Duration(c.seconds)*time.Second || limited != c.limited {
			t.Errorf("%s: got %s, %t", name, pause, limited)
		}
	}
}

func TestAShortLimitIsSatOut(t *testing.T) {
	for refusals, want := range map[int32]error{maxAttempts - 1: nil, maxAttempts: ErrUnavailable} {
		var requests atomic.Int32
		server := serve(t, func(w http.ResponseWriter, _ *http.Request) {
			if requests.Add(1) <= refusals {
				w.WriteHeader(http.StatusTooManyRequests)
			}
			_, _ = io.WriteString(w, "1")
		})
		_, err := clientFor(t, server).JSON(t.Context(), Request{URL: server, Service: NewService(100, 10, time.Millisecond)}, new(int))
		if !errors.Is(err, want) || requests.Load() != maxAttempts {
			t.Errorf("%d refusals: %d requests, %v", refusals, requests.Load(), err)
		}
	}
}

func TestA403IsADenialUnlessItsBodySaysThrottling(t *testing.T) {
	for body, want := range map[string]error{
		`{"documentation_url": "https://docs.example/rest#about-secondary-rate-limits"}`: ErrUnavailable,
		`{"documentation_url": "https://docs.example/v3/#abuse-rate-limits"}`:            ErrUnavailable,
		`<p>Blocked: perhaps Too Much Traffic.</p>`:                                      ErrUnavailable,
		`{"message": "This token may not read that."}`:                                   ErrDenied,
	} {
		var requests atomic.Int32
		server := serve(t, func(w http.ResponseWriter, _ *http.Request) {
			requests.Add(1)
			w.Header().Set("X-Ratelimit-Remaining", "4000")
			http.Error(w, body, http.StatusForbidden)
		})
		_, err := clientFor(t, server).Download(t.Context(), release.File{URL: server}, agentapi.Credential{}, io.Discard)
		failed, _ := errors.AsType[*Error](err)
		if !errors.Is(err, want) || failed.RetryAt.IsZero() != errors.Is(err, ErrDenied) || requests.Load() != 1 {
			t.Errorf("%s: %d requests, %v", body, requests.Load(), err)
		}
	}
}

func TestThrottlingPause(t *testing.T) {
	now := time.Unix(1_800_000_000, 0)
	for name, c := range map[string]struct {
		last pause
		want time.Duration
	}{
		"the first":           {pause{}, time.Minute},
		"again":               {pause{time.Minute, now.Add(-time.Second)}, 2 * time.Minute},
		"after a short limit": {pause{5 * time.Second, now}, time.Minute},
		"at most":             {pause{50 * time.Minute, now}, time.Hour},
		"long after the last": {pause{8 * time.Minute, now.Add(-2 * time.Hour)}, time.Minute},
	} {
		if got := throttlingPause(c.last, now); got != c.want {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func TestALongLimitStopsRequestsOfThatCredentialOnly(t *testing.T) {
	var requests atomic.Int32
	server := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if requests.Add(1); r.Header.Get("Authorization") == "" {
			w.Header().Set("Retry-After", "600")
			w.WriteHeader(http.StatusTooManyRequests)
		}
		_, _ = io.WriteString(w, "1")
	})
	c, request := clientFor(t, server), Request{URL: server, Service: NewService(100, 10, time.Millisecond)}
	for range 3 {
		_, err := c.JSON(t.Context(), request, new(int))
		if failed, typed := errors.AsType[*Error](err); !typed || time.Until(failed.RetryAt) < time.Minute {
			t.Fatalf("got %v", err)
		}
	}
	request.Credential = agentapi.Credential{Origin: server, Authorization: "token"}
	if _, err := c.JSON(t.Context(), request, new(int)); err != nil || requests.Load() != 2 {
		t.Errorf("%d requests, %v", requests.Load(), err)
	}
}

func TestRequestsPastTheBurstArePaced(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		service, start := NewService(4, 100, time.Second), time.Now()
		for range 120 {
			if _, err := service.admit(t.Context(), Request{}); err != nil {
				t.Fatal(err)
			}
		}
		if took := time.Since(start); took != 5*time.Second {
			t.Errorf("took %s on the fake clock", took)
		}
	})
}

func TestANewcomerWaitsForNoQueueOfAnotherNamespace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		service := NewService(4, 100, time.Second)
		for range 1000 {
			go func() { _, _ = service.admit(fair.WithNamespace(t.Context(), "busy"), Request{}) }()
		}
		synctest.Wait()
		start := time.Now()
		if _, err := service.admit(fair.WithNamespace(t.Context(), "neighbour"), Request{}); err != nil {
			t.Fatal(err)
		}
		if took := time.Since(start); took > time.Second/2 {
			t.Errorf("took %s on the fake clock, which is more than the request under way and its own", took)
		}
	})
}

func TestOneHostCannotPauseAnother(t *testing.T) {
	limited := serve(t, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Retry-After", "3600")
		w.WriteHeader(http.StatusTooManyRequests)
	})
	other := serve(t, func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "1") })
	c, service := clientFor(t, limited, other), NewService(100, 10, time.Second)
	if _, err := c.JSON(t.Context(), Request{URL: limited, Service: service}, new(int)); err == nil {
		t.Fatal("the limit was not heeded")
	}
	if _, err := c.JSON(t.Context(), Request{URL: other, Service: service}, new(int)); err != nil {
		t.Error(err)
	}
}

func TestTheLastOfAQuotaIsKeptForOtherNamespaces(t *testing.T) {
	const limit = 60
	for reserve, want := range map[bool][2]int{true: {48, 12}, false: {60, 0}} {
		var used atomic.Int32
		server := serve(t, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("X-Ratelimit-Limit", fmt.Sprint(limit))
			w.Header().Set("X-Ratelimit-Remaining", fmt.Sprint(limit-used.Add(1)))
			w.Header().Set("X-Ratelimit-Reset", "3000")
			w.WriteHeader(http.StatusNotFound)
		})
		c, request := clientFor(t, server), Request{URL: server, Service: NewService(1000, 1000, time.Second)}
		c.reserve = reserve
		var got [2]int
		for i, namespace := range []string{"busy", "neighbour"} {
			for range 100 {
				_, err := c.JSON(fair.WithNamespace(t.Context(), namespace), request, new(int))
				if failed, _ := errors.AsType[*Error](err); errors.Is(err, ErrNotFound) {
					got[i]++
				} else if time.Until(failed.RetryAt) < 49*time.Minute {
					t.Fatalf("got %v, to be tried again at %v", err, failed.RetryAt)
				}
			}
		}
		if got != want {
			t.Errorf("with reserve %t the two namespaces got %v requests, want %v", reserve, got, want)
		}
	}
}
