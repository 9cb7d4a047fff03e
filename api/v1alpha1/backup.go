package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

// ConditionBackupReady is present on a server with spec.backup. It is false if a backup has failed or is
// overdue, or if one has failed its verification, and unknown until the first has been made.
const ConditionBackupReady = "BackupReady"

// Backup says where and when a server is backed up.
type Backup struct {
	// Repository is a restic repository. By default it is on a second claim, `<server>-backups`, with a generated
	// password in the Secret of that name. Both outlive the server.
	// +optional
	Repository *BackupRepository `json:"repository,omitempty"`

	// Cron is when a backup is made, in updateSchedule.timeZone. It is skipped if nobody has played since the last.
	// +kubebuilder:default="0 3 * * *"
	// +kubebuilder:validation:MaxLength=128
	// +optional
	Cron string `json:"cron,omitempty"`

	// BeforeUpdate is `never`, `minecraft` (before the world moves to a newer Minecraft) or `always`.
	// If the backup fails, the update waits.
	// +kubebuilder:default=always
	// +optional
	BeforeUpdate SnapshotPolicy `json:"beforeUpdate,omitempty"`

	// Keep says which backups stay in the repository.
	// +kubebuilder:default={}
	// +optional
	Keep BackupRetention `json:"keep,omitzero"`

	// Exclude lists what is left out, besides caches and logs. A name such as `*.tmp` matches in every folder, and a
	// path such as `bluemap/web` starts at the server's folder. A restore leaves these files as they are.
	// +kubebuilder:validation:MaxItems=64
	// +kubebuilder:validation:items:MaxLength=256
	// +listType=atomic
	// +optional
	Exclude []string `json:"exclude,omitempty"`

	// VerifyEvery is how often the newest backup is restored into a throwaway pod and booted. `0s` is never.
	// +kubebuilder:default="7d"
	// +optional
	VerifyEvery Duration `json:"verifyEvery,omitempty"`
}

