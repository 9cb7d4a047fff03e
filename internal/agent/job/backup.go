package job

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"path"
	"slices"
	"time"

	"mc.k8s.lex.la/minecraft-operator/internal/agent/restic"
	"mc.k8s.lex.la/minecraft-operator/internal/agent/restore"
	"mc.k8s.lex.la/minecraft-operator/internal/agent/saving"
	"mc.k8s.lex.la/minecraft-operator/internal/agent/volume"
	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
	"mc.k8s.lex.la/minecraft-operator/internal/core/exclude"
)

const (
	// copyTries is for plugins that delete a file just as restic gets to it.
	copyTries = 3
	// stopPatience is how long a backup waits for the stop that it is to be topped up after.
	stopPatience = time.Hour
	stopPoll     = 25 * time.Millisecond
	// topUpLimit bounds the downtime that a top-up adds, and briefLock how long a still server waits for another's prune.
	topUpLimit = 5 * time.Minute
	briefLock  = 20 * time.Second
)

// derived are the folders that Paper fills again without the network.
var derived = []string{"versions", "plugins/.paper-remapped"}

func (r *Run) backUp(ctx context.Context) error {
	// A stopped server may be in the middle of a restore, which no backup should hold.
	if err := restore.Apply(r.Volume, ""); err != nil {
		return err
	}
	world, err := r.findWorld()
	if err != nil {
		return err
	}
	if since := r.Backup.IfPlayedSince; !since.IsZero() && !r.playedSince(ctx, world, since) {
		r.tell(func(report *agentapi.JobReport) { report.Skipped = true })
		return nil
	}
	if err := r.Restic.OpenToWrite(ctx); err != nil {
		return err
	}
	// This copy takes the time, while the game goes on saving. The one that counts reads only what has changed since.
	if _, err := r.copy(ctx, r.Restic, r.progress); err != nil && !restic.IsIncomplete(err) {
		return err
	}
	taken, err := r.copyStill(ctx, world)
	if err != nil {
		return err
	}
	logFrom := r.Volume.Disk(nil).LogSize
	point, err := r.confirm(ctx, r.Restic, taken)
	if err != nil {
		return err
	}
	if r.Backup.TopUp && taken.running {
		if newer, err := r.topUp(ctx, world, point, logFrom); err != nil {
			slog.Warn("The backup is not topped up, and stands as it was before the stop", "error", err)
		} else {
			point = newer
		}
	}
	// Both in one report, since a backup without Done awaits a stop.
	r.tell(func(report *agentapi.JobReport) { report.Backup, report.Done = point, true })
	return nil
}

// findWorld returns the world's folder.
func (r *Run) findWorld() (string, error) {
	layout, err := r.Volume.Layout(agentapi.Location{})
	if err != nil && r.Backup.Trigger != triggerRestore {
		return "", err
	}
	for _, needed := range []string{path.Join(layout.World, "level.dat"), volume.InstalledLock} {
		if exclude.Matches(r.Files.Exclude, needed) {
			return "", &agentapi.Failure{Reason: agentapi.Incomplete, Message: fmt.Sprintf("backup.exclude leaves out %.200q, without which no backup can be restored: narrow its patterns.", needed)}
		}
	}
	return layout.World, nil
}

// checkWorld keeps backups without a world from pushing out the good ones. What a restore replaces is kept whatever it is.
func (r *Run) checkWorld(world string) error {
	minecraft, err := r.Volume.WorldVersion(world)
	if minecraft != "" || r.Backup.Trigger == triggerRestore {
		return nil
	}
	cause := cmp.Or(err, errors.New("there is no level.dat"))
	return &agentapi.Failure{Reason: agentapi.WorldMissing, Message: "The volume has no world to back up (" + agentapi.Text(cause.Error()) + "): restore one."}
}

// playedSince errs on the side of a backup. The game writes a player's file when they leave, and with each save.
func (r *Run) playedSince(ctx context.Context, world string, since time.Time) bool {
	for _, folder := range []string{"playerdata", "players/data"} {
		dir := path.Join(world, folder)
		entries, err := r.Volume.Entries(dir)
		if err != nil || slices.ContainsFunc(entries, func(entry fs.DirEntry) bool {
			info, err := r.Volume.Lstat(path.Join(dir, entry.Name()))
			return err != nil || info.ModTime().After(since)
		}) {
			return true
		}
	}
	return r.Backup.Game != "" && r.Game.HasPlayers(ctx)
}

// copied is a snapshot that has all files, and is not yet marked as good.
type copied struct {
	restic.Snapshot
	// running is true if a game had the world open, and unsaved if none saved it first.
	running, unsaved bool
}

