package operation_test

import (
	"testing"
	"time"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/status"
)

// atSnapshot returns a model whose update has asked for a snapshot, with a player online.
func atSnapshot(t *testing.T) (*model, *v1alpha1.SnapshotAttempt) {
	t.Helper()
	m := newModel(t, 1)
	m.server.Spec.Snapshot.BeforeUpdate, m.pod.players = v1alpha1.SnapshotAlways, 1
	m.edit(0, false)
	m.request()
	for !status.InStep(&m.server.Status, v1alpha1.StepSnapshotting) {
		m.runFor(time.Second)
	}
	update := m.server.Status.Update
	attempt := &v1alpha1.SnapshotAttempt{Revision: update.Revision, Request: update.SnapshotRequest}
	attempt.StartedAt, m.server.Status.Snapshot.Attempt = status.Time(m.now), attempt
	return m, attempt
}

func TestWhichUpdatesWaitForASnapshot(t *testing.T) {
	for _, c := range []struct {
		policy              v1alpha1.SnapshotPolicy
		raise               int
		repair, wantsToWait bool
	}{
		{v1alpha1.SnapshotNever, 1, false, false},
		{v1alpha1.SnapshotMinecraft, 0, false, false},
		{v1alpha1.SnapshotMinecraft, 1, false, true},
		{v1alpha1.SnapshotMinecraft, 1, true, true},
		{v1alpha1.SnapshotAlways, 0, false, true},
		{v1alpha1.SnapshotAlways, 0, true, false},
	} {
		m := newModel(t, 1)
		if m.server.Spec.Snapshot.BeforeUpdate = c.policy; c.repair {
			m.pod.phase = crashing
			m.runFor(time.Minute)
		} else {
			m.request()
		}
		m.edit(c.raise, false)
		m.runFor(2 * time.Minute)
		waits := status.InStep(&m.server.Status, v1alpha1.StepSnapshotting)
		if updated := m.pod.revision.Name == m.wanted; waits != c.wantsToWait || updated == waits {
			t.Errorf("%+v: got %+v", c, m.server.Status.Update)
		}
	}
}

func TestWhatFollowsASnapshot(t *testing.T) {
	for _, c := range []struct {
		end  v1alpha1.SnapshotStep
		took time.Duration
		want v1alpha1.UpdateStep
	}{
		{v1alpha1.SnapshotFinishing, time.Minute, v1alpha1.StepSnapshotting},
		{v1alpha1.SnapshotReady, 5 * time.Second, v1alpha1.StepStopping},
		{v1alpha1.SnapshotReady, 5 * time.Minute, v1alpha1.StepWarning},
		{v1alpha1.SnapshotReady, 30 * time.Minute, v1alpha1.StepWaiting},
		{v1alpha1.SnapshotCancelled, time.Second, v1alpha1.StepWaiting},
		{v1alpha1.SnapshotFailed, time.Second, v1alpha1.StepWaiting},
	} {
		m, attempt := atSnapshot(t)
		attempt.Step, m.now = c.end, m.now.Add(c.took)
		for tries := 0; tries < 10 && status.InStep(&m.server.Status, v1alpha1.StepSnapshotting); tries++ {
			m.reconcile()
		}
		st := &m.server.Status
		if st.Update.Step != c.want || (st.Snapshot.UpdateHold != nil) != (c.end == v1alpha1.SnapshotFailed) {
			t.Errorf("%+v: got %s, hold %v", c, st.Update.Step, st.Snapshot.UpdateHold)
		}
	}
}

func TestWhatEndsTheHoldAfterAFailedSnapshot(t *testing.T) {
	for name, c := range map[string]struct {
		change func(*model)
		holds  bool
	}{
		"an hour":    {func(m *model) { m.now = m.now.Add(time.Hour) }, true},
		"a day":      {func(m *model) { m.now = m.now.Add(24 * time.Hour) }, false},
		"an edit":    {func(m *model) { m.server.Generation++ }, false},
		"update-now": {(*model).request, false},
	} {
		m, attempt := atSnapshot(t)
		attempt.Step, attempt.Tidied = v1alpha1.SnapshotFailed, true
		m.runFor(time.Minute)
		st := &m.server.Status
		if st.Update.HoldsSlot || st.Update.WaitingFor != v1alpha1.WaitSnapshotFailed {
			t.Fatalf("got %+v", st.Update)
		}
		c.change(m)
		if m.reconcile(); (st.Snapshot.UpdateHold != nil) != c.holds {
			t.Errorf("%s: got %+v", name, st.Snapshot.UpdateHold)
		}
	}
}
