package operation_test

import (
	"testing"
	"time"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
)

func TestPlayersAreNotWarnedAgainWhileSavesFail(t *testing.T) {
	m := newModel(t, 1)
	m.pod.players, m.savesFail, m.server.Spec.Suspend = 1, true, true
	m.runFor(time.Hour)
	if m.countdowns != 1 || m.pod == nil || m.server.Status.Update.WaitingFor != v1alpha1.WaitSaveFailed {
		t.Fatalf("got %d countdowns, and %+v", m.countdowns, m.server.Status.Update)
	}
	m.savesFail = false
	m.runFor(5 * time.Minute)
	if m.countdowns != 2 || m.pod != nil {
		t.Errorf("got %d countdowns, and %+v", m.countdowns, m.server.Status.Update)
	}
}
