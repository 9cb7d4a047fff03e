package trial

import (
	"context"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"mc.k8s.lex.la/minecraft-operator/internal/core/fair"
)

// onePod is a cache with one trial, of the namespace busy.
type onePod struct {
	client.Reader
	age time.Duration
}

func (o onePod) List(_ context.Context, list client.ObjectList, _ ...client.ListOption) error {
	list.(*corev1.PodList).Items = []corev1.Pod{{ObjectMeta: metav1.ObjectMeta{Namespace: "busy", CreationTimestamp: metav1.NewTime(time.Now().Add(-o.age))}}}
	return nil
}

func TestATrialThatNeverEndsHoldsUpOnlyItsOwnNamespace(t *testing.T) {
	for _, c := range []struct {
		age       time.Duration
		namespace string
		want      bool
	}{{time.Minute, "neighbour", false}, {fair.LongestStay, "neighbour", true}, {fair.LongestStay, "busy", false}} {
		s := slots{pods: onePod{age: c.age}, limit: 1, queue: []string{"busy", "neighbour"}}
		if got, err := s.hasTurn(t.Context(), c.namespace); got != c.want || err != nil {
			t.Errorf("beside a trial of %v, %s has its turn: %t, %v", c.age, c.namespace, got, err)
		}
	}
}
