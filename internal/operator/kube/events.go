package kube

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

// Record publishes events about an object, in the background. They use the core API, because the bundle
// validator takes any right over events.k8s.io for one over its removed beta version.
func (c *Client) Record(object client.Object, list ...status.Event) {
	for _, event := range list {
		about, err := reference.GetReference(c.Scheme(), object)
		if err != nil {
			log.Log.Error(err, "An event is lost", "reason", event.Reason)
			continue
		}
		now := metav1.Now()
		select {
		case c.events <- &corev1.Event{
			ObjectMeta:     metav1.ObjectMeta{Name: util.GenerateEventName(about.Name, now.UnixNano()), Namespace: cmp.Or(about.Namespace, metav1.NamespaceDefault)},
			InvolvedObject: *about, Type: event.Type, Reason: event.Reason, Message: event.Note(),
			Source: corev1.EventSource{Component: v1alpha1.ManagedBy}, FirstTimestamp: now, LastTimestamp: now, Count: 1,
		}:
		default:
			log.Log.Info("An event is lost, because too many are waiting", "reason", event.Reason)
		}
	}
}

// sendEvents sends one at a time, which leaves the API server to the work that they report.
func (c *Client) sendEvents(ctx context.Context) error {
	for {
		select {
		case <-ctx.Done():
			return nil
		case event := <-c.events:
			err := c.Create(ctx, event)
			if err != nil && !apierrors.IsNotFound(err) && !apierrors.HasStatusCause(err, corev1.NamespaceTerminatingCause) {
				log.Log.Error(err, "An event is lost", "reason", event.Reason)
			}
		}
	}
}
