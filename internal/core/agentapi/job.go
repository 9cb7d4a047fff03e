package agentapi

import (
	"encoding/json"
	"fmt"
	"time"

	"mc.k8s.lex.la/minecraft-operator/internal/core/prescan"
)

// The backup pod, in which the agent runs restic. It is always of the manager's own release.
const (
	// CommandJob does the Job in JobVariable, and serves RouteJob until it is stopped.
	CommandJob = "job"
	// CommandRehearse restores a backup onto an empty volume and readies it for a start, then exits. It fails as CommandInstall does.
	CommandRehearse = "rehearse"
	JobVariable     = "MC_JOB"
	// RouteJob serves a JobReport, once the job has news or JobWait has passed.
	RouteJob = "/v1/job"
	JobWait  = 2 * time.Second

	// RepositoryDir is the claim of a repository that has no address, and SourceDir a snapshot of a server's folder.
	RepositoryDir = "/repository"
	SourceDir     = "/source"
	// PasswdKey, in LendDir, names the user that the pod runs as, without which ssh does not start.
	PasswdKey = "passwd"

	// MaxPoints bounds the backups in a report.
	MaxPoints = 500
)

// Job is one piece of work. Exactly one of its orders is set.
type Job struct {
	// Host is namespace/server. With Claim, the UID of the server's claim, it says which backups are this world's.
	Host  string `json:"host"`
	Claim string `json:"claim"`
	Files Files  `json:"files"`

	Open    bool          `json:"open,omitempty"`
	Backup  *BackupOrder  `json:"backup,omitempty"`
	Prune   *PruneOrder   `json:"prune,omitempty"`
	Prepare *PrepareOrder `json:"prepare,omitempty"`
	Finish  *FinishOrder  `json:"finish,omitempty"`
}

// Files is how a server's folder is made up. Paths are relative to it.
type Files struct {
	// Exclude holds the spec's patterns.
	Exclude []string `json:"exclude,omitempty"`
	// Mounts are all that is mounted in it, and Volumes those of them that hold the server's own data.
	Mounts  []string `json:"mounts,omitempty"`
	Volumes []string `json:"volumes,omitempty"`
}

// BackupOrder asks for a backup.
type BackupOrder struct {
	// Job, Name and Trigger are stored with it.
	Job     string `json:"job"`
	Name    string `json:"name"`
	Trigger string `json:"trigger"`
	// Game is the address of the game's pod, or empty.
	Game string `json:"game,omitempty"`
	// IfPlayedSince, unless it is zero, skips the backup if nobody has.
	IfPlayedSince time.Time `json:"ifPlayedSince,omitzero"`
	// Broken takes the world as it is if the game does not save it.
	Broken bool `json:"broken,omitempty"`
	// TopUp waits for the game to stop, and then makes the backup again.
	TopUp bool `json:"topUp,omitempty"`
}

// PruneOrder says which backups stay.
type PruneOrder struct {
	Last    int32 `json:"last"`
	Daily   int32 `json:"daily"`
	Weekly  int32 `json:"weekly"`
	Monthly int32 `json:"monthly"`
	// Spare holds the ids, or their beginnings, of backups that stay in any case, and SpareNames their names.
	Spare      []string `json:"spare,omitempty"`
	SpareNames []string `json:"spareNames,omitempty"`
}

// PrepareOrder asks for a restore point to be copied beside the server's files.
type PrepareOrder struct {
	// Restore identifies the restore.
	Restore string `json:"restore"`
	// From is the backup. It is zero for the snapshot in SourceDir.
	From  Selector `json:"from,omitzero"`
	Paths []string `json:"paths,omitempty"`
	// Minecraft is the version of the server's present world.
	Minecraft string `json:"minecraft,omitempty"`
	// Fill says that the volume is a new one, which takes any backup.
	Fill bool `json:"fill,omitempty"`
}

// Selector picks a backup.
type Selector struct {
	// ID is the beginning of its id, or empty for the newest.
	ID string `json:"id,omitempty"`
	// Host is that of the operator's backups. Failing those, Other is the host or a tag of another program's.
	Host  string `json:"host,omitempty"`
	Other string `json:"other,omitempty"`
}

