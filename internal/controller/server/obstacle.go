package server

import (
	"errors"
	"fmt"
	"time"

	"mc.k8s.lex.la/minecraft-operator/internal/controller/store"
)

// How soon to look again at an obstacle whose removal no watch would report.
const (
	retrySoon  = 3 * time.Second
	retryLater = 30 * time.Second
)

// obstacle is something outside the operator that keeps a server from its spec. It becomes the Reconciled
// condition, and is not retried with back-off as an error is.
type obstacle struct {
	reason, message string
	retryAfter      time.Duration
}

func (o *obstacle) Error() string { return o.message }

func blockedBy(reason, format string, args ...any) *obstacle {
	return &obstacle{reason: reason, message: fmt.Sprintf(format, args...)}
}

func (o *obstacle) retry(after time.Duration) *obstacle {
	o.retryAfter = after
	return o
}

func isObstacle(err error) bool {
	var blocked *obstacle
	return errors.As(err, &blocked)
}

// refusal turns the API server's rejection of an object, by its schema, a quota or a policy, into an obstacle.
func refusal(reason string, err error) error {
	if store.IsRefusal(err) {
		return blockedBy(reason, "The cluster refuses what this spec asks for: %v", err).retry(retryLater)
	}
	return err
}
