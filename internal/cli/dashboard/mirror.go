package dashboard

import (
	"context"
	"sync"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const (
	retryEvery  = 2 * time.Second
	listTimeout = 30 * time.Second
)

// mirror follows the objects of one kind. Unlike an informer, it can say that it has lost the cluster, and why.
type mirror[T any] struct {
	mu sync.Mutex
	// objects is nil until the first list.
	objects map[client.ObjectKey]*T
	err     error
}

func startMirror[T any](ctx context.Context, options Options, newList func() client.ObjectList) *mirror[T] {
	m := &mirror[T]{}
	go func() {
		for {
			if err := m.follow(ctx, options, newList); err != nil && !apierrors.IsResourceExpired(err) {
				m.change(func() { m.err = options.Explain(err) })
			}
			select {
			case <-ctx.Done():
				return
			case <-time.After(retryEvery):
			}
		}
	}()
	return m
}

// follow lists, and then watches until the watch ends.
func (m *mirror[T]) follow(ctx context.Context, options Options, newList func() client.ObjectList) error {
	list := newList()
	listing, cancel := context.WithTimeout(ctx, listTimeout)
	defer cancel()
	if err := options.Client.List(listing, list, client.InNamespace(options.Namespace)); err != nil {
		return err
	}
	objects := map[client.ObjectKey]*T{}
	if err := meta.EachListItem(list, func(item runtime.Object) error { keep(objects, item); return nil }); err != nil {
		return err
	}
	watcher, err := options.Client.Watch(ctx, newList(), &client.ListOptions{
		Namespace: options.Namespace, Raw: &metav1.ListOptions{ResourceVersion: list.GetResourceVersion()},
	})
	m.change(func() { m.objects, m.err = objects, err })
	if err != nil {
		return err
	}
	defer watcher.Stop()
	defer context.AfterFunc(ctx, watcher.Stop)()
	for event := range watcher.ResultChan() {
		switch event.Type {
		case watch.Error:
			return apierrors.FromObject(event.Object)
		case watch.Deleted:
			m.change(func() { delete(objects, client.ObjectKeyFromObject(event.Object.(client.Object))) })
		case watch.Added, watch.Modified:
			m.change(func() { keep(objects, event.Object) })
		}
	}
	return nil
}

func keep[T any](objects map[client.ObjectKey]*T, item runtime.Object) {
	object := item.(client.Object)
	object.SetManagedFields(nil)
	objects[client.ObjectKeyFromObject(object)] = any(item).(*T)
}

func (m *mirror[T]) change(apply func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	apply()
}

// read returns what was last known, which must not be modified, and why it may be out of date.
func (m *mirror[T]) read() (objects []T, listed bool, err error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	objects = make([]T, 0, len(m.objects))
	for _, object := range m.objects {
		objects = append(objects, *object)
	}
	return objects, m.objects != nil, m.err
}
