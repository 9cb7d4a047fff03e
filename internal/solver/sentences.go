package solver

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"mc.k8s.lex.la/minecraft-operator/internal/version"
)

// sayHold explains why a Plugin rules out the highest candidate.
func sayHold(b *blocker) string {
	remedy := b.remedy()
	if last := b.last(); last.young == nil && last.flaw != undeclared && last.flaw != clashing && !last.flaw.ofRollout() {
		remedy += ", or set optional: true to go on without the plugin"
	}
	return fmt.Sprintf("Minecraft %s is held back: %s. %s.", b.model.minecraft, b.cause(), remedy)
}

// sayBlocker explains why a release is passed over, or why there is none.
func sayBlocker(b *blocker) string {
	if b.entry == nil && b.young != nil {
		return sayYoung(b.node, b.young)
	}
	return fmt.Sprintf("%s. %s.", b.cause(), b.remedy())
}

// last returns the end of the chain of dependencies: the root cause.
func (b *blocker) last() *blocker {
	for b.because != nil && !b.because.closesCycle(b) {
		b = b.because
	}
	return b
}

func (b *blocker) closesCycle(from *blocker) bool {
	return b.because != nil && b.because.node == from.node
}

func (b *blocker) cause() string {
	cause := b.ownCause()
	if b.because != nil && !b.because.closesCycle(b) {
		cause += ", and " + b.because.cause()
	}
	if b.young != nil {
		cause += fmt.Sprintf("; %s is due at %s", b.node.label(b.young), date(b.node.due(b.young)))
	}
	return cause
}

func (b *blocker) ownCause() string {
	if b.entry == nil {
		return b.node.whyNoneEligible()
	}
	n, e, on := b.node, b.entry, b.model.platform
	subject := n.label(e)
	switch b.flaw {
	case unsupported, undeclared:
		return subject + " " + n.supports(e, on.minecraft)
	case needsJava:
		return fmt.Sprintf("%s needs Java %d, and the server runs Minecraft %s on Java %d", subject, e.Jar.Java, on.minecraft, on.java)
	case needsAPI:
		return fmt.Sprintf("%s has api-version %s, which Minecraft %s refuses", subject, word(e.Jar.APIVersion), on.minecraft)
	case needsPaperPlugins:
		return fmt.Sprintf("%s has a paper-plugin.yml, which needs Minecraft %s or later", subject, firstPaperPlugins)
	case notInstallable:
		return fmt.Sprintf("%s cannot be installed: %s", subject, bounded(e.Problem))
	case unreadable:
		return fmt.Sprintf("%s could not be downloaded: %s", subject, bounded(n.listing().Unreadable[e.key()]))
	case setAside:
		return fmt.Sprintf("%s is set aside because %s", subject, bounded(b.model.server.setAside(e.File.Hash, on.minecraft).Why))
	case keptBack, unproved, failedOnCanary, soaking:
		return subject + " waits: " + b.rolloutCause()
	case tooManyLinks:
		return fmt.Sprintf("%s names %d other projects, and the limit is %d", subject, len(e.Links), maxLinks)
	case notInspected:
		return subject + " and older releases were not tried, since so many newer jars are unusable"
	case unmet:
		return subject + " needs " + b.requirement.describe()
	default:
		return subject + " " + b.clash()
	}
}

func (n *node) supports(e *entry, m version.Minecraft) string {
	switch {
	case n.plugin.Override != nil:
		return fmt.Sprintf("has a compatibilityOverride that leaves out %s", m)
	case e.list.IsEmpty():
		return "lists no Minecraft versions"
	case n.isPin(e):
		return "is pinned and supports only Minecraft " + e.list.String()
	}
	return "supports only Minecraft " + e.list.String()
}

func (n *node) whyNoneEligible() string {
	switch name, trouble := n.title(), n.listing().Trouble; {
	case trouble != nil && trouble.Reason == NotFound:
		return name + " is not found in its repository"
	case trouble != nil:
		return "the releases of " + name + " are not known"
	case len(n.catalog.entries) == 0:
		return name + " has no release for Paper, Spigot or Bukkit"
	case n.plugin.Pin != "":
		return fmt.Sprintf("%s has no release %s", name, word(n.plugin.Pin))
	case len(n.eligible) > 0:
		return "that release of " + name + " is not eligible"
	case len(n.ripe) < len(n.allowed):
		return name + " has no release that is old enough"
	case n.plugin.Constraint != nil || len(n.plugin.Exclude) > 0:
		return fmt.Sprintf("%s has no %s release that fits versionConstraint and excludeVersions", name, channelNames[n.plugin.Channel])
	default:
		return fmt.Sprintf("%s has no eligible %s release", name, channelNames[n.plugin.Channel])
	}
}

