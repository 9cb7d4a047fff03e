package trial

import (
	"slices"
	"strings"

	"mc.k8s.lex.la/minecraft-operator/internal/core/lock"
)

// inLoadOrder lists a lock's plugins with each after those that it depends on, as far as cycles allow.
func inLoadOrder(l *lock.Lock) []*lock.Plugin {
	var ordered []*lock.Plugin
	seen := make([]bool, len(l.Plugins))
	var visit func(int)
	visit = func(i int) {
		if seen[i] {
			return
		}
		seen[i] = true
		for other := range l.Plugins {
			if l.Plugins[i].Jar.DependsOn(&l.Plugins[other].Jar) {
				visit(other)
			}
		}
		ordered = append(ordered, &l.Plugins[i])
	}
	for i := range l.Plugins {
		visit(i)
	}
	return ordered
}

// without drops some plugins from a lock, and those that depend on them.
func without(l *lock.Lock, drop func(*lock.Plugin) bool) *lock.Lock {
	var dropped []*lock.Plugin
	var kept []lock.Plugin
	for _, jar := range inLoadOrder(l) {
		if drop(jar) || slices.ContainsFunc(dropped, func(other *lock.Plugin) bool { return jar.Jar.DependsOn(&other.Jar) }) {
			dropped = append(dropped, jar)
		} else {
			kept = append(kept, *jar)
		}
	}
	return withPlugins(l, kept)
}

// withPlugins returns a lock's Paper and Java with other plugins.
func withPlugins(l *lock.Lock, plugins []lock.Plugin) *lock.Lock {
	changed := *l
	changed.Plugins = slices.SortedFunc(slices.Values(plugins), func(a, b lock.Plugin) int { return strings.Compare(a.Jar.Name, b.Jar.Name) })
	return &changed
}

// step is a lock that differs from the one before it in one thing: a plugin, or else Paper and Java.
type step struct {
	lock *lock.Lock
	lock.Change
}

// steps leads from some plugins, on the target's Paper, to the whole target. A step that would change
// nothing since the lock `from` is left out.
func steps(from *lock.Lock, plugins []lock.Plugin, target *lock.Lock) []step {
	at := withPlugins(target, plugins)
	var path []step
	if from == nil || at.Fingerprint() != from.Fingerprint() {
		path = append(path, step{lock: at})
	}
	take := func(change lock.Change) {
		rest := slices.DeleteFunc(slices.Clone(at.Plugins), func(jar lock.Plugin) bool { return jar.Jar.Name == change.Name })
		if change.To != nil {
			rest = append(rest, *change.To)
		}
		at = withPlugins(target, rest)
		path = append(path, step{at, change})
	}
	for _, jar := range inLoadOrder(target) {
		if old := at.Plugin(jar.Jar.Name); old == nil || old.File.Hash != jar.File.Hash {
			take(lock.Change{Name: jar.Jar.Name, From: old, To: jar})
		}
	}
	for _, old := range slices.Backward(inLoadOrder(at)) {
		if target.Plugin(old.Jar.Name) == nil {
			take(lock.Change{Name: old.Jar.Name, From: old})
		}
	}
	return path
}
