package view

import (
	"cmp"
	"fmt"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
)

// Backups is what there is to know of a server's backups.
type Backups struct {
	// Repository is empty for the one on a claim.
	Repository   string                  `json:"repository,omitempty"`
	Cron         string                  `json:"cron"`
	BeforeUpdate v1alpha1.SnapshotPolicy `json:"beforeUpdate"`
	Latest       *v1alpha1.TakenBackup   `json:"latest,omitempty"`
	VerifiedAt   *metav1.Time            `json:"verifiedAt,omitempty"`
	// Task is what the backup pod is doing.
	Task v1alpha1.BackupTask `json:"task,omitempty"`
	// Problem is why the last one failed, or has not been made.
	Problem *Reason `json:"problem,omitempty"`
}

func viewBackups(object *v1alpha1.PaperMCServer) *Backups {
	spec := object.Spec.Backup
	if spec == nil {
		return nil
	}
	state := cmp.Or(object.Status.Backup, &v1alpha1.BackupStatus{})
	view := &Backups{
		Cron: spec.Cron, BeforeUpdate: spec.BeforeUpdate, Latest: state.Latest, VerifiedAt: state.VerifiedAt,
		Problem: reasonIf(object.Status.Conditions, v1alpha1.ConditionBackupReady, metav1.ConditionFalse),
	}
	if spec.Repository != nil {
		view.Repository = spec.Repository.URL
	}
	if state.Job != nil {
		view.Task = state.Job.Task
	}
	return view
}

var backupTasks = map[v1alpha1.BackupTask]string{
	v1alpha1.TaskOpen:    "; opening the repository",
	v1alpha1.TaskBackup:  "; one is being made",
	v1alpha1.TaskPrune:   "; removing old ones",
	v1alpha1.TaskVerify:  "; verifying the newest",
	v1alpha1.TaskPrepare: "; preparing a restore",
	v1alpha1.TaskFinish:  "; finishing a restore",
}

// Facts words backups, which may be nil, for people.
func (b *Backups) Facts(now time.Time) []Fact {
	if b == nil {
		return nil
	}
	policy := fmt.Sprintf("to %s, at %q", cmp.Or(b.Repository, "a claim of their own"), b.Cron)
	switch b.BeforeUpdate {
	case v1alpha1.SnapshotAlways:
		policy += " and before every update"
	case v1alpha1.SnapshotMinecraft:
		policy += " and before a Minecraft upgrade"
	case v1alpha1.SnapshotNever:
	}
	last := "none yet"
	if b.Latest != nil {
		last = fmt.Sprintf("%s, %s", Relative(b.Latest.TakenAt.Time, now), b.Latest.Name)
	}
	facts := []Fact{{Label: "Backups", Text: policy + backupTasks[b.Task]}, {Label: "Last backup", Text: last}}
	if b.VerifiedAt != nil {
		facts = append(facts, Fact{Label: "Last verified", Text: Relative(b.VerifiedAt.Time, now)})
	}
	return facts
}
