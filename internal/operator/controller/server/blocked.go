package server

import (
	"errors"
	"fmt"
	"time"

	"mc.k8s.lex.la/minecraft-operator/internal/operator/kube"
)

// How soon to look again at a blocker whose removal no watch would report.
const (
	retrySoon  = 3 * time.Second
	retryLater = 30 * time.Second
)

// blockedError is something outside the operator that keeps a server from its spec. It becomes the Reconciled
// condition, and is not retried with back-off as an error is.
type blockedError struct {
	reason, message string
	retryAfter      time.Duration
}

func (e *blockedError) Error() string { return e.message }

func blockedBy(reason, format string, args ...any) *blockedError {
	return &blockedError{reason: reason, message: fmt.Sprintf(format, args...)}
}

func (e *blockedError) retry(after time.Duration) *blockedError {
	e.retryAfter = after
	return e
}

func isBlocked(err error) bool {
	var blocked *blockedError
	return errors.As(err, &blocked)
}

// refusal turns the API server's rejection of an object, by its schema, a quota or a policy, into a blocker.
func refusal(reason string, err error) error {
	if kube.IsRefusal(err) {
		return blockedBy(reason, "The cluster refuses what this spec asks for: %v", err).retry(retryLater)
	}
	return err
}
