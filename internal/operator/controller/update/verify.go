package update

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
	"mc.k8s.lex.la/minecraft-operator/internal/core/version"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/status"
	"mc.k8s.lex.la/minecraft-operator/internal/minecraft/properties"
	"mc.k8s.lex.la/minecraft-operator/internal/minecraft/rcon"
	"mc.k8s.lex.la/minecraft-operator/internal/operator/kube"
)

const (
	// consoleRetry is how often plugins are checked again while the console does not answer.
	consoleRetry = time.Minute
	// justStarted is for how long a game may still be finishing its start. It allows for a node's clock being behind.
	justStarted = 5 * time.Minute
	// maxFailedReleases bounds a server's memory of them. Older ones have long been superseded.
	maxFailedReleases = 32
)

// verify gives an update its verdict, once the new pod answers. A pod that never does is a fault, which decide sees first.
func (m *machine) verify() {
	update := m.status.Update
	if m.pod.Outdated(m.status) && m.pod.UID != update.PodUID {
		if update.Purpose == v1alpha1.PurposeInstall {
			m.status.Update = nil
		} else {
			m.enter(v1alpha1.StepStopping)
		}
		return
	}
	if !m.pod.Health.IsTrue() || m.pod.UID == update.PodUID {
		return
	}
	heard := m.checkPlugins(stagingPoll)
	if heard == nil {
		return
	}
	if heard.report != nil && heard.report.Installed != m.current.Lock.Name {
		m.fail("The new pod's volume does not hold the lock that was installed. Something else has changed "+agentapi.StateDir+": restart the pod.", nil)
		return
	}
	failed := slices.DeleteFunc(slices.Clone(m.status.DisabledPlugins), func(name string) bool {
		// Nobody knows whether an imported world's own plugins worked before.
		foreign := update.Purpose == v1alpha1.PurposeInstall && m.current.Lock.Plugin(name) == nil
		return foreign || slices.Contains(update.Tolerated, name)
	})
	if len(failed) > 0 {
		// A first start is no evidence against a release: the plugin may just lack its settings.
		if update.Purpose != v1alpha1.PurposeInstall {
			m.holdBackAll(failed, heard.report)
		}
		m.fail(m.explainFailure(failed, heard.report), failed)
		return
	}
	if update.Purpose != v1alpha1.PurposeInstall {
		m.status.LastUpdate = &v1alpha1.LastUpdate{AppliedAt: status.Time(m.now), PreviousPaperVersion: update.PreviousPaperVersion, Successful: true}
	}
	m.status.Update = nil
	m.say(status.NotUpdating)
}

// failOn ends an update whose pod does not come up. A crash names no culprit, so each new jar is suspect.
func (m *machine) failOn(fault status.Verdict) {
	if fault.Reason == status.ReasonCrashing {
		for _, name := range m.status.Update.Changed {
			m.holdBack(name, "the server crashed after an update that included it")
		}
	}
	m.fail(fault.Message, nil)
}

func (m *machine) fail(message string, plugins []string) {
	m.status.LastUpdate = &v1alpha1.LastUpdate{
		AppliedAt: status.Time(m.now), PreviousPaperVersion: m.status.Update.PreviousPaperVersion, Message: message, FailedPlugins: plugins,
		Tolerated: slices.DeleteFunc(slices.Clone(m.status.DisabledPlugins), func(name string) bool {
			return slices.Contains(plugins, name) || (plugins == nil && !slices.Contains(m.status.Update.Tolerated, name))
		}),
	}
	m.status.Update = nil
	m.say(status.NotUpdating)
}

func (m *machine) holdBackAll(names []string, report *agentapi.Report) {
	for _, name := range names {
		m.holdBack(name, explain(name, report))
	}
}

// holdBack keeps a release from other servers.
func (m *machine) holdBack(name, why string) {
	jar := m.current.Lock.Plugin(name)
	if jar == nil {
		return
	}
	m.lift(jar.File.Hash)
	failed := m.status.FailedReleases
	failed = append(failed, v1alpha1.FailedRelease{
		Plugin: jar.Resource, PluginGeneration: m.pluginGenerations[jar.Resource],
		Version: jar.Version, Hash: jar.File.Hash, Minecraft: m.current.Lock.Minecraft, Message: why,
	})
	m.status.FailedReleases = failed[max(len(failed)-maxFailedReleases, 0):]
}

func (m *machine) lift(hash string) {
	m.status.FailedReleases = slices.DeleteFunc(m.status.FailedReleases, func(release v1alpha1.FailedRelease) bool {
		return release.Hash == hash && release.Minecraft == m.current.Lock.Minecraft
	})
}

