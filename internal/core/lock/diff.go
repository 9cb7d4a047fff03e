package lock

import (
	"slices"
	"strings"
)

// Change is a plugin whose jar differs between two locks. From is nil if it is added, To if it is removed.
type Change struct {
	Name     string
	From, To *Plugin
}

// Diff lists the plugins that differ, by name.
func Diff(from, to *Lock) []Change {
	var changes []Change
	for i := range to.Plugins {
		plugin := &to.Plugins[i]
		if old := from.Plugin(plugin.Jar.Name); old == nil || old.JarHash() != plugin.JarHash() {
			changes = append(changes, Change{Name: plugin.Jar.Name, From: old, To: plugin})
		}
	}
	for i := range from.Plugins {
		if old := &from.Plugins[i]; to.Plugin(old.Jar.Name) == nil {
			changes = append(changes, Change{Name: old.Jar.Name, From: old})
		}
	}
	slices.SortFunc(changes, func(a, b Change) int { return strings.Compare(a.Name, b.Name) })
	return changes
}
