package canary

import (
	"fmt"
	"slices"
	"time"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/core/schedule"
	"mc.k8s.lex.la/minecraft-operator/internal/core/version"
	"mc.k8s.lex.la/minecraft-operator/internal/resolve/solver"
)

// stance is what one canary says of one release. The highest among the canaries is their verdict, so a
// release is proved once one has proved it and none that runs it, or is about to, has yet to.
type stance int

const (
	movedOn stance = iota + 1
	soaked
	running
	paused
	pending
	failed
)

type opinion struct {
	stance stance
	until  time.Time
	why    string
}

// Judge reads the canaries' statuses. It also returns when the answer next changes by time alone, or zero.
// The caller adds the Plugins that select them.
func (g *Group) Judge(now time.Time) (*solver.Canaries, time.Time) {
	judged := &solver.Canaries{Missing: len(g.Servers) == 0, Untried: "no canary has run it yet"}
	if judged.Missing {
		judged.Untried = "spec.canary.selector matches no other server"
	}
	for _, canary := range g.Servers {
		if _, _, err := version.ParseBuild(canary.Spec.PaperVersion); err == nil {
			judged.Builds = append(judged.Builds, canary.Spec.PaperVersion)
		}
		for _, plugin := range canary.Status.Plugins {
			if plugin.Name != "" && !slices.Contains(judged.Jars, plugin.Name) {
				judged.Jars = append(judged.Jars, plugin.Name)
			}
		}
	}
	var changesAt time.Time
	for _, id := range g.releases() {
		var decisive opinion
		for _, canary := range g.Servers {
			o := opinionOf(canary, id, g.Soak, now)
			changesAt = schedule.Earliest(changesAt, o.until)
			if o.stance > decisive.stance || o.stance == decisive.stance && o.until.After(decisive.until) {
				decisive = o
			}
		}
		judged.Verdicts = append(judged.Verdicts, solver.Verdict{
			Name: id.Name, Version: id.Version, Hash: id.Hash, Minecraft: id.Minecraft,
			Proved: decisive.stance == soaked, Failed: decisive.stance == failed, Until: decisive.until, Why: decisive.why,
		})
	}
	return judged, changesAt
}

// releases lists, each once, what the canaries have run, have set aside or are about to install.
func (g *Group) releases() []v1alpha1.ReleaseID {
	var ids []v1alpha1.ReleaseID
	seen := map[v1alpha1.ReleaseID]bool{}
	add := func(id v1alpha1.ReleaseID) {
		if !seen[id] {
			seen[id], ids = true, append(ids, id)
		}
	}
	for _, canary := range g.Servers {
		for _, release := range recorded(canary) {
			add(release.ReleaseID)
		}
		for _, release := range setAside(canary) {
			add(release.ReleaseID)
		}
		for _, id := range upcoming(&canary.Status) {
			add(id)
		}
	}
	return ids
}

func recorded(canary *v1alpha1.PaperMCServer) []v1alpha1.SoakedRelease {
	if canary.Status.Soak == nil {
		return nil
	}
	return canary.Status.Soak.Releases
}

func setAside(canary *v1alpha1.PaperMCServer) []v1alpha1.SetAsideRelease {
	if canary.Status.Trial == nil {
		return nil
	}
	return canary.Status.Trial.SetAside
}

// upcoming lists what a pending update brings. A status has no hashes for it.
func upcoming(status *v1alpha1.PaperMCServerStatus) []v1alpha1.ReleaseID {
	update := status.AvailableUpdate
	if update == nil {
		return nil
	}
	minecraft, _, _ := version.ParseBuild(update.PaperVersion)
	var ids []v1alpha1.ReleaseID
	if update.PaperVersion != status.CurrentPaperVersion {
		ids = append(ids, v1alpha1.ReleaseID{Version: update.PaperVersion, Minecraft: minecraft.String()})
	}
	for _, plugin := range update.Plugins {
		if plugin.Version != "" {
			ids = append(ids, v1alpha1.ReleaseID{Name: plugin.Name, Version: plugin.Version, Minecraft: minecraft.String()})
		}
	}
	return ids
}