// copyStill copies the server while nothing writes to its world, as far as that can be had.
func (r *Run) copyStill(ctx context.Context, world string) (taken copied, err error) {
	release := saving.HoldStart(r.Volume)
	defer release()
	unlock, err := r.Volume.LockWorld(world)
	if err == nil {
		defer unlock()
		ctx, cancel := context.WithTimeout(ctx, agentapi.BackupLimit)
		defer cancel()
		taken.unsaved = r.Backup.Broken // It has crashed.
		taken.Snapshot, err = r.copyWhole(ctx, world)
		return taken, err
	} else if !errors.Is(err, volume.ErrWorldLocked) {
		return taken, err
	}
	release()
	taken.running, err = true, fmt.Errorf("%w: it was started during the backup", saving.ErrNotSaved)
	if r.Backup.Game != "" {
		err = r.Game.WhileStill(ctx, func(ctx context.Context) (err error) {
			taken.Snapshot, err = r.copyWhole(ctx, world)
			return err
		})
	}
	if errors.Is(err, saving.ErrNoConsole) || errors.Is(err, saving.ErrNotSaved) && r.Backup.Broken {
		taken.unsaved = true
		taken.Snapshot, err = r.copyWhole(ctx, world)
	}
	return taken, err
}

// topUp waits for the game to let go of the world, and copies it again before the next one can start.
// LogFrom is the size of its log at the first copy.
func (r *Run) topUp(ctx context.Context, world string, first *agentapi.Point, logFrom int64) (*agentapi.Point, error) {
	release := saving.HoldStart(r.Volume)
	defer release()
	r.tell(func(report *agentapi.JobReport) { report.Backup = first })
	unlock, err := r.awaitStop(ctx, world)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, topUpLimit)
	defer cancel()
	var snapshot restic.Snapshot
	if r.Volume.StoppedCleanly(logFrom) {
		snapshot, err = r.copyWhole(ctx, world)
	} else {
		err = errors.New("the game ended without saving")
	}
	unlock()
	release()
	if err != nil {
		return nil, err
	}
	// The volume is still mounted here, which keeps the server from another node.
	return r.confirm(ctx, r.Restic.WaitingFor(3*briefLock), copied{Snapshot: snapshot})
}

func (r *Run) awaitStop(ctx context.Context, world string) (unlock func(), err error) {
	ctx, cancel := context.WithTimeout(ctx, stopPatience)
	defer cancel()
	for ; ctx.Err() == nil; time.Sleep(stopPoll) {
		if unlock, err = r.Volume.LockWorld(world); !errors.Is(err, volume.ErrWorldLocked) {
			return unlock, err
		}
	}
	return nil, ctx.Err()
}

func (r *Run) copyWhole(ctx context.Context, world string) (snapshot restic.Snapshot, err error) {
	if err := r.checkWorld(world); err != nil {
		return snapshot, err
	}
	for range copyTries {
		if snapshot, err = r.copy(ctx, r.Restic.WaitingFor(briefLock), nil); !restic.IsIncomplete(err) {
			break
		}
	}
	return snapshot, err
}

func (r *Run) copy(ctx context.Context, client *restic.Client, progress func(float64)) (restic.Snapshot, error) {
	tags := []string{tagIncomplete, tagClaim + r.Claim, tagJob + r.Backup.Job, tagName + r.Backup.Name, tagTrigger + r.Backup.Trigger}
	if installed, _ := r.Volume.ReadLock(volume.InstalledLock); installed != nil {
		tags = append(tags, tagPaper+installed.PaperVersion(), fmt.Sprint(tagJava, installed.Java))
	}
	top := restic.Literal(r.DataDir) + "/"
	// Mojang's jar is all that a start needs of Paper's cache.
	patterns := []string{top + volume.CacheDir + "/*", "!" + top + volume.CacheDir + "/mojang_*.jar"}
	for _, name := range slices.Concat(volume.Local(r.Files.Volumes), derived) {
		patterns = append(patterns, top+restic.Literal(name))
	}
	for _, pattern := range r.Files.Exclude {
		patterns = append(patterns, top+exclude.Glob(pattern))
	}
	return client.Backup(ctx, r.DataDir, r.Host, tags, patterns, progress)
}

// confirm marks a snapshot as good. Whatever dies before this leaves one that nothing restores, and that the next prune removes.
func (r *Run) confirm(ctx context.Context, client *restic.Client, taken copied) (*agentapi.Point, error) {
	tags := append([]string{tagGood}, slices.DeleteFunc(slices.Clone(taken.Tags), func(tag string) bool { return tag == tagIncomplete })...)
	if taken.unsaved {
		tags = append(tags, tagUnsaved)
	}
	snapshot, err := client.Retag(ctx, taken.Snapshot, tags)
	return new(pointOf(&snapshot)), err
}
