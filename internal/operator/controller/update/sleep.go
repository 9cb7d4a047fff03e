package update

import (
	"slices"
	"time"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/status"
)

// An empty server is asked for its players a few times within suspendAfter, between these bounds.
const leastPlayersPoll, mostPlayersPoll = time.Second, 30 * time.Second

// watchPlayers keeps track of how long a server has been empty. It runs after every step, and uses that
// step's answer if there is one.
func (m *machine) watchPlayers() {
	switch {
	case m.timing.Idle == 0:
		m.status.EmptySince = nil
		return
	case m.server.Spec.Paused || m.status.Stopped != "" || !m.pod.Health.IsTrue():
		return
	}
	if m.ask == nil && m.pollAfter == 0 && !status.Updating(m.status) {
		every := min(max(m.timing.Idle/4, leastPlayersPoll), mostPlayersPoll)
		if m.hear(question{kind: askPlayers, maxAge: every}) != nil {
			m.pollAfter = every
		}
	}
	switch {
	case m.answer == nil || m.answer.players == nil:
	case *m.answer.players > 0:
		m.status.EmptySince = nil
	case m.status.EmptySince == nil:
		m.status.EmptySince = new(status.Time(m.now))
	}
	if since := m.status.EmptySince; since != nil && m.now.Before(since.Add(m.timing.Idle)) {
		m.wakeBy(since.Add(m.timing.Idle))
	}
}

// sleepy is never true of a broken server, whose failure sleep would hide.
func (m *machine) sleepy() bool {
	since := m.status.EmptySince
	return m.timing.Idle > 0 && since != nil && !m.now.Before(since.Add(m.timing.Idle)) && m.pod.Health.IsTrue() &&
		!status.Broken(m.status) && !status.Updating(m.status) && !status.Committed(m.status) && !m.updateIsDue() && !m.status.Snapshot.Attempt.NeedsQuiet()
}

// fallAsleep saves and stops, unless somebody has come. The save counts the players once more.
func (m *machine) fallAsleep() {
	if update := m.status.Update; update == nil || update.Purpose != v1alpha1.PurposeSuspend || update.Step != v1alpha1.StepSaving {
		m.status.Update = &v1alpha1.UpdateProgress{Purpose: v1alpha1.PurposeSuspend}
		m.beginSave()
	}
	m.windDown(func() {
		m.status.Update = nil
		if players := m.answer.players; players != nil && *players == 0 {
			m.status.Stopped = v1alpha1.StoppedIdle
		} else {
			m.status.EmptySince = nil
		}
		m.say(status.NotUpdating)
	})
}

// sleep is the state of a sleeping server.
func (m *machine) sleep() {
	m.status.Update = nil
	switch {
	case m.timing.Idle == 0:
		m.resume()
		return
	case m.next == nil:
		m.say(status.NotUpdating)
	default:
		m.status.Update = &v1alpha1.UpdateProgress{Purpose: v1alpha1.PurposeUpdate, Revision: m.next.Name, Woken: true}
		m.enter(v1alpha1.StepStaging)
		if _, open := m.permitted(); open && m.updateIsDue() && m.planned && m.hasSlot() {
			// It stays empty since it was, and so goes back to sleep as soon as it has been updated.
			m.resume()
			m.say(status.False(reasonServerNotReady, "The server is waking for its update."))
			return
		}
		m.status.Update = nil
	}
	if m.sleeperIP == "" {
		return
	}
	if heard := m.hear(question{kind: askJoin, id: m.sleeperIP, maxAge: leastPlayersPoll}); heard != nil {
		m.pollAfter = leastPlayersPoll
		if heard.report != nil && heard.report.JoinAttempted {
			m.status.EmptySince = nil
			m.resume()
		}
	}
}

// updateIsDue reports whether a pending update may begin now.
func (m *machine) updateIsDue() bool {
	return m.target() != nil && !m.barred() && (m.requested() || (!m.held() && !m.timing.Window.OpenUntil(m.now).IsZero()))
}

// barred is true of an update that being awake would not bring any closer.
func (m *machine) barred() bool {
	trial, hold := m.status.Trial, m.status.Snapshot.UpdateHold
	failedTrial := m.server.Spec.Trial.Enabled && trial != nil && trial.Lock == m.target().Lock.Files && trial.Phase == v1alpha1.TrialFailed
	onHold := hold != nil && hold.Generation == m.server.Generation && m.now.Before(hold.Until.Time) && !m.requested()
	noAPI := status.Get(m.status.Conditions, v1alpha1.ConditionSnapshotReady).Reason == v1alpha1.ReasonSnapshotAPIMissing
	return failedTrial || (m.wantsSnapshot() && (onHold || noAPI))
}

// endWakeUp makes a server that woke for an update give back its slot if the update has to wait.
func (m *machine) endWakeUp() {
	update := m.status.Update
	if update == nil || !update.Woken {
		return
	}
	onItsWay := []string{reasonServerNotReady, string(v1alpha1.StepStaging), status.ReasonResolving}
	blocked := status.Broken(m.status) || status.Get(m.status.Conditions, v1alpha1.ConditionReconciled).IsFalse()
	update.Woken = !blocked && m.updateIsDue() && slices.Contains(onItsWay, status.Get(m.status.Conditions, v1alpha1.ConditionUpdating).Reason)
}
