package cache

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"mc.k8s.lex.la/minecraft-operator/internal/core/fair"
	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
)

// maxStored bounds the memory that the listings of one namespace take. It holds about 60,000 releases.
const maxStored = 48 << 20

// ErrFull means that a listing was fetched, and that no namespace that wants it has room for it.
var ErrFull = fmt.Errorf("the releases of this namespace's projects take more than the limit of %d MiB", maxStored>>20)

// charge is what an entry costs, and whom.
type charge struct {
	namespace string
	size      int
}

// recharge moves an entry's cost to the namespace with most room among those that a fetch was for. The caller holds c.mu.
func (c *Cache) recharge(ctx context.Context, old charge, size int) (charge, error) {
	c.book(old.namespace, -old.size)
	next := charge{slices.MinFunc(fair.Namespaces(ctx), func(a, b string) int { return c.stored[a] - c.stored[b] }), size}
	var err error
	if c.stored[next.namespace]+size > maxStored {
		next, err = old, ErrFull
	}
	c.book(next.namespace, next.size)
	return next, err
}

func (c *Cache) book(namespace string, size int) {
	if c.stored[namespace] += size; c.stored[namespace] == 0 {
		delete(c.stored, namespace)
	}
}

// shareLists keeps one copy of each list of Minecraft versions, which would otherwise be most of a project's size.
func shareLists(project *release.Project) {
	lists := map[string][]string{}
	for i := range project.Releases {
		r := &project.Releases[i]
		key := strings.Join(r.Minecraft, "\x00")
		if known, found := lists[key]; found && slices.Equal(known, r.Minecraft) {
			r.Minecraft = known
		} else {
			lists[key] = r.Minecraft
		}
	}
}

// sizeOf estimates the memory that a project takes once it shares its lists.
func sizeOf(project *release.Project) int {
	size, counted := 0, map[*string]bool{}
	for i := range project.Releases {
		r := project.Releases[i]
		if len(r.Minecraft) > 0 {
			if first := &r.Minecraft[0]; counted[first] {
				r.Minecraft = nil
			} else {
				counted[first] = true
			}
		}
		size += r.Size()
	}
	return size
}
