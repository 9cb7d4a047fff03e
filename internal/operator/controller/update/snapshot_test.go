package update

import (
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/core/lock"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/revision"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/status"
)

// beforeSnapshot is a healthy server on 1.21.4 whose update to a Minecraft version is at the step Snapshotting.
func beforeSnapshot(policy v1alpha1.SnapshotPolicy, minecraft string) *machine {
	summary := func(name, minecraft string) *revision.Summary {
		return &revision.Summary{Name: name, Lock: &lock.Sealed{Lock: &lock.Lock{Minecraft: minecraft}}}
	}
	now, server := time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC), &v1alpha1.PaperMCServer{}
	server.Spec.Snapshot.BeforeUpdate, server.Status.WorldVersion = policy, "1.21.4"
	server.Status.Requests.UpdateUntil = &metav1.Time{Time: now.Add(time.Hour)}
	server.Status.Update = &v1alpha1.UpdateProgress{Purpose: v1alpha1.PurposeUpdate, Step: v1alpha1.StepSnapshotting, Revision: "next", Since: status.Time(now)}
	server.Status.Snapshot.Attempt = &v1alpha1.SnapshotAttempt{Revision: "next", TakenSnapshot: v1alpha1.TakenSnapshot{StartedAt: status.Time(now)}}
	return &machine{
		observation: observation{
			now: now, server: server, current: summary("current", "1.21.4"), next: summary("next", minecraft),
			pod: status.Pod{UID: "pod", Health: status.True(status.ReasonAnswering, "")}, timing: status.Timing{Warning: time.Minute}, slotFree: true, planned: true,
		},
		decision: decision{status: &server.Status},
	}
}

func TestWhichUpdatesWantASnapshot(t *testing.T) {
	for _, c := range []struct {
		policy    v1alpha1.SnapshotPolicy
		minecraft string
		purpose   v1alpha1.UpdatePurpose
		want      bool
	}{
		{v1alpha1.SnapshotNever, "26.2", v1alpha1.PurposeUpdate, false},
		{v1alpha1.SnapshotMinecraft, "1.21.4", v1alpha1.PurposeUpdate, false},
		{v1alpha1.SnapshotMinecraft, "1.21.11", v1alpha1.PurposeUpdate, true},
		{v1alpha1.SnapshotMinecraft, "26.2", v1alpha1.PurposeRepair, true},
		{v1alpha1.SnapshotAlways, "1.21.4", v1alpha1.PurposeUpdate, true},
		{v1alpha1.SnapshotAlways, "1.21.4", v1alpha1.PurposeRepair, false},
	} {
		m := beforeSnapshot(c.policy, c.minecraft)
		if m.status.Update.Purpose = c.purpose; m.wantsSnapshot() != c.want {
			t.Errorf("%+v: got the opposite", c)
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
		m := beforeSnapshot(v1alpha1.SnapshotAlways, "26.2")
		m.status.Snapshot.Attempt.Step, m.now = c.end, m.now.Add(c.took)
		if m.awaitSnapshot(); m.ask != nil {
			m.answer = &answer{to: m.ask.id, players: new(1)}
			m.awaitSnapshot()
		}
		if got := m.status.Update.Step; got != c.want || (m.status.Snapshot.UpdateHold != nil) != (c.end == v1alpha1.SnapshotFailed) {
			t.Errorf("%+v: got %s, hold %v", c, got, m.status.Snapshot.UpdateHold)
		}
	}
}

func TestWhatEndsTheHoldAfterAFailedSnapshot(t *testing.T) {
	for name, c := range map[string]struct {
		change func(*machine)
		want   bool
	}{
		"an hour":    {func(m *machine) { m.now = m.now.Add(time.Hour) }, false},
		"a day":      {func(m *machine) { m.now = m.now.Add(24 * time.Hour) }, true},
		"an edit":    {func(m *machine) { m.server.Generation++ }, true},
		"update-now": {func(m *machine) { m.status.Requests.UpdateUntil = &metav1.Time{Time: m.now.Add(time.Hour)} }, true},
	} {
		m := beforeSnapshot(v1alpha1.SnapshotAlways, "26.2")
		attempt := m.status.Snapshot.Attempt
		attempt.Step, attempt.Tidied, m.pod = v1alpha1.SnapshotFailed, true, status.Pod{}
		m.awaitSnapshot()
		if c.change(m); m.snapshotsAllow() != c.want || holdsSlot(m.server, m.status) {
			t.Errorf("%s: got %+v", name, m.status)
		}
	}
}
