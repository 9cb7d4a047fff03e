package main

import (
	"context"
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
)

const (
	patience = 3 * time.Minute
	// quietFor outlasts the pause between two writes of a Plugin's status.
	quietFor = 12 * time.Second
)

// awaitServers returns as soon as so many servers are done.
func (c *cluster) awaitServers(ctx context.Context, servers int, done func(*v1alpha1.PaperMCServerStatus) bool) error {
	changes, err := c.Watch(ctx, &v1alpha1.PaperMCServerList{}, client.InNamespace(fleetNamespace))
	if err != nil {
		return err
	}
	defer changes.Stop()
	deadline, finished := time.After(patience), map[string]bool{}
	for len(finished) < servers {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-deadline:
			return fmt.Errorf("only %d of %d servers were done after %v: see %s", len(finished), servers, patience, managerLog)
		case change := <-changes.ResultChan():
			server, ok := change.Object.(*v1alpha1.PaperMCServer)
			if !ok {
				return fmt.Errorf("the watch on servers has ended: %v", change.Object)
			}
			if done(&server.Status) {
				finished[server.Name] = true
			} else {
				delete(finished, server.Name)
			}
		}
	}
	return nil
}

// resolved is true of a server that has its objects, the newest build and the newest release of every plugin.
func resolved(status *v1alpha1.PaperMCServerStatus) bool {
	behind := func(plugin v1alpha1.ServerPlugin) bool {
		return plugin.ResolvedVersion != releaseName(releasesPerPlugin-1)
	}
	return meta.IsStatusConditionTrue(status.Conditions, v1alpha1.ConditionReconciled) &&
		status.CurrentPaperVersion == fmt.Sprintf("%s-build-%d", minecraftName(minecraftVersions-1), buildsPerVersion) &&
		len(status.Plugins) == pluginCount && !slices.ContainsFunc(status.Plugins, behind)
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
