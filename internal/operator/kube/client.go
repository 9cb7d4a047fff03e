// Package kube is the controllers' view of the cluster: a small cache, and the few reads and writes that
// must not be fooled by a stale one.
package kube

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"
	"weak"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	toolscache "k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/core/lock"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/revision"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/status"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/workload"
	"mc.k8s.lex.la/minecraft-operator/internal/operator/events"
	"mc.k8s.lex.la/minecraft-operator/internal/operator/metrics"
)

// ErrStale means that a decision rested on an outdated read. Nothing is wrong: it is made again shortly.
var ErrStale = errors.New("the cache is behind the cluster")

// staleRetry is about how long a watch takes to catch up.
const staleRetry = 100 * time.Millisecond

// Client is a client whose reads come from the cache.
type Client struct {
	client.Client
	// Live reads from the API server.
	Live client.Reader
	// Metrics takes the counts and durations that no status holds.
	Metrics *metrics.Metrics
	Events  *events.Recorder

	mu         sync.Mutex
	secrets    map[types.NamespacedName]*corev1.Secret
	configMaps map[types.NamespacedName]*corev1.ConfigMap
	summaries  map[types.NamespacedName]*revision.Summary
	locks      map[string]weak.Pointer[lock.Sealed]
	// overwritten holds, for each server, the resource version that the operator's last write replaced.
	overwritten map[types.NamespacedName]string
}

// New returns the Client of a manager whose cache was made with CacheOptions.
func New(ctx context.Context, mgr manager.Manager) (*Client, error) {
	measured, err := metrics.Setup(ctx, mgr)
	if err != nil {
		return nil, err
	}
	c := &Client{
		Client: mgr.GetClient(), Live: mgr.GetAPIReader(), Metrics: measured, Events: events.NewRecorder(mgr.GetClient()),
		secrets:     map[types.NamespacedName]*corev1.Secret{},
		configMaps:  map[types.NamespacedName]*corev1.ConfigMap{},
		summaries:   map[types.NamespacedName]*revision.Summary{},
		locks:       map[string]weak.Pointer[lock.Sealed]{},
		overwritten: map[types.NamespacedName]string{},
	}
	err = errors.Join(
		mgr.Add(c.Events),
		addIndexes(ctx, mgr.GetFieldIndexer()),
		c.onDelete(ctx, mgr, SecretMetadata(), func(key types.NamespacedName) { delete(c.secrets, key); delete(c.summaries, key) }),
		c.onDelete(ctx, mgr, ConfigMapMetadata(), func(key types.NamespacedName) { delete(c.configMaps, key) }),
		c.onDelete(ctx, mgr, &v1alpha1.PaperMCServer{}, func(key types.NamespacedName) { delete(c.overwritten, key) }),
	)
	return c, err
}

func (c *Client) onDelete(ctx context.Context, mgr manager.Manager, kind client.Object, forget func(types.NamespacedName)) error {
	informer, err := mgr.GetCache().GetInformer(ctx, kind)
	if err == nil {
		_, err = informer.AddEventHandler(toolscache.ResourceEventHandlerFuncs{DeleteFunc: func(object any) {
			if name, err := toolscache.DeletionHandlingObjectToName(object); err == nil {
				c.mu.Lock()
				defer c.mu.Unlock()
				forget(name.AsNamespacedName())
			}
		}})
	}
	if err != nil {
		return fmt.Errorf("watching %T: %w", kind, err)
	}
	return nil
}

// Server returns a copy of a cached server, or nil if it is gone.
func (c *Client) Server(ctx context.Context, key types.NamespacedName) (*v1alpha1.PaperMCServer, error) {
	server, err := Find[v1alpha1.PaperMCServer](ctx, c, key.Namespace, key.Name)
	c.mu.Lock()
	defer c.mu.Unlock()
	if server != nil && c.overwritten[key] == server.ResourceVersion {
		return nil, ErrStale
	}
	return server, err
}

// Confirm returns ErrStale unless a server is still as it was read. It goes before each act that a
// later reconcile could not undo.
func (c *Client) Confirm(ctx context.Context, server *v1alpha1.PaperMCServer) error {
	live, err := Find[v1alpha1.PaperMCServer](ctx, c.Live, server.Namespace, server.Name)
	if err == nil && (live == nil || live.ResourceVersion != server.ResourceVersion) {
		return ErrStale
	}
	return err
}

// WriteStatus writes an owner's part of a server's status, if it differs from what was read and nobody has
// written since. It then records the events that the difference calls for.
func (c *Client) WriteStatus(ctx context.Context, owner status.Owner, server *v1alpha1.PaperMCServer, read *v1alpha1.PaperMCServerStatus) error {
	owner.Stamp(&server.Status)
	if equality.Semantic.DeepEqual(read, &server.Status) {
		return nil
	}
	if err := owner.Check(read, &server.Status); err != nil {
		return err
	}
	replaced := server.ResourceVersion
	if err := c.Status().Update(ctx, server); apierrors.IsNotFound(err) {
		return ErrStale
	} else if err != nil {
		return fmt.Errorf("writing the status: %w", err)
	}
	if server.ResourceVersion != replaced {
		c.mu.Lock()
		c.overwritten[client.ObjectKeyFromObject(server)] = replaced
		c.mu.Unlock()
	}
	c.Events.RecordChange(ctx, server, read)
	return nil
}

// Pod returns a server's own pod, or nil.
func Pod(ctx context.Context, reader client.Reader, server *v1alpha1.PaperMCServer) (*corev1.Pod, error) {
	return ownPod(ctx, reader, server, workload.PodName(server.Name))
}

// Sleeper returns the pod that answers for a sleeping server, or nil.
func Sleeper(ctx context.Context, reader client.Reader, server *v1alpha1.PaperMCServer) (*corev1.Pod, error) {
	return ownPod(ctx, reader, server, workload.SleeperPodName(server.Name))
}

func ownPod(ctx context.Context, reader client.Reader, server *v1alpha1.PaperMCServer, name string) (*corev1.Pod, error) {
	pod, err := Find[corev1.Pod](ctx, reader, server.Namespace, name)
	if pod == nil || !workload.MadeFor(pod, server.Name) {
		return nil, err
	}
	return pod, nil
}

// Find returns an object, or nil if there is none.
func Find[T any, P interface {
	*T
	client.Object
}](ctx context.Context, reader client.Reader, namespace, name string) (P, error) {
	object := P(new(T))
	err := reader.Get(ctx, types.NamespacedName{Namespace: namespace, Name: name}, object)
	if apierrors.IsNotFound(err) {
		return nil, nil
	}
	if err != nil {
		return nil, fmt.Errorf("reading %s: %w", name, err)
	}
	return object, nil
}

// Outcome ends a reconcile. A stale read, as of a revision that has since gone, is retried soon and is no
// error. Nor is a namespace that is being deleted.
func Outcome(pollAfter time.Duration, err error) (reconcile.Result, error) {
	switch {
	case err == nil:
		return reconcile.Result{RequeueAfter: pollAfter}, nil
	case errors.Is(err, ErrStale) || errors.Is(err, ErrRevisionLost) || apierrors.IsConflict(err):
		return reconcile.Result{RequeueAfter: staleRetry}, nil
	case apierrors.HasStatusCause(err, corev1.NamespaceTerminatingCause):
		return reconcile.Result{}, nil
	}
	return reconcile.Result{}, err
}
