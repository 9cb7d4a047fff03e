package snapshot

import (
	"fmt"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/status"
)

// Reasons of the SnapshotReady condition, besides those of the API. One under way has its step.
const (
	reasonTaken     = "Taken"
	reasonNoneYet   = "NoneYet"
	reasonRequested = "Requested"
	reasonSavingOff = "SavingOff"
)

var doing = map[v1alpha1.SnapshotStep]string{
	v1alpha1.SnapshotPending:   "A snapshot is about to be taken.",
	v1alpha1.SnapshotSaving:    "Turning automatic saving off, and saving the world.",
	v1alpha1.SnapshotCutting:   "Waiting for the driver to cut the snapshot.",
	v1alpha1.SnapshotFinishing: "The snapshot has been cut. Waiting for it to be ready.",
}

func (m *machine) verdict() status.Verdict {
	attempt, enabled := m.snapshots.Attempt, m.server.Spec.Snapshot.BeforeUpdate.Enabled()
	before := status.Get(m.status.Conditions, v1alpha1.ConditionSnapshotReady)
	owed := m.snapshots.SavingOff != "" && !attempt.NeedsQuiet()
	switch {
	case m.apiMissing && enabled:
		m.wakeBy(m.now.Add(apiPoll))
		return status.False(v1alpha1.ReasonSnapshotAPIMissing, status.NoSnapshotAPI+" To update without snapshots, set snapshot.beforeUpdate: never.")
	case owed && (before.Reason == reasonSavingOff || m.resumeFailed()):
		return status.False(reasonSavingOff, "Automatic saving may be off, and RCON does not take save-on. The operator and the pod keep trying; a restart also turns it on.")
	case attempt.Active():
		return status.Unknown(string(attempt.Step), doing[attempt.Step])
	case m.requested():
		return status.Unknown(reasonRequested, "The snapshot is taken once the server is neither starting, stopping nor updating.")
	case attempt != nil && attempt.Step == v1alpha1.SnapshotFailed && (enabled || attempt.Trigger == v1alpha1.TriggerRequest):
		return status.False(v1alpha1.ReasonSnapshotFailed, attempt.Message)
	case m.snapshots.Latest != nil:
		return status.True(reasonTaken, describe(m.snapshots.Latest))
	case enabled:
		return status.True(reasonNoneYet, "No snapshot has been needed yet. `kubectl mc snapshot` takes one, and so tries the driver.")
	}
	return status.Verdict{}
}

func (m *machine) resumeFailed() bool {
	return m.call != nil && m.answer != nil && m.answer.to == m.call.id && m.answer.err != nil
}

func describe(taken *v1alpha1.TakenSnapshot) string {
	text := fmt.Sprintf("VolumeSnapshot %s holds the world on %s.", taken.Name, taken.PaperVersion)
	if !taken.Quiet {
		text += " The game could not be told to save, so it is as after a power cut."
	}
	return text
}
