package job

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"mc.k8s.lex.la/minecraft-operator/internal/agent/restic"
	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
)

// The tags of a snapshot are all that the repository says of a backup, so later releases must go on reading them.
const (
	// A snapshot is saved as incomplete, and becomes good only once it is known to be whole.
	tagGood       = "minecraft-operator"
	tagIncomplete = "minecraft-operator-incomplete"
	tagUnsaved    = "unsaved"

	// These begin a tag that has a value.
	tagClaim   = "claim="
	tagJob     = "job="
	tagName    = "name="
	tagTrigger = "trigger="
	tagPaper   = "paper="
	tagJava    = "java="

	// triggerRestore marks what a restore has replaced.
	triggerRestore = "Restore"
)

func value(snapshot *restic.Snapshot, prefix string) string {
	for _, tag := range snapshot.Tags {
		if text, found := strings.CutPrefix(tag, prefix); found {
			return text
		}
	}
	return ""
}

func isGood(snapshot *restic.Snapshot) bool { return slices.Contains(snapshot.Tags, tagGood) }

func isForeign(snapshot *restic.Snapshot) bool {
	return !isGood(snapshot) && !slices.Contains(snapshot.Tags, tagIncomplete)
}

func pointOf(snapshot *restic.Snapshot) agentapi.Point {
	java, _ := strconv.ParseInt(value(snapshot, tagJava), 10, 16)
	return agentapi.Point{
		ID: snapshot.ID, Name: value(snapshot, tagName), Claim: value(snapshot, tagClaim), Trigger: value(snapshot, tagTrigger), TakenAt: snapshot.Time,
		PaperVersion: value(snapshot, tagPaper), Java: int32(java), Size: snapshot.Summary.Size, Quiet: !slices.Contains(snapshot.Tags, tagUnsaved),
	}
}

// sift parts the backups among a host's snapshots from those that are incomplete or have been topped up. Both are oldest first.
func sift(snapshots []restic.Snapshot) (backups, leftovers []restic.Snapshot) {
	last := map[string]string{}
	for i := range snapshots {
		if isGood(&snapshots[i]) {
			last[value(&snapshots[i], tagJob)] = snapshots[i].ID
		}
	}
	for _, snapshot := range snapshots {
		if last[value(&snapshot, tagJob)] == snapshot.ID {
			backups = append(backups, snapshot)
		} else if !isForeign(&snapshot) {
			leftovers = append(leftovers, snapshot)
		}
	}
	return backups, leftovers
}

// choose picks from snapshots that are oldest first. The newest backup is never the state that a restore has replaced.
func choose(snapshots []restic.Snapshot, wanted agentapi.Selector) (restic.Snapshot, error) {
	rules := []func(*restic.Snapshot) bool{
		func(s *restic.Snapshot) bool {
			return isGood(s) && s.Host == wanted.Host && value(s, tagTrigger) != triggerRestore
		},
		func(s *restic.Snapshot) bool {
			return isForeign(s) && wanted.Other != "" && (s.Host == wanted.Other || slices.Contains(s.Tags, wanted.Other))
		},
	}
	missing := "of " + wanted.Host
	if wanted.ID != "" {
		missing = "with the id " + wanted.ID
		rules = []func(*restic.Snapshot) bool{func(s *restic.Snapshot) bool {
			return strings.HasPrefix(s.ID, wanted.ID) && (isGood(s) || isForeign(s))
		}}
	}
	for _, fits := range rules {
		for _, snapshot := range slices.Backward(snapshots) {
			if !fits(&snapshot) {
				continue
			}
			if len(snapshot.Paths) != 1 {
				return snapshot, unusable("The backup %.8s holds %d folders, so it is not clear which is the server's: restore it with restic onto a claim, and name that in storage.existingClaim.",
					snapshot.ID, len(snapshot.Paths))
			}
			return snapshot, nil
		}
	}
	return restic.Snapshot{}, unusable("The repository has no good backup %s. %s", missing, offer(snapshots))
}

// offer lists the values of fromBackup.server that would find something.
func offer(snapshots []restic.Snapshot) string {
	const most = 8
	var names []string
	for _, snapshot := range slices.Backward(snapshots) {
		name := snapshot.Host
		if isForeign(&snapshot) && len(snapshot.Tags) > 0 {
			name = snapshot.Tags[len(snapshot.Tags)-1]
		}
		if name = fmt.Sprintf("%.64q", name); (isGood(&snapshot) || isForeign(&snapshot)) && len(names) < most && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	if len(names) == 0 {
		return "It is empty: check backup.repository.url."
	}
	return "It has backups of " + strings.Join(names, ", ") + "."
}

func unusable(format string, args ...any) error {
	return &agentapi.Failure{Reason: agentapi.PointUnusable, Message: fmt.Sprintf(format, args...)}
}
