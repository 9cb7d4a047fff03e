package update

import (
	"fmt"
	"time"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/core/version"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/status"
)

// The snapshot controller takes the snapshots. An update asks for one by writing a pending attempt, and
// calls it off by leaving the step Snapshotting.

const (
	reasonSnapshotInProgress = "SnapshotInProgress"
	// leastSnapshotHold keeps a window that is always open from warning players again and again.
	leastSnapshotHold = 6 * time.Hour
	// warningLasts is how late a stop may come without a new countdown.
	warningLasts = 30 * time.Second
)

// wantsSnapshot exempts repairs and restarts that keep the Minecraft version: they must not wait, and
// their snapshots of a broken server would push out the good ones.
func (m *machine) wantsSnapshot() bool {
	policy := m.server.Spec.Snapshot.BeforeUpdate
	if !policy.Enabled() || m.status.WorldVersion == "" {
		return false
	}
	world, worldErr := version.ParseMinecraft(m.status.WorldVersion)
	target, targetErr := version.ParseMinecraft(m.target().Lock.Minecraft)
	if worldErr != nil || targetErr != nil || target > world {
		return true
	}
	return policy == v1alpha1.SnapshotAlways && !m.repairing() && m.target().Name != m.current.Name
}

// snapshotsAllow is the part of the gate that keeps players from being warned in vain.
func (m *machine) snapshotsAllow() bool {
	snapshots, wanted := &m.status.Snapshot, m.wantsSnapshot()
	hold := snapshots.UpdateHold
	if hold != nil && (!wanted || m.requested() || hold.Generation != m.server.Generation || !m.now.Before(hold.Until.Time)) {
		hold, snapshots.UpdateHold = nil, nil
	}
	switch condition := status.Get(m.status.Conditions, v1alpha1.ConditionSnapshotReady); {
	case wanted && condition.Reason == v1alpha1.ReasonSnapshotAPIMissing:
		m.say(status.False(condition.Reason, "The update waits for a snapshot. "+condition.Message))
	case hold != nil:
		m.sayHeldBySnapshot()
	case snapshots.Attempt.NeedsQuiet() || (wanted && !snapshots.Attempt.Settled()):
		m.say(status.False(reasonSnapshotInProgress, "The update waits for the snapshot that is being taken."))
	default:
		return true
	}
	return false
}

func (m *machine) sayHeldBySnapshot() {
	hold := m.status.Snapshot.UpdateHold
	m.wakeBy(hold.Until.Time)
	m.say(status.False(v1alpha1.ReasonSnapshotFailed, fmt.Sprintf(
		"The update was not applied, because its snapshot failed. %s It is tried again in a window after %s, or when the spec changes. %s",
		hold.Message, hold.Until.UTC().Format(time.RFC3339), askForIt)))
}

// snapshotFirst reports whether the stop has to wait for a snapshot, and asks for that.
func (m *machine) snapshotFirst() bool {
	if !m.wantsSnapshot() || m.hasFreshSnapshot() {
		return false
	}
	if !m.status.Snapshot.Attempt.Settled() {
		m.enter(v1alpha1.StepWaiting) // The spec has changed since the gate.
		return true
	}
	m.status.Snapshot.Attempt = &v1alpha1.SnapshotAttempt{
		TakenSnapshot: v1alpha1.TakenSnapshot{Trigger: v1alpha1.TriggerUpdate, StartedAt: status.Time(m.now)},
		Step:          v1alpha1.SnapshotPending, Revision: m.status.Update.Revision,
	}
	m.enter(v1alpha1.StepSnapshotting)
	m.say(status.True(string(v1alpha1.StepSnapshotting), "Taking a snapshot of the world."))
	return true
}

// hasFreshSnapshot is false after a long absence of the operator, during which the world has moved on.
func (m *machine) hasFreshSnapshot() bool {
	attempt := m.status.Snapshot.Attempt
	if attempt == nil || attempt.Step != v1alpha1.SnapshotReady || attempt.Revision != m.status.Update.Revision {
		return false
	}
	lasts := status.SnapshotTimeout(&m.server.Spec) + m.timing.Warning + m.timing.Shutdown + closingMargin
	return m.now.Before(attempt.StartedAt.Add(lasts))
}

// awaitSnapshot is the step Snapshotting.
func (m *machine) awaitSnapshot() {
	attempt := m.status.Snapshot.Attempt
	calledOff := (m.held() && !m.repairing() && !m.requested()) || !m.wantsSnapshot()
	switch {
	case calledOff || attempt == nil:
		m.backToGate()
	case attempt.Step == v1alpha1.SnapshotFailed:
		m.snapshotFailed(attempt)
	case attempt.Active() && (m.pod.Health.IsTrue() || m.down()):
	case !m.hasFreshSnapshot():
		m.backToGate()
	case m.down() && !m.pod.Starting:
		m.commit()
	case !m.pod.Health.IsTrue():
		m.backToGate()
	case m.now.Sub(m.status.Update.Since.Time) < warningLasts:
		m.commit()
	default:
		if heard := m.hear(question{kind: askReadiness, id: attempt.Name, maxAge: troublePoll / 2}); heard != nil {
			m.beginWindDown(heard)
		}
	}
}

func (m *machine) backToGate() {
	m.enter(v1alpha1.StepWaiting)
	m.gate()
}

// snapshotFailed gives up the update for this window, and with it the slot.
func (m *machine) snapshotFailed(attempt *v1alpha1.SnapshotAttempt) {
	const apology = "The restart has been called off."
	if m.pod.Health.IsTrue() && m.hear(question{kind: askAnnounce, id: attempt.Name, maxAge: time.Minute, text: apology}) == nil {
		return
	}
	until := m.now.Add(leastSnapshotHold)
	if m.timing.Automatic {
		if closes := m.timing.Window.OpenUntil(m.now); closes.After(until) {
			until = closes
		}
	}
	m.status.Snapshot.UpdateHold = &v1alpha1.SnapshotHold{Until: status.Time(until), Generation: m.server.Generation, Message: attempt.Message}
	m.status.Requests.UpdateUntil = nil
	m.enter(v1alpha1.StepWaiting)
	m.sayHeldBySnapshot()
}
