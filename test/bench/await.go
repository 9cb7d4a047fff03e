package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
)

const (
	patience = 20 * time.Minute
	// quietFor outlasts the pause between two writes of a Plugin's status.
	quietFor = 12 * time.Second
)

// awaitServers returns as soon as so many servers are done.
func (c *cluster) awaitServers(ctx context.Context, servers int, done func(*v1alpha1.PaperMCServerStatus) bool, options ...client.ListOption) error {
	return await(ctx, c, &v1alpha1.PaperMCServerList{}, servers, func(server *v1alpha1.PaperMCServer) bool { return done(&server.Status) }, options...)
}

// await lists and then watches, since a watch that begins with ten thousand Plugins falls behind and is ended.
func await[T client.Object](ctx context.Context, c *cluster, kind client.ObjectList, count int, done func(T) bool, options ...client.ListOption) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	finished := map[client.ObjectKey]bool{}
	see := func(item runtime.Object) error {
		if object, ok := item.(T); ok && done(object) {
			finished[client.ObjectKeyFromObject(object)] = true
		} else if ok {
			delete(finished, client.ObjectKeyFromObject(object))
		}
		return nil
	}
	for len(finished) < count {
		err := errors.Join(c.List(ctx, kind, options...), meta.EachListItem(kind, see))
		if len(finished) >= count {
			break
		}
		from := &client.ListOptions{Raw: &metav1.ListOptions{ResourceVersion: kind.GetResourceVersion()}}
		changes, watchErr := c.Watch(ctx, kind, append(options, from)...)
		if err = errors.Join(err, watchErr); err != nil {
			return fmt.Errorf("only %d of %d in a %T were done (see %s): %w", len(finished), count, kind, managerLog, err)
		}
		for change := range changes.ResultChan() {
			if _ = see(change.Object); len(finished) >= count {
				break
			}
		}
		changes.Stop()
	}
	return nil
}

// resolved is true of a server that has its objects, the newest build and the newest release of so many plugins.
func resolved(plugins int) func(*v1alpha1.PaperMCServerStatus) bool {
	behind := func(plugin v1alpha1.ServerPlugin) bool {
		return plugin.ResolvedVersion != releaseName(releasesPerPlugin-1)
	}
	return func(status *v1alpha1.PaperMCServerStatus) bool {
		return meta.IsStatusConditionTrue(status.Conditions, v1alpha1.ConditionReconciled) &&
			status.CurrentPaperVersion == fmt.Sprintf("%s-build-%d", minecraftName(minecraftVersions-1), buildsPerVersion) &&
			len(status.Plugins) == plugins && !slices.ContainsFunc(status.Plugins, behind)
	}
}

// awaitQuiet waits for what trails the servers' statuses, which is events and the Plugins' statuses.
func (c *cluster) awaitQuiet(ctx context.Context) (writes, error) {
	var last writes
	var changed time.Time
	err := wait.PollUntilContextTimeout(ctx, 2*time.Second, patience, true, func(ctx context.Context) (bool, error) {
		now, err := c.writes(ctx)
		if now.total() != last.total() {
			last, changed = now, time.Now()
		}
		return time.Since(changed) >= quietFor, err
	})
	if err != nil {
		return nil, fmt.Errorf("waiting for the writes to end: %w", err)
	}
	return last, nil
}

func pause(ctx context.Context, length time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(length):
		return nil
	}
}
