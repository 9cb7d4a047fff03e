package trial

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/core/fair"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/workload"
)

const (
	indexTrial = "trial"
	// cacheLag is how long a pod that has been created counts although the cache does not have it.
	cacheLag = 30 * time.Second
)

var ofTrials = client.MatchingFields{indexTrial: "true"}

func isTrials(object client.Object) bool {
	labels := object.GetLabels()
	return labels[v1alpha1.LabelComponent] == workload.ComponentTrial && labels[v1alpha1.LabelManagedBy] == v1alpha1.ManagedBy
}

func trialIndex(object client.Object) []string {
	if isTrials(object) {
		return []string{"true"}
	}
	return nil
}

// slots bounds the trial pods of all namespaces, which take turns.
type slots struct {
	pods  client.Reader
	limit int
	// unseen says when each pod was created that the cache has yet to show.
	unseen map[types.NamespacedName]time.Time
	queue  []string
}

// free counts the slots that a namespace could have. A pod that is being deleted holds none, since its node may never confirm that.
func (s *slots) free(ctx context.Context, namespace string) (int, error) {
	var pods corev1.PodList
	if err := s.pods.List(ctx, &pods, ofTrials, client.UnsafeDisableDeepCopy); err != nil {
		return 0, fmt.Errorf("counting trials: %w", err)
	}
	free := s.limit
	for i := range pods.Items {
		if pod := &pods.Items[i]; pod.DeletionTimestamp == nil {
			delete(s.unseen, client.ObjectKeyFromObject(pod))
			if fair.Counts(pod.Namespace, namespace, time.Since(pod.CreationTimestamp.Time)) {
				free--
			}
		}
	}
	maps.DeleteFunc(s.unseen, func(_ types.NamespacedName, created time.Time) bool { return time.Since(created) > cacheLag })
	return free - len(s.unseen), nil
}

// hasTurn reports whether there is a slot for a namespace after those that have waited longer.
func (s *slots) hasTurn(ctx context.Context, namespace string) (bool, error) {
	free, err := s.free(ctx, namespace)
	for _, ahead := range s.queue {
		if ahead == namespace || free <= 0 || err != nil {
			break
		}
		// One that waits only for its own overdue trials holds up nobody.
		var theirs int
		if theirs, err = s.free(ctx, ahead); theirs > 0 {
			free--
		}
	}
	return free > 0 && err == nil, err
}

// take sends the pod's namespace to the back of the queue.
func (s *slots) take(pod *corev1.Pod) {
	s.unseen[client.ObjectKeyFromObject(pod)] = time.Now()
	s.leave(pod.Namespace)
}

func (s *slots) leave(namespace string) {
	s.queue = slices.DeleteFunc(s.queue, func(waiting string) bool { return waiting == namespace })
}

// next records whether a namespace waits for a slot, and returns another that could have one now.
func (s *slots) next(ctx context.Context, namespace string, waits bool) (string, bool) {
	if !waits {
		s.leave(namespace)
	} else if !slices.Contains(s.queue, namespace) {
		s.queue = append(s.queue, namespace)
	}
	// Waiting namespaces also poll, which covers an error here.
	if len(s.queue) == 0 || s.queue[0] == namespace {
		return "", false
	}
	free, err := s.free(ctx, s.queue[0])
	return s.queue[0], err == nil && free > 0
}
