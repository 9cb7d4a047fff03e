package kube

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
)

// rewatchPause is the time between a watch that ended and the next.
const rewatchPause = time.Second

var errDeleted = errors.New("the server has been deleted")

// MergePatch applies a JSON merge patch, and leaves the result in the object.
func (c *Cluster) MergePatch(ctx context.Context, object client.Object, patch any) error {
	data, err := json.Marshal(patch)
	if err != nil {
		return err
	}
	return c.Patch(ctx, object, client.RawPatch(types.MergePatchType, data), client.FieldOwner("kubectl-mc"))
}

// Request gives an annotation such as update-now a value that it has not had before.
func (c *Cluster) Request(ctx context.Context, object client.Object, annotation string) error {
	var patch struct {
		Metadata struct {
			Annotations map[string]string `json:"annotations"`
		} `json:"metadata"`
	}
	patch.Metadata.Annotations = map[string]string{annotation: time.Now().UTC().Format(time.RFC3339Nano)}
	return c.MergePatch(ctx, object, patch)
}

// Follow keeps a server up to date, and calls done with each state until that returns true. It outlasts an
// API server that is away for a while.
func (c *Cluster) Follow(ctx context.Context, server *v1alpha1.PaperMCServer, done func() bool) error {
	for finished := done(); !finished; {
		var err error
		if finished, err = c.watchOnce(ctx, server, done); finished {
			break
		}
		if errors.Is(err, errDeleted) || apierrors.IsForbidden(err) || apierrors.IsUnauthorized(err) {
			return fmt.Errorf("following %s: %w", server.Name, err)
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(rewatchPause):
		}
	}
	return nil
}

func (c *Cluster) watchOnce(ctx context.Context, server *v1alpha1.PaperMCServer, done func() bool) (finished bool, err error) {
	// A watch begins with the present state, and says nothing of an object that is already gone.
	watcher, err := c.Watch(ctx, &v1alpha1.PaperMCServerList{}, client.InNamespace(server.Namespace), client.MatchingFields{"metadata.name": server.Name})
	if err != nil {
		return false, err
	}
	defer watcher.Stop()
	if err := c.Get(ctx, client.ObjectKeyFromObject(server), &v1alpha1.PaperMCServer{}); apierrors.IsNotFound(err) {
		return false, errDeleted
	}
	for event := range watcher.ResultChan() {
		seen, ok := event.Object.(*v1alpha1.PaperMCServer)
		if !ok {
			break
		}
		if event.Type == watch.Deleted || seen.UID != server.UID {
			return false, errDeleted
		}
		if *server = *seen; done() {
			return true, nil
		}
	}
	return false, nil
}
