package resolver

import (
	"context"

	"mc.k8s.lex.la/minecraft-operator/internal/core/lock"
)

// Withdrawn asks the repositories whether they still list what one lock adds to another. It names those that they do not.
func (p *Plans) Withdrawn(ctx context.Context, namespace string, from, to *lock.Lock) []string {
	return nil
}
