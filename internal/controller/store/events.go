package store

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/tools/record"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/controller/state"
)

// eventBurst is above the default, which a few updates in a row would use up. Events come on change only.
const eventBurst = 100

// newRecorder uses the core API, because the bundle validator takes any right over events.k8s.io for one
// over its removed beta version.
func newRecorder(mgr manager.Manager) (record.EventRecorder, error) {
	core, err := corev1client.NewForConfigAndClient(mgr.GetConfig(), mgr.GetHTTPClient())
	if err != nil {
		return nil, fmt.Errorf("making a client for events: %w", err)
	}
	broadcaster := record.NewBroadcaster(record.WithCorrelatorOptions(record.CorrelatorOptions{BurstSize: eventBurst, LRUCacheSize: 512}))
	broadcaster.StartRecordingToSink(&corev1client.EventSinkImpl{Interface: core.Events("")})
	err = mgr.Add(manager.RunnableFunc(func(ctx context.Context) error {
		<-ctx.Done()
		broadcaster.Shutdown()
		return nil
	}))
	return broadcaster.NewRecorder(mgr.GetScheme(), corev1.EventSource{Component: v1alpha1.ManagedBy}), err
}

// Record publishes events about an object.
func (s *Store) Record(object client.Object, list ...state.Event) {
	for _, event := range list {
		s.recorder.Event(object, event.Type, event.Reason, event.Note())
	}
}