// checkNewRun looks at the plugins after a start that was no update. A good one ends an earlier failure.
func (m *machine) checkNewRun() {
	heard, last := m.checkPlugins(stagingPoll), m.status.LastUpdate
	if heard == nil || last == nil || last.Successful || m.pod.Outdated(m.status) {
		return
	}
	failed := slices.DeleteFunc(slices.Clone(m.status.DisabledPlugins), func(name string) bool { return slices.Contains(last.Tolerated, name) })
	switch {
	case len(failed) > 0 && len(last.FailedPlugins) == 0:
		// The update failed before its plugins could be checked.
		m.holdBackAll(failed, heard.report)
		fallthrough
	case len(failed) > 0:
		last.Message, last.FailedPlugins = m.explainFailure(failed, heard.report), failed
	case heard.consoleErr == nil || len(last.FailedPlugins) == 0:
		last.Successful, last.Message, last.FailedPlugins, last.Tolerated = true, "", nil, nil
	}
}

// recheckConsole tries again where the console has not answered since the server started.
func (m *machine) recheckConsole() {
	health := status.Get(m.status.Conditions, v1alpha1.ConditionPluginsHealthy)
	if m.pod.Health.IsTrue() && health.Reason == status.ReasonConsoleUnavailable && m.checkPlugins(consoleRetry) != nil {
		m.pollAfter = consoleRetry
	}
}

// checkPlugins applies the properties that only the console can, and records which plugins are enabled.
// It returns nil until the pod has answered.
func (m *machine) checkPlugins(maxAge time.Duration) *answer {
	asked := question{kind: askPlugins, maxAge: maxAge}
	if m.running != nil {
		minecraft, _ := version.ParseMinecraft(m.running.Lock.Minecraft)
		asked.commands = properties.Commands(m.running.WorldProperties, minecraft)
	}
	if m.now.Sub(m.pod.ReadySince) < justStarted {
		asked.settle = status.Settle
	}
	heard := m.hear(asked)
	if heard == nil {
		return nil
	}
	m.status.CheckedRun, m.status.DisabledPlugins = m.pod.Run, nil
	health := status.True("AllEnabled", "")
	switch {
	case errors.Is(heard.consoleErr, kube.ErrConsoleOff):
		health = status.Unknown(status.ReasonConsoleOff, "Plugins cannot be checked without RCON.")
	case errors.Is(heard.consoleErr, rcon.ErrWrongPassword):
		health = status.Unknown(status.ReasonConsoleUnavailable, "The server refuses the RCON password, so plugins cannot be checked nor players warned. Restarting the pod sets the password again.")
	case heard.consoleErr != nil:
		health = status.Unknown(status.ReasonConsoleUnavailable, "RCON does not answer, so plugins cannot be checked nor players warned. Check that no NetworkPolicy blocks its port.")
	default:
		if m.status.DisabledPlugins = m.disabled(heard.plugins); len(m.status.DisabledPlugins) > 0 {
			health = status.False("PluginDisabled", m.explainAll(m.status.DisabledPlugins, heard.report))
		}
	}
	status.Set(&m.status.Conditions, v1alpha1.ConditionPluginsHealthy, health, m.now)
	return heard
}

// disabled lists the plugins that Paper shows as disabled, and the locked ones that it does not show at all.
// It lifts the hold on each release that turns out to work.
func (m *machine) disabled(listed []rcon.Plugin) []string {
	enabled := map[string]bool{}
	for _, plugin := range listed {
		enabled[plugin.Name] = enabled[plugin.Name] || plugin.Enabled
	}
	if !m.pod.Outdated(m.status) {
		for i := range m.current.Lock.Plugins {
			jar := &m.current.Lock.Plugins[i]
			if enabled[jar.Jar.Name] {
				m.lift(jar.File.Hash)
			} else {
				enabled[jar.Jar.Name] = false
			}
		}
	}
	var names []string
	for name, on := range enabled {
		// Paper bundles spark, and skips a jar of that name.
		if !on && name != "spark" {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

func (m *machine) explainFailure(names []string, report *agentapi.Report) string {
	return m.explainAll(names, report) + " Exclude the release with excludeVersions, or correct its settings: a spec change is applied at once."
}

func (m *machine) explainAll(names []string, report *agentapi.Report) string {
	const mostQuoted = 5
	var sentences []string
	for _, name := range names[:min(len(names), mostQuoted)] {
		label := name
		if jar := m.current.Lock.Plugin(name); jar != nil {
			label = fmt.Sprintf("%s %s (Plugin %s)", name, jar.Version, jar.Resource)
		}
		sentences = append(sentences, fmt.Sprintf("%s is not enabled: %s.", label, explain(name, report)))
	}
	if len(names) > mostQuoted {
		sentences = append(sentences, "Nor are "+status.List(names[mostQuoted:])+".")
	}
	return strings.Join(sentences, " ")
}

func explain(name string, report *agentapi.Report) string {
	if report != nil {
		for _, problem := range report.Problems {
			if problem.Plugin == name {
				return `the log says "` + problem.Line + `"`
			}
		}
	}
	return "the log does not say why"
}
