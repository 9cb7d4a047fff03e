package fetch

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"

	"golang.org/x/sync/semaphore"

	"mc.k8s.lex.la/minecraft-operator/internal/core/prescan"
)

// smallShare is the part of its limit up to which a reply arrives in memory.
const smallShare = 64

var (
	// replyLimits bound what a reply decodes to. Modrinth's 886 versions of ViaVersion have 50,000 items and 2,000 records.
	replyLimits = prescan.JSONLimits{Items: 500_000, Records: 50_000, ListLength: 20_000}
	// plainReply is what may be decoded out of turn.
	plainReply = prescan.JSONLimits{Items: 2000}

	repositoryLane = NewLane(MaxReplySize)
)

// Lane is a limit on the size of replies, whose large ones are decoded one at a time.
type Lane struct {
	limit int64
	turn  *semaphore.Weighted
}

// NewLane returns a lane for replies of up to limit bytes.
func NewLane(limit int64) *Lane { return &Lane{limit, semaphore.NewWeighted(1)} }

// inTurn returns what load does, once that has been counted, and what to call when it is decoded.
func (l *Lane) inTurn(ctx context.Context, address string, load func() ([]byte, error)) (body []byte, done func(), err error) {
	if err := l.turn.Acquire(ctx, 1); err != nil {
		return nil, nil, transportFailure(address, err)
	}
	if body, err = load(); err != nil {
		err = spoolFailure(err)
	} else if over := prescan.JSON(body, replyLimits); over != nil {
		err = failure(ErrTooLarge, address, "%v; use source type url for the file that you need", over)
	}
	if err != nil {
		l.turn.Release(1)
		return nil, nil, err
	}
	return body, func() { l.turn.Release(1) }, nil
}

// read returns a reply, and what to call once it is decoded. A large reply waits on disk
// until it is whole, so that a slow server holds neither memory nor anybody else's turn.
func (l *Lane) read(ctx context.Context, address string, response *http.Response) (body []byte, done func(), err error) {
	limit := l.limit
	if response.ContentLength > limit {
		return nil, nil, tooLarge(address, limit)
	}
	network, small := networkReader{response.Body, address}, limit/smallShare
	start, err := io.ReadAll(io.LimitReader(network, small))
	switch whole := int64(len(start)) < small; {
	case err != nil:
		return nil, nil, err
	case whole && prescan.JSON(start, plainReply) == nil:
		return start, func() {}, nil
	case whole:
		return l.inTurn(ctx, address, func() ([]byte, error) { return start, nil })
	}
	spool, err := os.CreateTemp("", "reply-*.part")
	if err != nil {
		return nil, nil, spoolFailure(err)
	}
	defer func() { _, _ = spool.Close(), os.Remove(spool.Name()) }()
	if _, err := spool.Write(start); err != nil {
		return nil, nil, spoolFailure(err)
	}
	rest, err := io.Copy(spool, io.LimitReader(network, limit-small+1))
	if err != nil {
		return nil, nil, spoolFailure(err)
	}
	size := small + rest
	if size > limit {
		return nil, nil, tooLarge(address, limit)
	}
	return l.inTurn(ctx, address, func() ([]byte, error) {
		body := make([]byte, size)
		_, err := spool.ReadAt(body, 0)
		return body, err
	})
}

// spoolFailure lets the network's errors pass.
func spoolFailure(err error) error {
	if failed, ok := errors.AsType[*Error](err); ok {
		return failed
	}
	return fmt.Errorf("no room for a large reply; TMPDIR must be writable: %w", err)
}
