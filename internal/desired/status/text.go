package status

import (
	"fmt"
	"strings"
	"time"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
)

// clip cuts text to a number of bytes.
func clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit-len("…")], "") + "…"
}

// tail returns the last lines of a log, which say why a program ended.
func tail(log string) string {
	lines := strings.Split(strings.TrimSpace(log), "\n")
	return strings.Join(lines[max(len(lines)-3, 0):], "\n")
}

// List joins a few items, and counts the rest.
func List(items []string) string {
	const most = 10
	if len(items) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(items[:most], ", "), len(items)-most)
	}
	return strings.Join(items, ", ")
}

// DescribeUpdate says in one line what a pending update changes.
func DescribeUpdate(status *v1alpha1.PaperMCServerStatus) string {
	update := status.AvailableUpdate
	if update == nil {
		return "a restart"
	}
	var changes []string
	if update.PaperVersion != status.CurrentPaperVersion {
		changes = append(changes, fmt.Sprintf("Paper %s to %s", status.CurrentPaperVersion, update.PaperVersion))
	}
	for _, plugin := range update.Plugins {
		switch {
		case plugin.Version == "":
			changes = append(changes, "remove "+plugin.Name)
		case plugin.PreviousVersion == "":
			changes = append(changes, fmt.Sprintf("add %s %s", plugin.Name, plugin.Version))
		default:
			changes = append(changes, fmt.Sprintf("%s %s to %s", plugin.Name, plugin.PreviousVersion, plugin.Version))
		}
	}
	if len(update.Settings) > 0 {
		changes = append(changes, "new settings ("+strings.Join(update.Settings, ", ")+")")
	}
	if len(changes) == 0 {
		return "a restart"
	}
	return List(changes)
}

// InWords says how long is left, as players are told.
func InWords(left time.Duration) string {
	switch seconds := int(left.Round(time.Second).Seconds()); {
	case seconds >= 120:
		return fmt.Sprintf("%d minutes", (seconds+30)/60)
	case seconds > 1:
		return fmt.Sprintf("%d seconds", seconds)
	}
	return "a moment"
}
