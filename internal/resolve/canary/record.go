// Package canary keeps a canary's record of what it has run, and reads from those records what its
// followers may take. It is pure, and works from statuses alone.
package canary

import (
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/core/lock"
)

// How many replaced releases of Paper and of each plugin a record keeps. They are counted apart so that a
// run of short-lived releases cannot push out the one that a follower's next window needs.
const keptProved, keptUnproved = 2, 3

// Health is how a canary is doing on its current lock.
type Health struct {
	// Up is true while it answers pings with its update verified, and UpSince is since when.
	Up      bool
	UpSince time.Time
	// Disabled names the plugins that did not enable.
	Disabled []string
	// Fault is how the game keeps failing, or empty.
	Fault string
	// CrashedAt is when the game last ended with an error, or zero.
	CrashedAt time.Time
}

// Record brings a record, which may be nil, up to date. It changes only when the lock or the health does.
// Soak is the longest that a follower asks for.
func Record(before *v1alpha1.SoakStatus, current *lock.Lock, health Health, soak time.Duration, now time.Time) *v1alpha1.SoakStatus {
	record, at := before.DeepCopy(), metav1.NewTime(now.Truncate(time.Second))
	since := at
	if record == nil {
		// A server that gains its first follower has been proving its lock since it came up.
		record = &v1alpha1.SoakStatus{}
		if health.Up && !health.UpSince.IsZero() && health.UpSince.Before(now) {
			since = metav1.NewTime(health.UpSince)
		}
	}
	install(record, idsOf(current), soak, at)
	fault := health.Fault
	if crashed := metav1.NewTime(health.CrashedAt); !crashed.IsZero() && (record.LastCrash == nil || record.LastCrash.Before(&crashed)) {
		record.LastCrash = &crashed
		if fault == "" {
			fault = "the game crashed"
		}
	}
	if fault != "" {
		blameNewest(record.Releases, fault)
	}
	for i := range record.Releases {
		switch release := &record.Releases[i]; {
		case release.Replaced:
		case slices.Contains(health.Disabled, release.Name):
			fail(release, "it did not enable")
		case !health.Up:
			pause(release, at.Time)
		case release.HealthySince == nil:
			release.HealthySince, release.Failure = &since, ""
		}
	}
	record.Releases = prune(record.Releases, current, soak)
	return record
}

func idsOf(l *lock.Lock) []v1alpha1.ReleaseID {
	ids := []v1alpha1.ReleaseID{{Version: l.PaperVersion(), Hash: l.Paper.Hash, Minecraft: l.Minecraft}}
	for i := range l.Plugins {
		jar := &l.Plugins[i]
		ids = append(ids, v1alpha1.ReleaseID{Name: jar.Jar.Name, Version: jar.Version, Hash: jar.File.Hash, Minecraft: l.Minecraft})
	}
	return ids
}

// install closes the entries of what has gone, and opens those of what has come. A release that comes back
// carries on with the time that it had.
func install(record *v1alpha1.SoakStatus, ids []v1alpha1.ReleaseID, soak time.Duration, now metav1.Time) {
	unproved := map[string]int64{}
	for i := range record.Releases {
		if old := &record.Releases[i]; !old.Replaced && !slices.Contains(ids, old.ReleaseID) {
			pause(old, now.Time)
			if !proved(old, soak, now.Time) {
				unproved[old.Name] = old.UnprovedSeconds + old.HealthySeconds
			}
			old.Replaced, old.UnprovedSeconds = true, 0
		}
	}
	for _, id := range ids {
		entry := v1alpha1.SoakedRelease{ReleaseID: id}
		if i := slices.IndexFunc(record.Releases, func(known v1alpha1.SoakedRelease) bool { return known.ReleaseID == id }); i >= 0 {
			if entry = record.Releases[i]; !entry.Replaced {
				continue
			}
			record.Releases = slices.Delete(record.Releases, i, i+1)
		}
		entry.InstalledAt, entry.Replaced, entry.UnprovedSeconds = now, false, unproved[id.Name]
		record.Releases = append(record.Releases, entry)
	}
}

// blameNewest fails what the last update brought, since a crash names no culprit.
func blameNewest(releases []v1alpha1.SoakedRelease, fault string) {
	var newest time.Time
	for i := range releases {
		if at := releases[i].InstalledAt.Time; at.After(newest) {
			newest = at
		}
	}
	for i := range releases {
		if release := &releases[i]; !release.Replaced && release.InstalledAt.Time.Equal(newest) {
			fail(release, fault)
		}
	}
}

func fail(release *v1alpha1.SoakedRelease, why string) {
	release.HealthySeconds, release.HealthySince = 0, nil
	if release.Failure == "" {
		release.Failure = why
	}
}

func pause(release *v1alpha1.SoakedRelease, now time.Time) {
	release.HealthySeconds, release.HealthySince = int64(healthy(release, now).Seconds()), nil
}

func healthy(release *v1alpha1.SoakedRelease, now time.Time) time.Duration {
	total := time.Duration(release.HealthySeconds) * time.Second
	if since := release.HealthySince; since != nil {
		total += max(now.Sub(since.Time), 0)
	}
	return total
}

// proved needs the release to have been healthy at all, even with a soak of zero.
func proved(release *v1alpha1.SoakedRelease, soak time.Duration, now time.Time) bool {
	ran := release.HealthySince != nil || release.HealthySeconds > 0
	return ran && release.Failure == "" && healthy(release, now) >= soak
}

// provedAt is when a running release will have soaked, or zero if it is not running healthily.
func provedAt(release *v1alpha1.SoakedRelease, soak time.Duration) time.Time {
	if release.HealthySince == nil {
		return time.Time{}
	}
	return release.HealthySince.Add(soak - time.Duration(release.HealthySeconds)*time.Second)
}

// prune keeps the newest few of each kind. Of a plugin that has been removed it keeps only failures on the
// present Minecraft version, which a follower that still has the plugin must hear of.
func prune(releases []v1alpha1.SoakedRelease, current *lock.Lock, soak time.Duration) []v1alpha1.SoakedRelease {
	type kind struct {
		name   string
		proved bool
	}
	limits, counts := map[bool]int{true: keptProved, false: keptUnproved}, map[kind]int{}
	var kept []v1alpha1.SoakedRelease
	for i := range slices.Backward(releases) {
		release := &releases[i]
		if release.Replaced {
			removed := release.Name != "" && current.Plugin(release.Name) == nil
			k := kind{release.Name, proved(release, soak, time.Time{})}
			if counts[k] == limits[k.proved] || removed && (release.Failure == "" || release.Minecraft != current.Minecraft) {
				continue
			}
			counts[k]++
		}
		kept = append(kept, *release)
	}
	slices.Reverse(kept)
	return kept
}
