package fetch

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"
)

// minProgress is how much of a body must arrive within each silence limit, so that a trickle counts as a stall and
// gives its slot back. By default that is 4 KiB a second.
const minProgress = 60 << 10

// roundTripWatched ends an exchange that stalls. One that keeps moving may take as long as it needs.
func roundTripWatched(transport http.RoundTripper, request *http.Request, limit time.Duration) (*http.Response, error) {
	ctx, cancel := context.WithCancelCause(request.Context())
	body := &watchedBody{limit: limit, cancel: cancel, cause: func() error { return context.Cause(ctx) }}
	body.timer = time.AfterFunc(limit, func() { cancel(fmt.Errorf("the server stalled: less than %d KiB came in %s", minProgress>>10, limit)) })
	response, err := transport.RoundTrip(request.WithContext(ctx))
	if err != nil {
		err = body.explain(err)
		body.stop()
		return nil, err
	}
	body.timer.Reset(limit)
	body.source, response.Body = response.Body, body
	return response, nil
}

type watchedBody struct {
	source   io.ReadCloser
	limit    time.Duration
	timer    *time.Timer
	progress int
	cancel   context.CancelCauseFunc
	cause    func() error
}

func (b *watchedBody) Read(p []byte) (int, error) {
	n, err := b.source.Read(p)
	if b.progress += n; b.progress >= minProgress {
		b.progress = 0
		b.timer.Reset(b.limit)
	}
	if err != nil && !errors.Is(err, io.EOF) {
		err = b.explain(err)
	}
	return n, err
}

func (b *watchedBody) Close() error {
	defer b.stop()
	return b.source.Close()
}

func (b *watchedBody) stop() {
	b.timer.Stop()
	b.cancel(nil)
}

func (b *watchedBody) explain(err error) error {
	if cause := b.cause(); cause != nil {
		return cause
	}
	return err
}