func opinionOf(canary *v1alpha1.PaperMCServer, id v1alpha1.ReleaseID, soak time.Duration, now time.Time) opinion {
	found, releases := opinion{}, recorded(canary)
	for i := range releases {
		// A canary on another Minecraft version must finish its soak too. Only its failures are its version's own.
		release := &releases[i]
		if release.ReleaseID == id || release.Hash == id.Hash && !release.Replaced && release.Failure == "" && found.stance == 0 {
			found = opinionOn(canary.Name, release, soak, now)
		}
	}
	same := func(other v1alpha1.ReleaseID) bool { return other.Name == id.Name && other.Version == id.Version }
	switch i := slices.IndexFunc(setAside(canary), func(aside v1alpha1.SetAsideRelease) bool { return aside.ReleaseID == id }); {
	case found.stance > movedOn:
	case i >= 0:
		return opinion{stance: failed, why: fmt.Sprintf("it failed a trial for canary %s: %s", canary.Name, setAside(canary)[i].Message)}
	case slices.ContainsFunc(upcoming(&canary.Status), same), found.stance == 0 && unrecorded(canary, id):
		return opinion{stance: pending, why: fmt.Sprintf("canary %s has yet to run it", canary.Name)}
	}
	return found
}

// unrecorded covers the moment between a canary's update and the entry in its record.
func unrecorded(canary *v1alpha1.PaperMCServer, id v1alpha1.ReleaseID) bool {
	if id.Name == "" {
		return canary.Status.CurrentPaperVersion == id.Version
	}
	known := slices.ContainsFunc(recorded(canary), func(r v1alpha1.SoakedRelease) bool { return r.Name == id.Name && r.Version == id.Version })
	return !known && slices.ContainsFunc(canary.Status.Plugins, func(p v1alpha1.ServerPlugin) bool {
		return p.Name == id.Name && (p.InstalledVersion == id.Version || p.ResolvedVersion == id.Version)
	})
}

func opinionOn(canary string, release *v1alpha1.SoakedRelease, soak time.Duration, now time.Time) opinion {
	switch until := provedAt(release, soak); {
	case release.Failure != "":
		return opinion{stance: failed, why: fmt.Sprintf("it failed on canary %s, on Minecraft %s: %s", canary, release.Minecraft, release.Failure)}
	case proved(release, soak, now):
		return opinion{stance: soaked}
	case release.Replaced:
		return opinion{stance: movedOn, why: fmt.Sprintf("canary %s moved on before it had soaked", canary)}
	case until.IsZero():
		return opinion{stance: paused, why: fmt.Sprintf("canary %s is not running healthily, and has %s of the soak to go", canary, soak-healthy(release, now))}
	default:
		return opinion{running, until, fmt.Sprintf("it soaks on canary %s until %s", canary, date(until))}
	}
}

// Keeps returns the jars that a canary stays on until they have soaked: those whose predecessors have
// already taken a whole soak without one being proved. Releases could otherwise come too fast to prove any.
// It also returns when the first hold ends, or zero.
func Keeps(canary *v1alpha1.PaperMCServer, soak time.Duration, now time.Time) ([]solver.Kept, time.Time) {
	var kept []solver.Kept
	var endsAt time.Time
	releases := recorded(canary)
	for i := range releases {
		release := &releases[i]
		starving := !release.Replaced && time.Duration(release.UnprovedSeconds)*time.Second >= soak
		if !starving || release.Failure != "" || proved(release, soak, now) {
			continue
		}
		why := fmt.Sprintf("releases have come faster than canary.soak, so this canary keeps %s until it has proved it to its followers", release.Version)
		if until := provedAt(release, soak); !until.IsZero() {
			why, endsAt = why+", at "+date(until), schedule.Earliest(endsAt, until)
		}
		kept = append(kept, solver.Kept{Hash: release.Hash, Version: release.Version, Why: why})
	}
	return kept, endsAt
}

func date(at time.Time) string { return at.UTC().Format(time.RFC3339) }
