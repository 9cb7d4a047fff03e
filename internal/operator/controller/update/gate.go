package update

import (
	"fmt"
	"time"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/status"
)

// Reasons of the Updating condition while an update waits. A failure to stage has its handover.FailureReason.
const (
	reasonOutsideWindow     = "OutsideWindow"
	reasonOnRequestOnly     = "OnRequestOnly"
	reasonServerNotReady    = "ServerNotReady"
	reasonAgentUnreachable  = "AgentUnreachable"
	reasonConcurrencyLimit  = "ConcurrencyLimit"
	reasonWaitingForPlayers = "WaitingForPlayers"
	reasonSaveFailed        = "SaveFailed"
)

const (
	// slotPoll backs up the wake-up that a freed slot gives.
	slotPoll = 30 * time.Second
	// closingMargin is the time, besides the countdown, that waitForEmpty leaves before the window closes.
	closingMargin = 2 * time.Minute
	askForIt      = "To apply it now, run `kubectl mc update` or set the update-now annotation."
)

// gate decides whether a staged update may begin.
func (m *machine) gate() {
	if !m.trialPassed() || !m.snapshotsAllow() {
		return
	}
	closes, open := m.permitted()
	if !open || !m.podMayStop() || !m.hasSlot() {
		return
	}
	if !m.planned {
		m.say(status.False(status.ReasonResolving, "Confirming that the update is still the right one."))
		return
	}
	if m.down() && !m.needsStaging() {
		m.commit()
		return
	}
	heard := m.hear(question{kind: askReadiness, id: m.status.Update.Revision + m.status.Update.Since.String(), maxAge: troublePoll / 2})
	switch {
	case heard == nil:
	case m.needsStaging() && heard.report == nil:
		m.agentUnreachable()
	case m.needsStaging() && (heard.report.Staging.Lock != m.target().Lock.Name || !heard.report.Staging.Done):
		m.enter(v1alpha1.StepStaging)
	case m.down():
		m.commit()
	case heard.diskFull():
		// Players are spared a countdown that could not end in a stop.
		m.cannotSave("its volume is full")
		m.pollAfter = troublePoll
	case !m.waitsForPlayers(heard, closes):
		m.beginWindDown(heard)
	}
}

// permitted reports whether the update may begin now. If that is thanks to the window, it also says when that closes.
func (m *machine) permitted() (closes time.Time, open bool) {
	switch {
	case m.repairing() || m.requested():
		return time.Time{}, true
	case m.held():
		m.say(status.False(reasonOnRequestOnly, "Automatic updates are off. "+askForIt))
		return time.Time{}, false
	}
	if closes = m.timing.Window.OpenUntil(m.now); !closes.IsZero() {
		m.wakeBy(closes)
		return closes, true
	}
	opens := m.timing.Window.Opens.Next(m.now)
	m.wakeBy(opens)
	m.say(status.False(reasonOutsideWindow, fmt.Sprintf("The update waits for the window at %s. %s", opens.UTC().Format(time.RFC3339), askForIt)))
	return time.Time{}, false
}

func (m *machine) held() bool {
	return !m.timing.Automatic || m.server.Annotations[v1alpha1.AnnotationAutoUpdate] == "false"
}

func (m *machine) podMayStop() bool {
	switch {
	case m.pod.Starting:
		m.say(status.False(reasonServerNotReady, "The game is starting and may be migrating its world, so it is left alone until it answers, ends or passes startupTimeout."))
	case !m.pod.Health.IsTrue() && !m.down():
		m.say(status.False(reasonServerNotReady, "The update waits for the server to be up."))
	default:
		return true
	}
	return false
}

func (m *machine) hasSlot() bool {
	if m.slotFree || m.repairing() {
		return true
	}
	m.say(status.False(reasonConcurrencyLimit, "As many servers are updating as MC_MAX_CONCURRENT_UPDATES allows. This one follows."))
	m.pollAfter = slotPoll
	return false
}

// waitsForPlayers takes an unknown number of players for some.
func (m *machine) waitsForPlayers(heard *answer, closes time.Time) bool {
	if closes.IsZero() || !m.server.Spec.UpdateSchedule.MaintenanceWindow.WaitForEmpty || (heard.players != nil && *heard.players == 0) {
		return false
	}
	latest := closes.Add(-min(m.timing.Warning+closingMargin, m.timing.Window.Length/2))
	if !m.now.Before(latest) {
		return false
	}
	m.say(status.False(reasonWaitingForPlayers, "The window is open. The update waits for the last player to leave, until "+latest.UTC().Format(time.RFC3339)+"."))
	m.wakeBy(latest)
	m.pollAfter = troublePoll / 2
	return true
}

// mayGoOn reports whether a countdown or save that has begun is still good. It is not after a long
// absence of the operator, by when the window may have closed and the players have forgotten the warning.
func (m *machine) mayGoOn() bool {
	deadline := m.status.Update.Since.Add(m.timing.Warning + m.timing.Shutdown + closingMargin)
	m.wakeBy(deadline)
	calledOff := m.held() && !m.repairing() && !m.requested()
	return m.now.Before(deadline) && m.pod.Health.IsTrue() && !calledOff
}