// BackupRepository is a restic repository outside the cluster's volumes.
type BackupRepository struct {
	// URL starts with `s3:`, `b2:`, `sftp:` or `rest:`, as restic takes it. It holds no password.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=1024
	URL string `json:"url"`

	// SecretName names a Secret whose keys are restic's environment, with RESTIC_PASSWORD among them.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=253
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$`
	SecretName string `json:"secretName"`
}

// BackupRetention says which backups are kept. One that any rule keeps, stays.
type BackupRetention struct {
	// Last keeps so many of the newest.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=100
	// +kubebuilder:default=3
	// +optional
	Last int32 `json:"last,omitempty"`

	// Daily keeps the last of each of so many days that have one.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=100
	// +kubebuilder:default=7
	// +optional
	Daily *int32 `json:"daily,omitempty"`

	// Weekly does the same for weeks.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=100
	// +kubebuilder:default=4
	// +optional
	Weekly *int32 `json:"weekly,omitempty"`

	// Monthly does the same for months.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=100
	// +kubebuilder:default=6
	// +optional
	Monthly *int32 `json:"monthly,omitempty"`
}

// BackupSource picks a backup in a server's backup.repository.
type BackupSource struct {
	// Server is whose backup it is: a server of this namespace, or `namespace/name`. For a repository of itzg's
	// mc-backup it is the backup's host or one of its tags, such as `mc_backups`. By default it is this server's name.
	// +kubebuilder:validation:MaxLength=253
	// +kubebuilder:validation:Pattern=`^[A-Za-z0-9_][-A-Za-z0-9_.]*(/[a-z][-a-z0-9]*)?$`
	// +optional
	Server string `json:"server,omitempty"`

	// ID is `latest`, or at least 8 digits of a restic snapshot's id.
	// +kubebuilder:default=latest
	// +kubebuilder:validation:Pattern=`^(latest|[0-9a-f]{8,64})$`
	// +optional
	ID string `json:"id,omitempty"`
}

// LatestBackup is the id that stands for the newest backup.
const LatestBackup = "latest"

// BackupStatus is the state of a server's backups and restores. It is all that a restarted operator needs to carry on.
type BackupStatus struct {
	// Latest is the last good backup.
	// +optional
	Latest *TakenBackup `json:"latest,omitempty"`

	// CurrentAt is when the schedule was last met: by a backup, or by finding that nobody had played since the last.
	// +optional
	CurrentAt *metav1.Time `json:"currentAt,omitempty"`

	// VerifiedAt is when a backup was last restored and booted.
	// +optional
	VerifiedAt *metav1.Time `json:"verifiedAt,omitempty"`

	// Repository identifies the repository that has been opened, and OpenedAt says when.
	// +optional
	Repository string `json:"repository,omitempty"`

	// OpenedAt is when that repository was first opened.
	// +optional
	OpenedAt *metav1.Time `json:"openedAt,omitempty"`

	// PruneDue is true from a backup until the repository has been pruned.
	// +optional
	PruneDue bool `json:"pruneDue,omitempty"`

	// Job is the work that the server's backup pod is doing.
	// +optional
	Job *BackupJob `json:"job,omitempty"`

	// Failures has the last failure of each task that has not succeeded since.
	// +listType=atomic
	// +optional
	Failures []BackupFailure `json:"failures,omitempty"`

	// Requested is the last backup that was made for an update or a restore.
	// +optional
	Requested *RequestedBackup `json:"requested,omitempty"`

	// Restore is the restore that is under way.
	// +optional
	Restore *RestoreProgress `json:"restore,omitempty"`
}

// TakenBackup describes a good backup.
type TakenBackup struct {
	// Name of the ServerBackup.
	Name string `json:"name"`

	// ID is that of restic's snapshot.
	ID string `json:"id"`

	// TakenAt is the moment of the world that it holds.
	TakenAt metav1.Time `json:"takenAt"`

	// PaperVersion is the build that ran on the world.
	// +optional
	PaperVersion string `json:"paperVersion,omitempty"`

	// Java is the Java version that it ran on.
	// +optional
	Java int32 `json:"java,omitempty"`

	// Size is that of its files, in bytes.
	// +optional
	Size int64 `json:"size,omitempty"`

	// Revision is the server's at the time. It is empty for a backup that was found in the repository.
	// +optional
	Revision string `json:"revision,omitempty"`
}

// BackupTask is a kind of work of the backup pod.
type BackupTask string

// Tasks.
const (
	// TaskOpen reads what the repository holds, and creates it if there is none.
	TaskOpen   BackupTask = "Open"
	TaskBackup BackupTask = "Backup"
	TaskPrune  BackupTask = "Prune"
	TaskVerify BackupTask = "Verify"
	// TaskPrepare copies a restore point onto the volume, beside the server's files.
	TaskPrepare BackupTask = "Prepare"
	// TaskFinish puts that copy in place, if that is decided and still to do, and deletes what is left over.
	TaskFinish BackupTask = "Finish"
)

// BackupJob is one run of the backup pod.
type BackupJob struct {
	// ID tells it from every other.
	ID string `json:"id"`

	// Task is Open, Backup, Prune, Verify, Prepare or Finish.
	Task BackupTask `json:"task"`

	// StartedAt is when its pod was made or, until then, when it was decided on.
	StartedAt metav1.Time `json:"startedAt"`

	// Request identifies the update, restore or ServerBackup that waits for it. It is empty for scheduled work.
	// +optional
	Request string `json:"request,omitempty"`

	// Trigger is why that backup is wanted.
	// +optional
	Trigger BackupTrigger `json:"trigger,omitempty"`

	// Backup names the ServerBackup that it makes or verifies.
	// +optional
	Backup string `json:"backup,omitempty"`

	// Revision is the server's as it began.
	// +optional
	Revision string `json:"revision,omitempty"`

	// Settings identifies the spec and the Secret as it began.
	// +optional
	Settings string `json:"settings,omitempty"`

	// PodUID is its pod, once that has been made.
	// +optional
	PodUID types.UID `json:"podUID,omitempty"`
}

// BackupFailure is why a task last failed.
type BackupFailure struct {
	// Task is the one that failed.
	Task BackupTask `json:"task"`

	// Reason is the kind of cause, such as WrongPassword or RepositoryFull.
	Reason string `json:"reason"`

	// Message names the cause and the remedy.
	Message string `json:"message"`

	// RetryAt is when the task may be tried again.
	RetryAt metav1.Time `json:"retryAt"`

	// Attempts counts the failures in a row.
	Attempts int32 `json:"attempts"`

	// Request is the job's. Another request is tried at once.
	// +optional
	Request string `json:"request,omitempty"`

	// Settings is the job's. An edit of the spec or the Secret is tried at once.
	// +optional
	Settings string `json:"settings,omitempty"`
}

// RequestedBackup is a good backup that an operation has waited for.
type RequestedBackup struct {
	// Request is the operation's backupRequest.
	Request string `json:"request"`

	// Name of the ServerBackup.
	Name string `json:"name"`

	// EndedAt is unset while its pod waits for the game to stop, in order to top it up.
	// +optional
	EndedAt *metav1.Time `json:"endedAt,omitempty"`
}

// RestoreProgress is the state of a restore, or of filling a new claim.
type RestoreProgress struct {
	// ID is the UID of the ServerRestore, or of the claim that is being filled.
	ID string `json:"id"`

	// Name of the ServerRestore. It is empty for storage.fromBackup.
	// +optional
	Name string `json:"name,omitempty"`

	// Digest stands for the ServerRestore's name and spec. The claim remembers it, so that the restore does not run again.
	// +optional
	Digest string `json:"digest,omitempty"`

	// StartedAt is when it began.
	StartedAt metav1.Time `json:"startedAt"`

	// Step is Preparing, Replacing or Finishing.
	Step RestoreStep `json:"step"`

	// WorldVersion is the Minecraft version of the prepared world. It is empty if only some paths are restored.
	// +optional
	WorldVersion string `json:"worldVersion,omitempty"`

	// Apply is true once it is settled that the prepared files take the place of the server's.
	// +optional
	Apply bool `json:"apply,omitempty"`
}

// RestoreStep is one step of a restore.
type RestoreStep string

// Steps, in order. Until the server is stopped in Replacing, none of its files has changed.
const (
	RestorePreparing RestoreStep = "Preparing"
	RestoreReplacing RestoreStep = "Replacing"
	RestoreFinishing RestoreStep = "Finishing"
)

// RestorePoint names a backup or a snapshot.
type RestorePoint struct {
	// Kind is ServerBackup or VolumeSnapshot.
	Kind string `json:"kind"`

	// Name of that object.
	Name string `json:"name"`
}

// Kinds of restore point.
const (
	KindServerBackup   = "ServerBackup"
	KindVolumeSnapshot = "VolumeSnapshot"
)

// LastRestore is the last restore for which the server was stopped.
type LastRestore struct {
	// ID is the UID of the ServerRestore.
	ID string `json:"id"`

	// At is when it passed the point of no return.
	At metav1.Time `json:"at"`

	// ReplacedStateIn is the restore point that holds what it replaced.
	// +optional
	ReplacedStateIn *RestorePoint `json:"replacedStateIn,omitempty"`

	// Failure says why the server did not come back from it.
	// +optional
	Failure string `json:"failure,omitempty"`

	// SetAside are the Paper builds and plugin releases that restores have undone. The server moves to them only on request.
	// +listType=atomic
	// +optional
	SetAside []ReleaseID `json:"setAside,omitempty"`

	// KeepsMinecraft is the version that the server has gone back to from a newer one. It goes above that only on request.
	// +optional
	KeepsMinecraft string `json:"keepsMinecraft,omitempty"`
}
