package backup

import (
	"cmp"
	"context"
	"slices"

	"k8s.io/apimachinery/pkg/api/equality"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
	"mc.k8s.lex.la/minecraft-operator/internal/core/lock"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/status"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/workload"
)

// restoreTries bounds the jobs of a restore that are tried again. A restore must not happen hours after it was asked for.
const restoreTries = 3

// advanceRestore starts a restore, or takes the one under way past the steps that are no job.
func (p *pass) advanceRestore(ctx context.Context) error {
	progress, object := p.state.Restore, p.currentRestore()
	if progress == nil {
		return p.admitRestore(ctx)
	}
	st := &p.server.Status
	committed := st.LastRestore != nil && st.LastRestore.ID == progress.ID
	switch {
	case progress.Step == v1alpha1.RestoreFinishing:
	case committed && status.Restoring(st):
	case committed:
		progress.Step, progress.Apply = v1alpha1.RestoreFinishing, true
	case p.withdrawn(progress, object):
		if job := p.state.Job; job != nil && job.Task == v1alpha1.TaskPrepare {
			p.state.Job = nil
		}
		progress.Step = v1alpha1.RestoreFinishing
	case progress.Step == v1alpha1.RestoreReplacing:
		if err := p.awaitReplacement(ctx, progress); err != nil {
			return err
		}
	}
	return p.showRestore(ctx, progress)
}

// currentRestore is the ServerRestore that is under way, or nil.
func (p *pass) currentRestore() *v1alpha1.ServerRestore {
	i := slices.IndexFunc(p.restores, func(restore v1alpha1.ServerRestore) bool {
		return p.state.Restore != nil && string(restore.UID) == p.state.Restore.ID
	})
	if i < 0 {
		return nil
	}
	return &p.restores[i]
}

func (p *pass) withdrawn(progress *v1alpha1.RestoreProgress, object *v1alpha1.ServerRestore) bool {
	if progress.Name == "" {
		return p.server.Spec.Storage.FromBackup == nil || p.claim == nil || string(p.claim.UID) != progress.ID
	}
	return object == nil || object.Status.Phase.Ended()
}

// awaitReplacement ends a restore if what it would replace cannot be kept. A server that has no revision has no operation to wait for.
func (p *pass) awaitReplacement(ctx context.Context, progress *v1alpha1.RestoreProgress) error {
	const lead = "Nothing was replaced, because the server's present state could not be kept. "
	st := &p.server.Status
	request, trigger := p.operationRequest()
	if failure := status.RequestFailure(p.state, request); failure != nil && trigger == v1alpha1.BackupBeforeRestore {
		return p.giveUp(ctx, failed(agentapi.FailureReason(failure.Reason), "%s%s", lead, failure.Message))
	}
	switch {
	case p.server.Spec.Paused:
		return p.giveUp(ctx, failed(status.ReasonPaused, "Nothing was replaced, because the server was paused."))
	case cancelledStops(st, progress) >= restoreTries:
		return p.giveUp(ctx, failed("NotStopped", "Nothing was replaced, because the server could not be restarted: see its events."))
	case status.Restoring(st) && (st.Update.WaitingFor == v1alpha1.WaitSnapshotFailed || st.Update.WaitingFor == v1alpha1.WaitSnapshotAPIMissing):
		return p.giveUp(ctx, failed(v1alpha1.ReasonSnapshotFailed, "%s%s", lead, status.Get(st.Conditions, v1alpha1.ConditionSnapshotReady).Message))
	case st.Revisions.Current != "":
	case p.server.Spec.Backup == nil:
		return p.giveUp(ctx, failed(reasonCannotRun, "%sA server that cannot start takes no snapshot: add `backup: {}`, or restore into a new server.", lead))
	case p.state.Requested != nil && p.state.Requested.Request == progress.ID && p.state.Requested.EndedAt != nil:
		progress.Step, progress.Apply = v1alpha1.RestoreFinishing, true
	}
	return nil
}

func cancelledStops(st *v1alpha1.PaperMCServerStatus, progress *v1alpha1.RestoreProgress) (count int) {
	for _, entry := range st.History {
		if entry.Kind == v1alpha1.TransitionRestore && entry.Reason == status.ReasonLapsed && !entry.Time.Before(&progress.StartedAt) {
			count++
		}
	}
	return count
}

// giveUp fails a restore that has replaced nothing. Its files are still to be deleted.
func (p *pass) giveUp(ctx context.Context, failure *agentapi.Failure) error {
	p.state.Restore.Step, p.state.Restore.Apply = v1alpha1.RestoreFinishing, false
	return p.failRestore(ctx, p.currentRestore(), failure)
}

func (p *pass) prepared(ctx context.Context, report *agentapi.JobReport) error {
	progress, failure := p.state.Restore, report.Failure
	if failure == nil && progress.Name != "" && report.Minecraft != "" {
		if _, err := lock.Open([]byte(report.Lock)); err != nil {
			failure = failed(agentapi.PointUnusable, "The restore point's lock cannot be used: %s.", agentapi.Text(err.Error()))
		}
	}
	switch tried := status.BackupFailure(p.state, v1alpha1.TaskPrepare); {
	case failure != nil && (progress.Name == "" || failure.Reason == agentapi.Interrupted && tried.Attempts < restoreTries):
		return nil
	case failure != nil:
		return p.giveUp(ctx, failure)
	case progress.Name == "":
		progress.Step, progress.Apply = v1alpha1.RestoreFinishing, true
		return nil
	}
	progress.Step, progress.WorldVersion = v1alpha1.RestoreReplacing, report.Minecraft
	return p.editRestore(ctx, p.currentRestore(), func(st *v1alpha1.ServerRestoreStatus) { st.Lock, st.Percent = report.Lock, 0 })
}

