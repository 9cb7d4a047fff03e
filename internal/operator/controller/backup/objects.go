package backup

import (
	"cmp"
	"context"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/status"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/workload"
	"mc.k8s.lex.la/minecraft-operator/internal/operator/kube"
)

const (
	noBackupSpec = "Server %s has no spec.backup: add `backup: {}`, or name a repository there."
	// keptFailures is how many of its own failed ServerBackups the operator leaves for people to read.
	keptFailures = 3
	// percentStep keeps progress from costing a write for each report.
	percentStep = 5
	// serverPatience is how long a backup or a restore waits for a server that was applied along with it.
	serverPatience = 5 * time.Second
)

// setPhase gives a ServerBackup or a ServerRestore its phase, and the conditions that go with it.
func (p *pass) setPhase(phase *v1alpha1.RunPhase, conditions *[]metav1.Condition, to v1alpha1.RunPhase, reason, message string) {
	ready, stalled := status.False(reason, message), status.Verdict{}
	switch to {
	case v1alpha1.RunCompleted, v1alpha1.RunExpired:
		ready = status.True(reason, message)
	case v1alpha1.RunFailed:
		stalled = status.True(reason, message)
	}
	*phase = to
	status.Set(conditions, v1alpha1.ConditionReady, ready, p.now)
	status.Set(conditions, v1alpha1.ConditionStalled, stalled, p.now)
	status.Stamp(*conditions, 1) // Neither spec can change.
}

func (p *pass) backupNamed(name string) *v1alpha1.ServerBackup {
	if i := slices.IndexFunc(p.backups, func(backup v1alpha1.ServerBackup) bool { return backup.Name == name }); i >= 0 {
		return &p.backups[i]
	}
	return nil
}

// editBackup does nothing to a ServerBackup that has been deleted.
func (p *pass) editBackup(ctx context.Context, name string, edit func(*v1alpha1.ServerBackupStatus)) (err error) {
	backup := p.backupNamed(name)
	if backup == nil {
		if backup, err = kube.Find[v1alpha1.ServerBackup](ctx, p.Kube.Live, p.key.Namespace, name); backup == nil || backup.Spec.ServerName != p.key.Name {
			return err
		}
	}
	before := backup.Status.DeepCopy()
	backup.Status.ObservedGeneration = backup.Generation
	if edit(&backup.Status); equality.Semantic.DeepEqual(before, &backup.Status) {
		return nil
	}
	return client.IgnoreNotFound(p.Kube.Status().Update(ctx, backup))
}

// announceBackup makes the job's ServerBackup if nobody else has, and notes on it what server it is of.
func (p *pass) announceBackup(ctx context.Context, job *v1alpha1.BackupJob) error {
	origin, err := workload.EncodeOrigin(p.server, p.claim)
	if err != nil {
		return err
	}
	if requested := p.backupNamed(job.Backup); requested != nil && job.Trigger == v1alpha1.BackupOnRequest {
		patch := client.MergeFrom(requested.DeepCopy())
		metav1.SetMetaDataAnnotation(&requested.ObjectMeta, workload.AnnotationOrigin, origin)
		err = client.IgnoreNotFound(p.Kube.Patch(ctx, requested, patch))
	} else if job.Trigger != v1alpha1.BackupOnRequest {
		backup := workload.ServerBackup(p.server, job.Backup, job.Trigger)
		backup.Annotations[workload.AnnotationOrigin] = origin
		err = client.IgnoreAlreadyExists(p.Kube.Create(ctx, backup))
	}
	if err != nil {
		return refusal(err)
	}
	return p.showCopying(ctx, job, 0)
}

func (p *pass) showCopying(ctx context.Context, job *v1alpha1.BackupJob, percent int32) error {
	return p.editBackup(ctx, job.Backup, func(st *v1alpha1.ServerBackupStatus) {
		st.Trigger, st.Percent = job.Trigger, percent/percentStep*percentStep
		p.setPhase(&st.Phase, &st.Conditions, v1alpha1.RunRunning, "Copying", "Copying the server's files, with pod "+workload.BackupPodName(p.key.Name)+".")
	})
}

