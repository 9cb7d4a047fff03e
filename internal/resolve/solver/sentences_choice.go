package solver

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
	"mc.k8s.lex.la/minecraft-operator/internal/core/version"
)

func sayYoung(n *node, e *entry) string {
	return fmt.Sprintf("%s is due at %s. Lower updateDelay on Plugin %s to take it sooner.", n.label(e), date(n.due(e)), n.root.plugin.Name)
}

func sayAssumed(n *node, m version.Minecraft) string {
	e, where := n.chosen.entry, "compatibilityOverride"
	if n.isAdded() {
		where = "the compatibilityOverride of a Plugin for it"
	}
	listed := "lists no Minecraft versions"
	if !e.List.IsEmpty() {
		listed = "lists Minecraft " + e.List.String()
	}
	return fmt.Sprintf("%s %s, and is assumed to work on %s. State the versions that it works on in %s.", n.label(e), listed, m, where)
}

func sayRunsUnsupported(m *model, n *node) string {
	b := &blocker{model: m, node: n, entry: n.chosen.entry, flaw: cmp.Or(m.loadFailure(n.chosen.entry.Jar), unsupported)}
	if n.isPin(b.entry) {
		return fmt.Sprintf("%s. The pin installs it on Minecraft %s all the same. %s.", b.cause(), m.minecraft, b.remedy())
	}
	return sayBlocker(b)
}

func sayPinNotFound(o *offer) string {
	var near []string
	wanted := version.ParseName(o.plugin.Pin, version.Span{}).Number
	for _, sameLine := range []bool{true, false} {
		for _, e := range o.catalog.entries {
			if name := word(e.name()); len(near) < maxListed && (e.rank.line() == line{wanted[0], wanted[1]}) == sameLine && !slices.Contains(near, name) {
				near = append(near, name)
			}
		}
	}
	message := fmt.Sprintf("%s has no release %s. Correct pinnedVersion", word(o.catalog.name), word(o.plugin.Pin))
	if len(near) > 0 {
		message += "; it has " + strings.Join(near, ", ")
	}
	return message + "."
}

func sayPinLoses(n *node, loser *offer) string {
	return fmt.Sprintf("The pin to %s loses: Plugin %s names the same project, and the server gets %s. "+
		"Remove one of the two, or narrow its instanceSelector.", word(loser.plugin.Pin), n.plugin.Name, n.label(n.chosen.entry))
}

func sayPluginDowngrade(n *node) string {
	return fmt.Sprintf("%s goes back to %s, as the spec asks. Back up its data first: an older release may not read it.",
		n.label(n.installed), word(n.chosen.entry.name()))
}

func sayLowerNumber(n *node) string {
	old, e := n.installed, n.chosen.entry
	why := "its author has gone on with lower numbers"
	if old.project != e.project || e.project.Source == release.URL {
		why = "that is what its source now has"
	} else if !n.replaces(e) {
		why = "the spec asks for it"
	}
	return fmt.Sprintf("%s moves to the lower number %s, since %s. Back up its data first, or stay with versionPolicy: pinned.",
		n.label(old), word(e.name()), why)
}

func sayRenamed(n *node, old string) string {
	e := n.chosen.entry
	return fmt.Sprintf("%s calls itself %s, and the installed plugin is %s. Its data folder changes with its name: move plugins/%[3]s if the plugin does not. "+
		"If it is another plugin, name the right one in source.file, or exclude the release.", n.label(e), word(e.Jar.Name), word(old))
}

func sayAmbiguous(n *node, rival *entry) string {
	e, where := n.chosen.entry, "source.file"
	if n.isAdded() {
		where = "the source.file of a Plugin for it"
	}
	return fmt.Sprintf("%s has several jars that suit the server: %s is taken, and %s would do as well. Name the one you want in %s.",
		n.label(e), word(cmp.Or(e.JarName(), e.Jar.Name)), word(cmp.Or(rival.JarName(), rival.Jar.Name)), where)
}

func sayNeedsNetwork(n *node) string {
	e, what := n.chosen.entry, "has a loader that may download libraries"
	if e.Jar.Libraries > 0 {
		what = "lists libraries, which Paper downloads from Maven Central"
	}
	return fmt.Sprintf("%s %s. They are not staged, so the first start of each release needs the network, and without it the server "+
		"runs without the plugin. Let the server reach Maven Central, or name a mirror in its PAPER_DEFAULT_CENTRAL_REPOSITORY variable.", n.label(e), what)
}

func sayDependencyTrouble(n *node, trouble *Trouble) string {
	return fmt.Sprintf("The dependency %s keeps its jar: %s.", n.title(), bounded(trouble.Message))
}

func sayDisagreement(seats []seat) string {
	seats = slices.Clone(seats)
	slices.SortStableFunc(seats, func(a, b seat) int { return cmp.Compare(a.server.target.id, b.server.target.id) })
	outcomes := make([]string, len(seats))
	for i, st := range seats {
		outcomes[i] = fmt.Sprintf("%s on %s", word(st.node.chosen.entry.name()), st.server.target.id)
	}
	return fmt.Sprintf("No one release of %s is declared and possible for all its servers, which get %s. "+
		"Set versionScope: server, split the Plugin by instanceSelector, or bring the servers to one Minecraft version.",
		seats[0].node.title(), list(outcomes))
}
