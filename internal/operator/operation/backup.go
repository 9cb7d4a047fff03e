package operation

import (
	"time"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/status"
)

// backupLasts is for how long a backup that will not be topped up can stand for the server at its stop.
const backupLasts = time.Minute

// wantsBackup is true of a restore whatever the policy: it keeps what it replaces.
func (r *run) wantsBackup() bool {
	spec, target := r.Server.Spec.Backup, r.target()
	return spec != nil && target != nil && (r.restoring() || r.wantsPoint(spec.BeforeUpdate, target, r.op.scheduled))
}

// backupsAllow keeps an update from spoiling a backup, or from changing a server that is about to be restored.
func backupsAllow(r *run) bool {
	if r.op.scheduled && (status.Backups(r.Status).Restore != nil || r.backupRuns() && !r.wantsBackup()) {
		r.progress().BackupRequest = "" // Its pod must not wait for a stop that will not come.
		return r.hold(wait{reason: v1alpha1.WaitBackupInProgress})
	}
	return true
}

func (r *run) backupRuns() bool {
	job := status.Backups(r.Status).Job
	return job != nil && job.Task == v1alpha1.TaskBackup
}

// backedUp holds an operation until the backup that it has asked for is good. The backup controller sees the request in the status.
func backedUp(r *run) bool {
	progress, own := r.progress(), r.ownBackup()
	switch failure := status.RequestFailure(status.Backups(r.Status), progress.BackupRequest); {
	case !r.wantsBackup() || own != nil && own.EndedAt != nil && r.Now.Sub(own.EndedAt.Time) > backupLasts:
		progress.BackupRequest = ""
	case progress.BackupRequest == "" || own != nil:
	case failure != nil:
		return r.hold(wait{reason: v1alpha1.WaitBackupFailed, detail: failure.Message})
	default:
		return r.hold(wait{reason: v1alpha1.WaitBackupInProgress})
	}
	return true
}

// askForBackup comes last, so that the backup is fresh and none is made in vain. It reports whether one was still needed.
func (r *run) askForBackup() bool {
	if !r.wantsBackup() || r.progress().BackupRequest != "" {
		return false
	}
	// No two requests of a server are made at one version of it.
	r.progress().BackupRequest = "operation-" + r.Server.ResourceVersion
	r.say(wait{reason: v1alpha1.WaitBackupInProgress})
	return true
}

// ownBackup is the good backup that this operation has asked for, or nil.
func (r *run) ownBackup() *v1alpha1.RequestedBackup {
	if made := status.Backups(r.Status).Requested; made != nil && made.Request == r.progress().BackupRequest {
		return made
	}
	return nil
}