func (p *pass) completeBackup(ctx context.Context, name string, point *agentapi.Point) error {
	const mebibyte = 1 << 20
	message := "The repository holds the saved world."
	if !point.Quiet {
		message = "The game could not be told to save, so the repository holds the world as after a power cut."
	}
	return p.editBackup(ctx, name, func(st *v1alpha1.ServerBackupStatus) {
		st.ID, st.Trigger, st.PaperVersion, st.Quiet, st.Percent = point.ID, v1alpha1.BackupTrigger(point.Trigger), point.PaperVersion, point.Quiet, 0
		st.TakenAt, st.Size = new(status.Time(point.TakenAt)), resource.NewQuantity((point.Size+mebibyte-1)/mebibyte*mebibyte, resource.BinarySI)
		p.setPhase(&st.Phase, &st.Conditions, v1alpha1.RunCompleted, string(v1alpha1.RunCompleted), message)
	})
}

func (p *pass) failBackup(ctx context.Context, name string, failure *agentapi.Failure) error {
	err := p.editBackup(ctx, name, func(st *v1alpha1.ServerBackupStatus) {
		if st.Percent = 0; !st.Phase.Ended() {
			p.setPhase(&st.Phase, &st.Conditions, v1alpha1.RunFailed, string(failure.Reason), failure.Message)
		}
	})
	kept := 0
	for _, backup := range slices.Backward(p.backups) {
		if backup.Status.Phase == v1alpha1.RunFailed && workload.MadeFor(&backup, p.key.Name) {
			if kept++; kept > keptFailures {
				err = cmp.Or(err, kube.DeleteExactly(ctx, p.Kube, &backup))
			}
		}
	}
	return err
}

func (p *pass) deleteBackup(ctx context.Context, name string) error {
	return client.IgnoreNotFound(p.Kube.Delete(ctx, &v1alpha1.ServerBackup{ObjectMeta: metav1.ObjectMeta{Namespace: p.key.Namespace, Name: name}}))
}

// refuseRequests ends the ServerBackups that cannot be made, so that none happens later, unasked.
func (p *pass) refuseRequests(ctx context.Context) error {
	var failure *agentapi.Failure
	switch {
	case p.server.Spec.Backup == nil:
		failure = failed(reasonCannotRun, noBackupSpec, p.key.Name)
	case p.server.Spec.Paused:
		failure = failed(status.ReasonPaused, "The server is paused: set paused: false, and ask again.")
	default:
		return nil
	}
	for i := range p.backups {
		if backup := p.backups[i]; p.isWaiting(backup) && p.hasWaited(&backup) {
			if err := p.failBackup(ctx, backup.Name, failure); err != nil {
				return err
			}
		}
	}
	return nil
}

// hasWaited is false while a server, or an edit of it, that was applied along with an object may still be on its way.
func (p *pass) hasWaited(object client.Object) bool {
	until := object.GetCreationTimestamp().Add(serverPatience)
	p.wakeBy(until)
	return !p.now.Before(until)
}

// describeWaiting tells the requests that have yet to start why.
func (p *pass) describeWaiting(ctx context.Context) error {
	for i := range p.backups {
		if backup := p.backups[i]; p.isWaiting(backup) {
			err := p.editBackup(ctx, backup.Name, func(st *v1alpha1.ServerBackupStatus) {
				p.setPhase(&st.Phase, &st.Conditions, v1alpha1.RunPending, "Waiting",
					"The backup is made once the server has a world and a valid spec, is neither starting, stopping nor updating, and has no other backup or restore under way.")
			})
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// abandon ends what has been asked of a server that is not there. Its backups stay.
func (p *pass) abandon(ctx context.Context) (err error) {
	failure := failed("ServerMissing", "There is no server %s in this namespace, or it was deleted meanwhile.", p.key.Name)
	for i := range p.backups {
		if backup := &p.backups[i]; !backup.Status.Phase.Ended() && p.hasWaited(backup) {
			err = cmp.Or(err, p.failBackup(ctx, backup.Name, failure))
		}
	}
	for i := range p.restores {
		if restore := &p.restores[i]; !restore.Status.Phase.Ended() && p.hasWaited(restore) {
			err = cmp.Or(err, p.failRestore(ctx, restore, failure))
		}
	}
	return err
}
