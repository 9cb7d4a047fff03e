package update

import (
	"slices"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/core/lock"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/status"
)

// Reasons of the Updating condition while an update waits for its trial.
const (
	reasonAwaitingTrial = "AwaitingTrial"
	reasonTrialFailed   = "TrialFailed"
)

// trialPassed is true also where no trial is needed: for a repair, and where no jar changes.
func (m *machine) trialPassed() bool {
	files, trial := m.target().Lock.Files, m.status.Trial
	switch {
	case !m.server.Spec.Trial.Enabled || m.repairing() || files == m.current.Lock.Files:
		return true
	case trial == nil || trial.Lock != files:
		m.say(status.False(reasonAwaitingTrial, "The update waits for its trial."))
	case trial.Phase == v1alpha1.TrialPassed:
		return true
	case trial.Phase == v1alpha1.TrialFailed && hasSetAside(m.target().Lock.Lock, trial):
		m.say(status.False(reasonAwaitingTrial, trial.Message+" Versions are being chosen again."))
	case trial.Phase == v1alpha1.TrialFailed:
		m.say(status.False(reasonTrialFailed, trial.Message))
	default:
		m.say(status.False(reasonAwaitingTrial, "The update waits for its trial. "+trial.Message))
	}
	return false
}

func hasSetAside(target *lock.Lock, trial *v1alpha1.TrialStatus) bool {
	return slices.ContainsFunc(trial.SetAside, func(aside v1alpha1.SetAsideRelease) bool {
		jar := target.Plugin(aside.Name)
		return aside.Minecraft == target.Minecraft && (aside.Hash == target.Paper.Hash || jar != nil && aside.Hash == jar.File.Hash)
	})
}
