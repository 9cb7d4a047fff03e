package backup

import (
	"fmt"
	"time"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/status"
)

// Reasons of the BackupReady condition. A failure has its own.
const (
	reasonBackedUp     = "BackedUp"
	reasonNoneYet      = "NoneYet"
	reasonMissed       = "Missed"
	reasonVerifyFailed = "VerificationFailed"
)

// missedAfter is how late a backup may begin.
const missedAfter = time.Hour

// verdict is the BackupReady condition, and when that changes by time alone.
func (o *observation) verdict() (status.Verdict, time.Time) {
	if o.server.Spec.Backup == nil {
		return status.Verdict{}, time.Time{}
	}
	if failure := status.BackupFailure(o.state, v1alpha1.TaskOpen, v1alpha1.TaskBackup, v1alpha1.TaskVerify, v1alpha1.TaskPrune); failure != nil {
		return describeFailure(failure), time.Time{}
	}
	var missedAt time.Time
	if o.timing.Scheduled && o.state.OpenedAt != nil {
		missedAt = o.backupDueAt().Add(missedAfter)
	}
	switch running := o.state.Job != nil && o.state.Job.Task == v1alpha1.TaskBackup; {
	case !missedAt.IsZero() && !o.now.Before(missedAt) && !running:
		return status.False(reasonMissed, fmt.Sprintf("The backup that was due at %s has not been made. None is while the server is paused, has a spec that is refused, or is starting or updating.",
			stamp(o.backupDueAt()))), time.Time{}
	case o.state.Latest == nil:
		return status.Unknown(reasonNoneYet, "The first backup is made once the server is up."), missedAt
	}
	return status.True(reasonBackedUp, describe(o.state.Latest)), missedAt
}

func describeFailure(failure *v1alpha1.BackupFailure) status.Verdict {
	switch failure.Task {
	case v1alpha1.TaskVerify:
		return status.False(reasonVerifyFailed, "The newest backup could not be restored and booted. "+failure.Message)
	case v1alpha1.TaskPrune:
		return status.False(failure.Reason, "Old backups could not be removed. "+failure.Message)
	default:
		return status.False(failure.Reason, failure.Message)
	}
}

func describe(taken *v1alpha1.TakenBackup) string {
	return fmt.Sprintf("ServerBackup %s holds the server as of %s.", taken.Name, stamp(taken.TakenAt.Time))
}

func stamp(at time.Time) string { return at.UTC().Format(time.RFC3339) }
