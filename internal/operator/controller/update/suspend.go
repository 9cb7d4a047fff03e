package update

import (
	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/status"
)

// suspend stops a server as an update would: after a warning and a save. The server controller then scales it down.
func (m *machine) suspend() {
	if update := m.status.Update; update == nil || update.Purpose != v1alpha1.PurposeSuspend {
		m.status.Update = &v1alpha1.UpdateProgress{Purpose: v1alpha1.PurposeSuspend}
		m.enter(v1alpha1.StepWaiting)
	}
	switch {
	case m.pod.Starting:
		m.say(status.False(reasonServerNotReady, "The game is starting and may be migrating its world. It is suspended once it is up."))
	case !m.pod.Health.IsTrue():
		m.rest()
	case m.status.Update.Step != v1alpha1.StepWaiting:
		m.windDown(m.rest)
	default:
		if heard := m.hear(question{kind: askReadiness, id: m.status.Update.Since.String(), maxAge: stagingPoll}); heard != nil {
			m.beginWindDown(heard)
		}
	}
}

// rest is the state of a suspended server.
func (m *machine) rest() {
	m.status.Update, m.status.EmptySince, m.status.Stopped = nil, nil, v1alpha1.StoppedSuspended
	switch {
	case !m.server.Spec.Suspend:
		m.resume()
	case m.next != nil:
		m.say(status.False(string(m.status.Stopped), "A suspended server updates only once it runs again."))
	default:
		m.say(status.NotUpdating)
	}
}

func (m *machine) resume() {
	m.status.Stopped = ""
	// The old pod's verdict must not make a resumed server look ready.
	status.Set(&m.status.Conditions, v1alpha1.ConditionWorkloadReady, status.False(status.ReasonCreating, "The pod is being created."), m.now)
}
