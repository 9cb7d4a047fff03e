// Package events publishes what has happened to a resource, as Kubernetes events and as log lines.
package events

import (
	"cmp"
	"context"
	"sync"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/record/util"
	"k8s.io/client-go/tools/reference"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/core/fair"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/status"
)

// The backlog holds what one release causes in a fleet of thousands. client-go's recorder drops events past
// a thousand, and its folding of repeats is of no use for events that come on change only.
const backlogInAll, backlogPerNamespace = 32 << 10, 8 << 10

// Recorder is safe for concurrent use. It sends nothing until it is started.
type Recorder struct {
	client client.Client
	// waiting has a token for each event in the backlog.
	waiting chan struct{}

	mu      sync.Mutex
	backlog fair.Queue[unsent]
}

// unsent is a third of the size of the corev1.Event that it becomes.
type unsent struct {
	status.Event
	about *corev1.ObjectReference
	at    metav1.Time
}

// NewRecorder returns a Recorder for a manager to start.
func NewRecorder(c client.Client) *Recorder {
	return &Recorder{client: c, waiting: make(chan struct{}, backlogInAll)}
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
	if len(list) == 0 {
		return
	}
	about, err := reference.GetReference(r.client.Scheme(), object)
	if err != nil {
		log.Log.Error(err, "Events are lost", "reason", list[0].Reason)
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, event := range list {
		if r.backlog.Len() >= backlogInAll || r.backlog.LenOf(about.Namespace) >= backlogPerNamespace {
			log.Log.Info("An event is lost, because too many are waiting", "namespace", about.Namespace, "reason", event.Reason)
			continue
		}
		event.Message = event.Note()
		r.backlog.Push(about.Namespace, unsent{event, about, metav1.Now()})
		r.waiting <- struct{}{}
	}
}

// Start sends one at a time, which leaves the API server to the work that they report.
func (r *Recorder) Start(ctx context.Context) error {
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-r.waiting:
			r.send(ctx, r.next())
		}
	}
}

func (r *Recorder) next() unsent {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.backlog.Pop()
}

func (r *Recorder) send(ctx context.Context, event unsent) {
	err := r.client.Create(ctx, &corev1.Event{
		ObjectMeta: metav1.ObjectMeta{
			Name: util.GenerateEventName(event.about.Name, event.at.UnixNano()), Namespace: cmp.Or(event.about.Namespace, metav1.NamespaceDefault),
		},
		InvolvedObject: *event.about, Type: event.Type, Reason: event.Reason, Message: event.Message,
		Source: corev1.EventSource{Component: v1alpha1.ManagedBy}, FirstTimestamp: event.at, LastTimestamp: event.at, Count: 1,
	})
	if err != nil && !apierrors.IsNotFound(err) && !apierrors.HasStatusCause(err, corev1.NamespaceTerminatingCause) {
		log.Log.Error(err, "An event is lost", "reason", event.Reason)
	}
}