// FinishOrder asks for what a restore has left on the volume to be deleted.
type FinishOrder struct {
	// Apply is the restore whose files are put in place first, or empty.
	Apply string `json:"apply,omitempty"`
}

// JobReport is how a job stands.
type JobReport struct {
	Percent int32 `json:"percent,omitempty"`
	Done    bool  `json:"done,omitempty"`
	// Failure is why a job that is done has failed.
	Failure *Failure `json:"failure,omitempty"`

	// Backup is the good backup that has been made. Before Done, it awaits its top-up.
	Backup *Point `json:"backup,omitempty"`
	// Skipped says that nobody has played.
	Skipped bool `json:"skipped,omitempty"`
	// Points are the host's good backups, oldest first, after opening or pruning.
	Points []Point `json:"points,omitempty"`
	// Lock and Minecraft are those of a whole restore point that has been prepared.
	Lock      string `json:"lock,omitempty"`
	Minecraft string `json:"minecraft,omitempty"`
}

// Point is a good backup.
type Point struct {
	ID           string    `json:"id"`
	Name         string    `json:"name"`
	Claim        string    `json:"claim"`
	Trigger      string    `json:"trigger"`
	TakenAt      time.Time `json:"takenAt"`
	PaperVersion string    `json:"paper,omitempty"`
	Java         int32     `json:"java,omitempty"`
	Size         int64     `json:"size"`
	Quiet        bool      `json:"quiet,omitempty"`
}

// Reasons for which a job fails.
const (
	WrongPassword         FailureReason = "WrongPassword"
	AccessDenied          FailureReason = "AccessDenied"
	RepositoryMissing     FailureReason = "RepositoryMissing"
	RepositoryUnreachable FailureReason = "RepositoryUnreachable"
	RepositoryFull        FailureReason = "RepositoryFull"
	RepositoryLocked      FailureReason = "RepositoryLocked"
	// Incomplete is a backup that lacks some files, and Interrupted one during which the world did not keep still.
	Incomplete  FailureReason = "Incomplete"
	Interrupted FailureReason = "Interrupted"
	NotSaved    FailureReason = "NotSaved"
	// PointUnusable is a restore point that does not exist, or that cannot be restored as asked.
	PointUnusable FailureReason = "PointUnusable"
	NoRoom        FailureReason = "NoRoom"
	// JobFailed is anything else.
	JobFailed FailureReason = "Failed"
)

// CleanJobFailure is Clean for the failure of a job.
func CleanJobFailure(failure Failure) Failure {
	switch failure.Reason {
	case WrongPassword, AccessDenied, RepositoryMissing, RepositoryUnreachable, RepositoryFull, RepositoryLocked,
		Incomplete, Interrupted, NotSaved, PointUnusable, NoRoom, WorldMissing, WorldLocked, RestoreLost:
	default:
		failure.Reason = JobFailed
	}
	failure.Message = Text(failure.Message)
	return failure
}

// DecodeJobReport reads a JobReport, which quotes a repository that others may write to.
func DecodeJobReport(encoded []byte) (*JobReport, error) {
	var report JobReport
	err := prescan.JSON(encoded, prescan.JSONLimits{Records: 2 * MaxPoints})
	if err == nil {
		err = json.Unmarshal(encoded, &report)
	}
	if err != nil {
		return nil, fmt.Errorf("the backup pod's report is malformed: %s", Text(err.Error()))
	}
	if report.Failure != nil {
		*report.Failure = CleanJobFailure(*report.Failure)
	}
	if report.Backup != nil {
		report.Backup.clean()
	}
	for i := range report.Points {
		report.Points[i].clean()
	}
	report.Minecraft = Text(report.Minecraft)
	return &report, nil
}

func (p *Point) clean() {
	for _, text := range []*string{&p.ID, &p.Name, &p.Trigger, &p.PaperVersion} {
		*text = Text(*text)
	}
}
