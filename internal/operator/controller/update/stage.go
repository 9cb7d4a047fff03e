package update

import (
	"fmt"
	"time"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/status"
)

const (
	stagingPoll = time.Second
	// troublePoll is for what will take a while to change.
	troublePoll = 10 * time.Second
	// A nudge can reach the kubelet before the Secret does, so it is repeated a few times.
	nudgeEvery, nudgeRepeats = 5 * time.Second, 3
	// resolveAgainEvery keeps a link that serves a new file each time from causing a loop.
	resolveAgainEvery = 10 * time.Minute
)

// stage waits until the agent has every file of the target. Nothing that goes wrong here costs downtime.
func (m *machine) stage() {
	if !m.needsStaging() {
		m.enter(v1alpha1.StepWaiting)
		m.gate()
		return
	}
	if !m.pod.AgentUp || m.pod.Terminating {
		m.say(status.False(reasonServerNotReady, "The update is downloaded once the server's pod runs."))
		return
	}
	downloading := status.False(string(v1alpha1.StepStaging), "Downloading and verifying the update while the server runs.")
	if m.server.Status.Update == nil || m.server.Status.Update.Revision != m.status.Update.Revision {
		m.say(downloading)
		m.nudgeAgent()
	}
	heard := m.hear(question{kind: askReport, id: m.status.Update.Revision, maxAge: stagingPoll})
	if heard == nil {
		return
	}
	m.pollAfter = stagingPoll
	if heard.report == nil {
		m.agentUnreachable()
		return
	}
	switch staging := heard.report.Staging; {
	case staging.Lock != m.target().Lock.Name:
		m.nudgeAgent()
		m.say(downloading)
	case staging.Done:
		m.status.Update.LinkMovedAt = nil
		m.enter(v1alpha1.StepWaiting)
		m.pollAfter = 0
		m.gate()
	case staging.Failure != nil:
		m.stagingFailed(staging.Failure)
	default:
		m.say(downloading)
	}
}

func (m *machine) nudgeAgent() {
	attempt := min(m.now.Sub(m.status.Update.Since.Time)/nudgeEvery, nudgeRepeats)
	m.nudge = fmt.Sprintf("%s/%d", m.target().Lock.Name, attempt)
}

// needsStaging is false if no jar changes, and for a server that is down and whose owner is waiting for a fix.
func (m *machine) needsStaging() bool {
	if m.down() && (m.repairing() || m.requested()) {
		return false
	}
	installed := m.running
	if installed == nil {
		installed = m.current
	}
	return installed.Lock.Files != m.target().Lock.Files
}

func (m *machine) stagingFailed(failure *agentapi.Failure) {
	m.say(status.False(string(failure.Reason), "The update could not be staged, and the server runs on: "+failure.Message))
	m.pollAfter = troublePoll / 2
	update := m.status.Update
	if failure.Reason == agentapi.LinkMoved && (update.LinkMovedAt == nil || m.now.Sub(update.LinkMovedAt.Time) > resolveAgainEvery) {
		update.LinkMovedAt = new(status.Time(m.now))
	}
}

func (m *machine) agentUnreachable() {
	m.say(status.False(reasonAgentUnreachable, fmt.Sprintf(
		"The operator cannot reach the pod's agent on port %d. Check that no NetworkPolicy blocks it.", agentapi.AgentPort)))
	m.pollAfter = troublePoll
}
