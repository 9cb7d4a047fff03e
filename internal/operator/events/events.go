// Package events publishes what has happened to a resource, as Kubernetes events and as log lines.
package events

import (
	"cmp"
	"context"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/record/util"
	"k8s.io/client-go/tools/reference"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/status"
)

// eventBacklog holds what one release causes in a fleet of thousands. client-go's recorder drops events past
// a thousand, and its folding of repeats is of no use for events that come on change only.
const eventBacklog = 16 << 10

// Recorder is safe for concurrent use. It sends nothing until it is started.
type Recorder struct {
	client  client.Client
	backlog chan *corev1.Event
}

// NewRecorder returns a Recorder for a manager to start.
func NewRecorder(c client.Client) *Recorder {
	return &Recorder{client: c, backlog: make(chan *corev1.Event, eventBacklog)}
}

// RecordChange publishes what a write has changed in a server's status.
func (r *Recorder) RecordChange(ctx context.Context, server *v1alpha1.PaperMCServer, before *v1alpha1.PaperMCServerStatus) {
	for _, entry := range status.Transitions(before, &server.Status) {
		log.FromContext(ctx).Info(status.Describe(entry).Message, "kind", entry.Kind, "outcome", entry.Outcome)
	}
	r.Record(server, status.Events(before, &server.Status)...)
}

// Record publishes events about an object, in the background. They use the core API, because the bundle
// validator takes any right over events.k8s.io for one over its removed beta version.
func (r *Recorder) Record(object client.Object, list ...status.Event) {
	for _, event := range list {
		about, err := reference.GetReference(r.client.Scheme(), object)
		if err != nil {
			log.Log.Error(err, "An event is lost", "reason", event.Reason)
			continue
		}
		now := metav1.Now()
		select {
		case r.backlog <- &corev1.Event{
			ObjectMeta:     metav1.ObjectMeta{Name: util.GenerateEventName(about.Name, now.UnixNano()), Namespace: cmp.Or(about.Namespace, metav1.NamespaceDefault)},
			InvolvedObject: *about, Type: event.Type, Reason: event.Reason, Message: event.Note(),
			Source: corev1.EventSource{Component: v1alpha1.ManagedBy}, FirstTimestamp: now, LastTimestamp: now, Count: 1,
		}:
		default:
			log.Log.Info("An event is lost, because too many are waiting", "reason", event.Reason)
		}
	}
}

// Start sends one at a time, which leaves the API server to the work that they report.
func (r *Recorder) Start(ctx context.Context) error {
	for {
		select {
		case <-ctx.Done():
			return nil
		case event := <-r.backlog:
			err := r.client.Create(ctx, event)
			if err != nil && !apierrors.IsNotFound(err) && !apierrors.HasStatusCause(err, corev1.NamespaceTerminatingCause) {
				log.Log.Error(err, "An event is lost", "reason", event.Reason)
			}
		}
	}
}