func (p *pass) finished(ctx context.Context, failure *agentapi.Failure) error {
	progress, object, st := p.state.Restore, p.currentRestore(), &p.server.Status
	lost := failure != nil && failure.Reason == agentapi.RestoreLost
	// A server that has started has put the files in place itself, and all that can fail here is tidying up.
	essential := progress.Apply && (st.Revisions.Current == "" || st.Stopped != "")
	if failure != nil && !lost && (essential || status.BackupFailure(p.state, v1alpha1.TaskFinish).Attempts < restoreTries) {
		return nil
	}
	var err error
	switch last := st.LastRestore; {
	case !progress.Apply:
	case lost:
		err = p.failRestore(ctx, object, failed(agentapi.RestoreLost, "The restore has failed: %s.", failure.Message))
	case last != nil && last.ID == progress.ID && last.Failure != "":
		err = cmp.Or(p.recordOnClaim(ctx, progress.Digest), p.failRestore(ctx, object, failed("StartFailed", "The server has not come back from the restore. %s", last.Failure)))
	default:
		if err = p.recordOnClaim(ctx, progress.Digest); err == nil {
			err = p.endRestore(ctx, object, v1alpha1.RunCompleted, string(v1alpha1.RunCompleted), "The server has been restored.")
		}
	}
	if st.Revisions.Current == "" && progress.Apply {
		// The next backup must not be skipped, although the server may come back on the same revision.
		if p.state.CurrentAt = nil; p.state.Latest != nil {
			p.state.Latest.Revision = ""
		}
	}
	p.state.Restore = nil
	p.clearFailure(v1alpha1.TaskPrepare)
	p.clearFailure(v1alpha1.TaskFinish)
	return err
}

func (p *pass) showPreparing(ctx context.Context, job *v1alpha1.BackupJob, percent int32) error {
	if job.Task != v1alpha1.TaskPrepare {
		return nil
	}
	return p.editRestore(ctx, p.currentRestore(), func(st *v1alpha1.ServerRestoreStatus) { st.Percent = percent / percentStep * percentStep })
}

func (p *pass) showRestore(ctx context.Context, progress *v1alpha1.RestoreProgress) error {
	server := &p.server.Status
	message := "Copying the restore point beside the server's files, with pod " + workload.BackupPodName(p.key.Name) + "."
	switch reconciled := status.Get(server.Conditions, v1alpha1.ConditionReconciled); {
	case progress.Step == v1alpha1.RestoreFinishing:
		message = "Putting the files in place, and deleting those that were replaced from the volume."
	case p.invalid || progress.Step == v1alpha1.RestoreReplacing && server.Revisions.Current != "" && !status.Restoring(server) && reconciled.IsFalse():
		message = "Waiting for the server. " + reconciled.Message
	case progress.Step == v1alpha1.RestoreReplacing && (!status.Restoring(server) || server.Update.WaitingFor == v1alpha1.WaitBackupInProgress):
		message = "Keeping the server's present state as a restore point."
	case progress.Step == v1alpha1.RestoreReplacing:
		message = status.Get(server.Conditions, v1alpha1.ConditionUpdating).Message
	}
	return p.editRestore(ctx, p.currentRestore(), func(st *v1alpha1.ServerRestoreStatus) {
		if last := server.LastRestore; last != nil && last.ID == progress.ID && last.ReplacedStateIn != nil {
			st.ReplacedStateIn = last.ReplacedStateIn.Name
		} else if kept := p.state.Requested; kept != nil && kept.Request == progress.ID {
			st.ReplacedStateIn = kept.Name
		}
		st.Step = progress.Step
		p.setPhase(&st.Phase, &st.Conditions, v1alpha1.RunRunning, string(progress.Step), message)
	})
}

// failRestore ends a ServerRestore, which may be nil.
func (p *pass) failRestore(ctx context.Context, object *v1alpha1.ServerRestore, failure *agentapi.Failure) error {
	return p.endRestore(ctx, object, v1alpha1.RunFailed, string(failure.Reason), failure.Message)
}

func (p *pass) endRestore(ctx context.Context, object *v1alpha1.ServerRestore, phase v1alpha1.RunPhase, reason, message string) error {
	return p.editRestore(ctx, object, func(st *v1alpha1.ServerRestoreStatus) {
		st.Step, st.Percent, st.Lock = "", 0, ""
		p.setPhase(&st.Phase, &st.Conditions, phase, reason, message)
	})
}

// editRestore leaves alone one that is nil or has ended.
func (p *pass) editRestore(ctx context.Context, object *v1alpha1.ServerRestore, edit func(*v1alpha1.ServerRestoreStatus)) error {
	if object == nil || object.Status.Phase.Ended() {
		return nil
	}
	before := object.Status.DeepCopy()
	object.Status.ObservedGeneration = object.Generation
	if edit(&object.Status); equality.Semantic.DeepEqual(before, &object.Status) {
		return nil
	}
	if err := p.Kube.Status().Update(ctx, object); err != nil {
		return client.IgnoreNotFound(err)
	}
	if object.Status.Phase == v1alpha1.RunFailed {
		p.Kube.Events.Record(object, status.Warning(status.ReasonRestoreFailed, status.Get(object.Status.Conditions, v1alpha1.ConditionReady).Message))
	}
	return nil
}
