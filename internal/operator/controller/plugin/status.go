package plugin

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/status"
	"mc.k8s.lex.la/minecraft-operator/internal/operator/controller/resolver"
	"mc.k8s.lex.la/minecraft-operator/internal/resolve"
)

// Reasons of a Plugin's conditions.
const (
	reasonResolved        = "Resolved"
	reasonOverrideApplied = "OverrideApplied"
	reasonNoRelease       = "NoUsableRelease"
	reasonIncompatible    = "IncompatibleVersion"
	reasonConflict        = "SelectorConflict"
	reasonAssumed         = "Assumed"
)

const maxInstances = 100

// fit is how a Plugin fares on one server, from worst to best.
type fit int

const (
	unusable fit = iota
	conflicting
	holding
	assumed
	declared
)

// standing is a Plugin's fit under one plan, and the note that explains it.
type standing struct {
	fit  fit
	note string
}

func standingUnder(plan *resolver.Plan, plugin string) standing {
	found := standing{fit: declared}
	if plan == nil {
		return found
	}
	for _, note := range plan.Notes {
		noted := declared
		switch {
		case note.Plugin != plugin:
			continue
		case note.Reason == v1alpha1.NoteConflict:
			noted = conflicting
		case status.Incompatible(note):
			noted = holding
		case note.Reason == v1alpha1.NoteAssumed:
			noted = assumed
		}
		if noted < found.fit || found.note == "" {
			found = standing{min(noted, found.fit), note.Message}
		}
	}
	if slices.ContainsFunc(plan.Plugins, func(p resolve.PlannedPlugin) bool {
		return p.Resource == plugin && !p.Added && (p.Version == "" || p.Support == "none")
	}) && found.fit != conflicting {
		found.fit = unusable
	}
	return found
}

// awaitsServers is true of a new Plugin that is in order, while one of its servers is new too. What it could say would be
// outdated in seconds, and its status is large.
func awaitsServers(plugin *v1alpha1.Plugin, plan *resolve.PluginPlan, servers map[string]resolver.Server) bool {
	return plugin.Status.ObservedGeneration <= 0 && plan.Repository == v1alpha1.RepositoryAvailable &&
		slices.ContainsFunc(plan.Servers, func(name string) bool { return servers[name].New })
}

// describe returns a Plugin's status under a plan.
func describe(plugin *v1alpha1.Plugin, plan *resolve.PluginPlan, servers map[string]resolver.Server, now time.Time) v1alpha1.PluginStatus {
	st := v1alpha1.PluginStatus{
		ObservedGeneration: plugin.Generation, ResolvedVersion: plan.ResolvedVersion, RepositoryStatus: plan.Repository,
		MatchedCount: int32(len(plan.Servers)), //nolint:gosec // A namespace holds nowhere near 2^31 servers.
		ReleaseCache: plan.Cache, Conditions: slices.Clone(plugin.Status.Conditions),
	}
	byPlan := map[*resolver.Plan]standing{}
	undecided := false
	for _, name := range plan.Servers {
		shared := servers[name].Plan
		if _, known := byPlan[shared]; !known {
			byPlan[shared] = standingUnder(shared, plugin.Name)
		}
		undecided = undecided || servers[name].Pending
	}
	standingOn := func(server string) standing { return byPlan[servers[server].Plan] }
	names := slices.Clone(plan.Servers)
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(standingOn(a).fit, standingOn(b).fit) })
	for _, name := range names[:min(len(names), maxInstances)] {
		st.MatchedInstances = append(st.MatchedInstances, v1alpha1.MatchedInstance{
			Name: name, Namespace: plugin.Namespace, PaperVersion: servers[name].PaperVersion, Compatible: standingOn(name).fit != unusable,
		})
	}

	warning := status.False("Compatible", "")
	if len(names) > 0 && standingOn(names[0]).fit != declared {
		worst := standingOn(names[0])
		reason := map[fit]string{unusable: reasonIncompatible, holding: reasonIncompatible, conflicting: reasonConflict, assumed: reasonAssumed}[worst.fit]
		warning = status.True(reason, fmt.Sprintf("On server %s: %s", names[0], cmp.Or(worst.note, "no release can be used.")))
	}
	ready, stalled := readiness(plugin, plan, warning)
	if undecided && plugin.Status.ObservedGeneration == plugin.Generation {
		// A server's answer is on its way. Until then, what was known is truer than a guess.
		known := plugin.Status
		st.ResolvedVersion, st.MatchedInstances, st.MatchedCount = known.ResolvedVersion, known.MatchedInstances, known.MatchedCount
		return st
	}
	status.Set(&st.Conditions, v1alpha1.ConditionReady, ready, now)
	status.Set(&st.Conditions, v1alpha1.ConditionCompatibilityWarning, warning, now)
	status.Set(&st.Conditions, v1alpha1.ConditionStalled, stalled, now)
	status.Stamp(st.Conditions, plugin.Generation)
	return st
}

