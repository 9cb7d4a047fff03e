package update

import (
	"time"

	"k8s.io/apimachinery/pkg/types"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/core/schedule"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/revision"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/status"
)

// observation is all that a decision rests on.
type observation struct {
	now    time.Time
	server *v1alpha1.PaperMCServer
	timing status.Timing
	pod    status.Pod
	// sleeperIP is empty unless a pod answers for the server while it sleeps.
	sleeperIP string

	current *revision.Summary
	// next is nil if nothing is proposed. running is the pod's revision, or nil.
	next, running *revision.Summary
	// planned is true if the next revision reflects the present specs.
	planned bool
	// switched is true once the StatefulSet controller has seen the current revision. It is read only while stopping.
	switched bool
	slotFree bool
	// pluginGenerations is read only while a release may turn out to have failed.
	pluginGenerations map[string]int64
	// answer is the reply to the question that the same observation led to before, or nil.
	answer *answer
}

// decision is what to do about an observation.
type decision struct {
	status *v1alpha1.PaperMCServerStatus
	// ask is a question for the pod, whose answer the decision waits for.
	ask *question
	// nudge is a value to put on the pod, which makes the kubelet refresh the agent's staging folder at once.
	nudge     string
	deletePod types.UID
	wakeAt    time.Time
	pollAfter time.Duration
}

// machine takes one step.
type machine struct {
	observation
	decision
}

// decide is the state machine. It is pure: all its memory is the server's status.
func decide(seen observation) decision {
	m := &machine{observation: seen, decision: decision{status: seen.server.Status.DeepCopy()}}
	m.expireRequest()
	switch spec := &m.server.Spec; {
	case spec.Paused:
		m.freeze(status.False(status.ReasonPaused, "Nothing is applied until you set paused: false."))
	case m.claimHangsOnPod():
		m.freeze(status.False(status.ReasonClaimDeleted, "The server is not stopped for any reason, because its deleted claim would go with the pod. See the StorageReady condition."))
	case m.status.Stopped == v1alpha1.StoppedIdle && !spec.Suspend:
		m.sleep()
	case m.status.Stopped != "":
		m.rest()
	case m.awaitsVerdict() && status.Broken(m.status):
		m.failOn(status.Fault(m.status))
	case m.awaitsVerdict() && m.status.Update.Step == v1alpha1.StepStopping:
		m.stop()
	case m.awaitsVerdict():
		m.verify()
	case spec.Suspend:
		m.suspend()
	case m.pod.Health.IsTrue() && m.pod.Run != m.status.CheckedRun && !status.Updating(m.status):
		m.checkNewRun()
	case m.sleepy():
		m.fallAsleep()
	case m.target() != nil:
		m.advance()
	case status.Committed(m.status):
		// A first start that is failing keeps its claim to a verdict.
	default:
		m.standBy()
	}
	m.watchPlayers()
	m.endWakeUp()
	return m.decision
}

// awaitsVerdict is true from the point of no return. A first start has none: while it is failing, or has
// no game running, it gives way to a repair or a suspension.
func (m *machine) awaitsVerdict() bool {
	if !status.Committed(m.status) {
		return false
	}
	givesWay := status.Broken(m.status) || (m.server.Spec.Suspend && m.pod.Run == "")
	return m.status.Update.Purpose != v1alpha1.PurposeInstall || !givesWay
}

// target is the revision that the pod should move to, or nil.
func (m *machine) target() *revision.Summary {
	if m.next != nil {
		return m.next
	}
	refused := status.Fault(m.status).Reason == status.ReasonWorkloadRefused
	retry := m.requested() && status.Broken(m.status)
	if !refused && (retry || m.pod.Outdated(m.status)) {
		return m.current
	}
	return nil
}

// advance takes a pending update one step towards its stop.
func (m *machine) advance() {
	purpose := v1alpha1.PurposeUpdate
	if m.status.Revisions.Repair {
		purpose = v1alpha1.PurposeRepair
	}
	if update := m.status.Update; update == nil || update.Purpose != purpose || update.Revision != m.target().Name {
		m.status.Update = &v1alpha1.UpdateProgress{Purpose: purpose, Revision: m.target().Name}
		if update != nil {
			m.status.Update.LinkMovedAt = update.LinkMovedAt
		}
		m.enter(v1alpha1.StepStaging)
	}
	switch m.status.Update.Step {
	case v1alpha1.StepWarning, v1alpha1.StepSaving:
		if m.mayGoOn() {
			m.windDown(m.commit)
			return
		}
		m.enter(v1alpha1.StepWaiting)
		m.gate()
	case v1alpha1.StepSnapshotting:
		m.awaitSnapshot()
	case v1alpha1.StepWaiting:
		m.gate()
	default:
		m.stage()
	}
}

func (m *machine) standBy() {
	m.status.Update = nil
	if m.planned && status.Get(m.status.Conditions, v1alpha1.ConditionReconciled).IsTrue() {
		m.status.Requests.UpdateUntil = nil
	}
	m.say(status.NotUpdating)
	m.recheckConsole()
}

// freeze calls off what can be called off. An update that is past its stop goes on afterwards.
func (m *machine) freeze(why status.Verdict) {
	if !status.Committed(m.status) {
		m.status.Update = nil
		m.say(why)
	}
}

func (m *machine) claimHangsOnPod() bool {
	return m.pod.Exists() && status.Get(m.status.Conditions, v1alpha1.ConditionStorageReady).Reason == status.ReasonClaimDeleted
}

func (m *machine) expireRequest() {
	if until := m.status.Requests.UpdateUntil; until != nil {
		if m.now.Before(until.Time) {
			m.wakeBy(until.Time)
		} else {
			m.status.Requests.UpdateUntil = nil
		}
	}
}

func (m *machine) requested() bool { return m.status.Requests.UpdateUntil != nil }

func (m *machine) repairing() bool { return m.status.Update.Purpose == v1alpha1.PurposeRepair }

// down is true for a server that has no players to lose.
func (m *machine) down() bool { return status.Broken(m.status) && !m.pod.Health.IsTrue() }

func (m *machine) enter(step v1alpha1.UpdateStep) {
	update := m.status.Update
	update.Step, update.Since, update.StopAt = step, status.Time(m.now), nil
}

// say sets the Updating condition.
func (m *machine) say(verdict status.Verdict) {
	status.Set(&m.status.Conditions, v1alpha1.ConditionUpdating, verdict, m.now)
}

func (m *machine) wakeBy(at time.Time) { m.wakeAt = schedule.Earliest(m.wakeAt, at) }

// hear returns the answer to a question, or asks it and returns nil.
func (m *machine) hear(asked question) *answer {
	asked.id = string(asked.kind) + " " + string(m.pod.UID) + " " + m.pod.Run + " " + asked.id
	if m.answer != nil && m.answer.to == asked.id {
		return m.answer
	}
	m.ask = &asked
	return nil
}
