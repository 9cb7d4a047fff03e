package backup

import (
	"context"
	"slices"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/status"
)

// takeReport records how a job stands.
func (p *pass) takeReport(ctx context.Context, job *v1alpha1.BackupJob, report *agentapi.JobReport) error {
	if job.Task == v1alpha1.TaskBackup {
		return p.takeBackupReport(ctx, job, report)
	}
	if !report.Done {
		return p.showPreparing(ctx, job, report.Percent)
	}
	p.endJob(job, report.Failure)
	switch {
	case job.Task == v1alpha1.TaskPrepare:
		return p.prepared(ctx, report)
	case job.Task == v1alpha1.TaskFinish:
		return p.finished(ctx, report.Failure)
	case report.Failure != nil:
		return p.failRequest(ctx, job, report.Failure)
	case job.Task == v1alpha1.TaskVerify:
		return p.verified(ctx, job)
	case job.Task == v1alpha1.TaskPrune:
		p.state.PruneDue = false
	case job.Settings != p.settings && p.server.Spec.Backup != nil && p.server.Spec.Backup.Repository != nil:
		return nil // It may have opened the repository of an earlier spec.
	default:
		p.opened()
	}
	return p.catalogue(ctx, report.Points)
}

func (p *pass) opened() {
	p.state.Repository, p.state.OpenedAt = p.repository, new(status.Time(p.now))
	p.state.Latest, p.state.CurrentAt, p.state.VerifiedAt = nil, nil, nil
	p.clearFailure(v1alpha1.TaskVerify)
	p.clearFailure(v1alpha1.TaskPrune)
}

func (p *pass) takeBackupReport(ctx context.Context, job *v1alpha1.BackupJob, report *agentapi.JobReport) error {
	awaitsStop := p.state.Requested != nil && p.state.Requested.Name == job.Backup && p.state.Requested.EndedAt == nil
	switch {
	case report.Backup != nil:
		return p.backedUp(ctx, job, report)
	case !report.Done:
		return p.showCopying(ctx, job, report.Percent)
	case report.Skipped:
		p.state.CurrentAt = new(job.StartedAt)
		p.clearFailure(job.Task)
		return p.dropJob(ctx, job)
	case awaitsStop:
		// Only the top-up is lost.
		p.state.Requested.EndedAt = new(status.Time(p.now))
		p.endJob(job, nil)
		return nil
	}
	failure := report.Failure
	if failure == nil {
		failure = failed(agentapi.JobFailed, "The backup pod reported no backup.")
	}
	p.endJob(job, failure)
	// What it has left behind takes room, which may be why it failed.
	p.state.PruneDue = p.state.PruneDue || slices.Contains([]agentapi.FailureReason{agentapi.RepositoryFull, agentapi.Incomplete, agentapi.Interrupted}, failure.Reason)
	if failure.Reason == agentapi.RepositoryMissing {
		p.state.Repository = ""
	}
	return p.failBackup(ctx, job.Backup, failure)
}

// backedUp takes in a good backup, whose pod may go on to top it up.
func (p *pass) backedUp(ctx context.Context, job *v1alpha1.BackupJob, report *agentapi.JobReport) error {
	point := report.Backup
	if err := p.completeBackup(ctx, job.Backup, point); err != nil {
		return err
	}
	taken := takenBackup(job.Backup, point)
	if taken.Revision = job.Revision; job.Trigger != v1alpha1.BackupBeforeRestore {
		p.state.Latest, p.state.CurrentAt = taken, new(job.StartedAt)
	}
	p.state.PruneDue = true
	p.clearFailure(job.Task)
	request, _ := p.operationRequest()
	st := &p.server.Status
	calledOff := request != job.Request && !status.Committed(st) && st.Revisions.Current == job.Revision
	if precedesStop(job) {
		p.state.Requested = &v1alpha1.RequestedBackup{Request: job.Request, Name: job.Backup}
		if !report.Done && !calledOff {
			return nil
		}
		p.state.Requested.EndedAt = new(status.Time(p.now))
	}
	p.endJob(job, nil)
	p.events = append(p.events, status.Normal("BackupCompleted", describe(taken)))
	return nil
}

func takenBackup(name string, point *agentapi.Point) *v1alpha1.TakenBackup {
	return &v1alpha1.TakenBackup{Name: name, ID: point.ID, TakenAt: status.Time(point.TakenAt), PaperVersion: point.PaperVersion, Java: point.Java, Size: point.Size}
}

func (p *pass) verified(ctx context.Context, job *v1alpha1.BackupJob) error {
	p.state.VerifiedAt = new(status.Time(p.now))
	p.events = append(p.events, status.Normal("BackupVerified", "ServerBackup "+job.Backup+" has been restored into a throwaway pod, and Paper has started on it."))
	return p.editBackup(ctx, job.Backup, func(st *v1alpha1.ServerBackupStatus) { st.VerifiedAt = p.state.VerifiedAt })
}

// failRequest ends the ServerBackup for which a repository could not be opened.
func (p *pass) failRequest(ctx context.Context, job *v1alpha1.BackupJob, failure *agentapi.Failure) error {
	if job.Trigger != v1alpha1.BackupOnRequest {
		return nil
	}
	return p.failBackup(ctx, job.Backup, failure)
}

// dropJob ends a job that has come to nothing, which is no failure.
func (p *pass) dropJob(ctx context.Context, job *v1alpha1.BackupJob) error {
	if p.state.Job = nil; job.Task != v1alpha1.TaskBackup {
		return nil
	}
	return p.deleteBackup(ctx, job.Backup)
}

// endJob takes a nil failure for success.
func (p *pass) endJob(job *v1alpha1.BackupJob, failure *agentapi.Failure) {
	p.state.Job = nil
	entry := v1alpha1.BackupFailure{Task: job.Task, Attempts: 1, Request: job.Request, Settings: job.Settings}
	before := status.BackupFailure(p.state, job.Task).DeepCopy()
	if p.clearFailure(job.Task); failure == nil {
		return
	}
	if before != nil && before.Settings == job.Settings {
		entry.Attempts += before.Attempts
	}
	entry.Reason, entry.Message, entry.RetryAt = string(failure.Reason), failure.Message, status.Time(p.now.Add(retryAfter(job.Task, entry.Attempts)))
	p.state.Failures = append(p.state.Failures, entry)
	if !isRestoreTask(job.Task) && (before == nil || before.Reason != entry.Reason) {
		p.events = append(p.events, status.Warning("BackupFailed", describeFailure(&entry).Message))
	}
}

func (p *pass) clearFailure(task v1alpha1.BackupTask) {
	p.state.Failures = slices.DeleteFunc(p.state.Failures, func(failure v1alpha1.BackupFailure) bool { return failure.Task == task })
}