func readiness(plugin *v1alpha1.Plugin, plan *resolve.PluginPlan, warning status.Verdict) (ready, stalled status.Verdict) {
	switch {
	case plan.Invalid != nil:
		ready = status.False(status.ReasonInvalidSpec, plan.Invalid.Error())
		return ready, status.True(ready.Reason, ready.Message)
	case plan.Repository == v1alpha1.RepositoryUnavailable && plan.Reason == v1alpha1.NoteNotFound:
		return status.False(plan.Reason, plan.Message), status.True(plan.Reason, plan.Message)
	case plan.Repository == v1alpha1.RepositoryUnavailable:
		return status.False(cmp.Or(plan.Reason, v1alpha1.NoteUnavailable), plan.Message), stalled
	case plan.Repository == v1alpha1.RepositoryOrphaned:
		return status.True("Orphaned", plan.Message+" Servers keep their jars, and the cached releases answer for compatibility."), stalled
	case plan.ResolvedVersion == "":
		return status.False(reasonNoRelease, cmp.Or(warning.Message, "No release fits the channel, pin, constraint, exclusions and delay of this Plugin.")), stalled
	case plugin.Spec.CompatibilityOverride.Enabled:
		override, format := plugin.Spec.CompatibilityOverride, "Release %s is chosen, taking %s for its Minecraft versions."
		if override.Mode == v1alpha1.OverrideExtend {
			format = "Release %s is chosen, adding %s to its Minecraft versions."
		}
		return status.True(reasonOverrideApplied, fmt.Sprintf(format, plan.ResolvedVersion, status.List(override.MinecraftVersions))), stalled
	}
	return status.True(reasonResolved, "Release "+plan.ResolvedVersion+" is chosen."), stalled
}

// events returns what has changed between two statuses.
func events(before, after *v1alpha1.PluginStatus) []status.Event {
	var list []status.Event
	if after.ResolvedVersion != before.ResolvedVersion && after.ResolvedVersion != "" {
		list = append(list, status.Normal(reasonResolved, "Release "+after.ResolvedVersion+" is chosen."))
	}
	if after.MatchedCount != before.MatchedCount {
		list = append(list, status.Normal("MatchedServers", fmt.Sprintf("Servers selected: %d.", after.MatchedCount)))
	}
	ready := status.Get(after.Conditions, v1alpha1.ConditionReady)
	if ready.Reason == reasonOverrideApplied && status.Get(before.Conditions, v1alpha1.ConditionReady) != ready {
		list = append(list, status.Normal(reasonOverrideApplied, ready.Message))
	}
	down := after.RepositoryStatus == v1alpha1.RepositoryOrphaned || after.RepositoryStatus == v1alpha1.RepositoryUnavailable
	if down && after.RepositoryStatus != before.RepositoryStatus {
		list = append(list, status.Warning("RepositoryUnavailable", ready.Message))
	}
	warning := status.Get(after.Conditions, v1alpha1.ConditionCompatibilityWarning)
	if warning.IsTrue() && warning.Reason != reasonAssumed && status.Get(before.Conditions, v1alpha1.ConditionCompatibilityWarning) != warning {
		list = append(list, status.Warning(warning.Reason, warning.Message))
	}
	return list
}