// wanted names the plugin, and the release, that a requirement is about.
func (r *requirement) wanted() string {
	if r.provider == nil {
		return word(r.name)
	}
	if e := r.provider.catalog.withID(r.exact); r.exact != "" && e != nil {
		return r.provider.label(e)
	}
	if r.kind == byDescriptor {
		return word(r.name)
	}
	return r.provider.title()
}

func (r *requirement) describe() string {
	switch {
	case r.kind == notAdded:
		return r.wanted() + ", which is not added under dependencies: require"
	case r.kind == tooDeep:
		return fmt.Sprintf("%s, which is past the limit of %d added dependencies in a chain", r.wanted(), maxDepth)
	case r.provider == nil:
		return r.wanted() + ", which no Plugin provides and the repository does not link"
	}
	return r.wanted()
}

func (b *blocker) clash() string {
	if b.rival == nil {
		var others []string
		for _, n := range b.node.group {
			if n != b.node && (n.chosen == nil || n.chosen.entry != nil) {
				others = append(others, n.title())
			}
		}
		return "does not go with the releases that are possible for " + list(others)
	}
	rival := b.rival.node.label(b.rival.entry)
	switch b.requirement.kind {
	case sameName:
		return fmt.Sprintf("has the same name in its jar as the project of Plugin %s, and Paper would load only one", b.rival.node.root.plugin.Name)
	case incompatible:
		return "is incompatible with " + rival
	case otherRelease:
		return "is outside the channel or updateDelay of another plugin that needs it"
	default:
		return fmt.Sprintf("does not go with %s, which needs %s", rival, b.requirement.wanted())
	}
}

// remedy names the edit that deals with the root cause.
func (b *blocker) remedy() string {
	b = b.last()
	n := b.node
	switch {
	case b.young != nil:
		return "Wait, or lower updateDelay on Plugin " + n.root.plugin.Name
	case b.entry == nil && n.listing().Trouble != nil:
		return "Check the source of Plugin " + n.root.plugin.Name + " and its repository"
	case b.entry == nil && len(n.catalog.entries) == 0:
		return "Choose a project that has a plugin for Paper"
	case b.entry == nil:
		return "Change the pin, constraint, exclusions or channel of Plugin " + n.root.plugin.Name
	}
	switch b.flaw {
	case unsupported, undeclared:
		return b.listRemedy()
	case needsJava:
		return fmt.Sprintf("Set javaVersion: %d on the server", cmp.Or(b.model.server.run.defaultJava(atLeastJava(b.entry.Jar.Java)), b.entry.Jar.Java))
	case needsAPI, needsPaperPlugins:
		return "Use a later Minecraft version or another release"
	case unreadable:
		return "Wait for the next try"
	case setAside:
		return "Wait for a newer release"
	case keptBack, unproved, failedOnCanary, soaking:
		return rolloutRemedy(b.flaw)
	case unmet:
		return "Add a Plugin that provides " + b.requirement.wanted()
	case clashing:
		return "Remove one of the Plugins from this server, or pin releases that go together"
	default:
		return "Pin a release that works, or take the plugin from another source"
	}
}

func atLeastJava(java int) paperVersion {
	var v paperVersion
	v.MinJava = java
	return v
}

func (b *blocker) listRemedy() string {
	n, m := b.node, b.model.minecraft
	edit := fmt.Sprintf("add %q to compatibilityOverride on Plugin %s", m.String(), n.root.plugin.Name)
	if n.isAdded() {
		edit = fmt.Sprintf("declare %s as a Plugin with %q in its compatibilityOverride", n.title(), m.String())
	}
	switch {
	case n.plugin.Override != nil:
		return "If it works there, " + edit
	case n.isPin(b.entry):
		return "Move the pin or, if it works there, " + edit
	case b.flaw == undeclared:
		return "Wait for a release that lists it or, if it works there, " + edit + " or set compatibilityPolicy: optimistic on the server"
	}
	return "Choose another paperVersion or, if it works there, " + edit
}

func sayYoung(n *node, e *entry) string {
	return fmt.Sprintf("%s is due at %s. Lower updateDelay on Plugin %s to take it sooner.", n.label(e), date(n.due(e)), n.root.plugin.Name)
}

func sayAssumed(n *node, m version.Minecraft) string {
	e, where := n.chosen.entry, "compatibilityOverride"
	if n.isAdded() {
		where = "the compatibilityOverride of a Plugin for it"
	}
	listed := "lists no Minecraft versions"
	if !e.list.IsEmpty() {
		listed = "lists Minecraft " + e.list.String()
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
	wanted, _ := version.FirstNumber(o.plugin.Pin)
	for _, sameLine := range []bool{true, false} {
		for _, e := range o.catalog.entries {
			if name := word(e.name()); len(near) < maxListed && (e.rank.line == line{wanted[0], wanted[1]}) == sameLine && !slices.Contains(near, name) {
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
