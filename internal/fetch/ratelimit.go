package fetch

import (
	"context"
	"net/http"
	"strconv"
	"time"

	"golang.org/x/time/rate"

	"mc.k8s.lex.la/minecraft-operator/internal/fetch/memo"
)

const (
	// maxWait is the longest pause that a call sits out. A longer one fails it, with Error.RetryAt.
	maxWait = 6 * time.Second
	// maxPause bounds what a server can ask for. GitHub's window, the longest, is an hour.
	maxPause = time.Hour
	// defaultCooldown is the pause after a 429 without headers from a host that is no Service.
	defaultCooldown = 30 * time.Second
	maxAttempts     = 3
	// A reset header above this is a Unix time (GitHub), and below it a number of seconds (Modrinth).
	unixTimeFrom = 1e9
)

// Service is one rate limit, shared by all requests that name it.
type Service struct {
	limiter  *rate.Limiter
	cooldown time.Duration
	// pauses are kept by credential, since a token can have a quota of its own.
	pauses *memo.Cache[identity, time.Time]
}

// NewService returns a token bucket. Cooldown is the pause after a 429 that does not say how long to wait.
func NewService(perSecond float64, burst int, cooldown time.Duration) *Service {
	return &Service{rate.NewLimiter(rate.Limit(perSecond), burst), cooldown, memo.New[identity, time.Time](1024)}
}

// open returns the reply to a request once it is a 200 or a 304. It sits out short rate limits.
func (c *Client) open(ctx context.Context, r Request) (*http.Response, error) {
	service := r.Service
	if service == nil {
		service = NewService(1, maxAttempts, defaultCooldown)
	}
	var until time.Time
	for range maxAttempts {
		if err := service.admit(ctx, r); err != nil {
			return nil, err
		}
		response, err := c.follow(ctx, r)
		if err != nil {
			return nil, err
		}
		pause, limited := pauseAfter(response, service.cooldown, time.Now())
		if until = time.Now().Add(pause); pause > 0 {
			service.pauses.Put(r.identity(), until, 1)
		}
		if response.StatusCode == http.StatusOK || response.StatusCode == http.StatusNotModified {
			return response, nil
		}
		_ = response.Body.Close()
		if !limited {
			return nil, statusFailure(r.URL, response.StatusCode)
		}
	}
	return nil, rateLimited(r.URL, until)
}

func (s *Service) admit(ctx context.Context, r Request) error {
	until, _ := s.pauses.Get(r.identity())
	if wait := time.Until(until); wait > maxWait {
		return rateLimited(r.URL, until)
	} else if wait > 0 {
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return rateLimited(r.URL, until)
		}
	}
	if err := s.limiter.Wait(ctx); err != nil {
		return failure(ErrUnavailable, r.URL, "%v", err)
	}
	return nil
}

func rateLimited(address string, until time.Time) *Error {
	err := failure(ErrUnavailable, address, "the rate limit is used up")
	err.RetryAt = until
	return err
}

// pauseAfter says how long to send nothing after a reply, and whether the reply itself was turned away by a limit.
func pauseAfter(response *http.Response, cooldown time.Duration, now time.Time) (pause time.Duration, limited bool) {
	retryAfter, told := timeUntil(response.Header.Get("Retry-After"), now)
	exhausted := response.Header.Get("X-Ratelimit-Remaining") == "0"
	limited = response.StatusCode == http.StatusTooManyRequests ||
		(response.StatusCode == http.StatusForbidden && (told || exhausted))
	reset, resets := timeUntil(response.Header.Get("X-Ratelimit-Reset"), now)
	switch {
	case limited && told:
		pause = retryAfter
	case exhausted && resets:
		pause = reset
	case limited:
		pause = cooldown
	}
	return min(max(pause, 0), maxPause), limited
}

func timeUntil(header string, now time.Time) (time.Duration, bool) {
	if seconds, err := strconv.ParseInt(header, 10, 64); err == nil {
		if seconds > unixTimeFrom {
			return time.Unix(seconds, 0).Sub(now), true
		}
		return time.Duration(max(seconds, 0)) * time.Second, true
	}
	date, err := http.ParseTime(header)
	return date.Sub(now), err == nil
}
