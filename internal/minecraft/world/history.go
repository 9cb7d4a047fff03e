package world

import (
	"encoding/json"
	"regexp"
	"strconv"

	"mc.k8s.lex.la/minecraft-operator/internal/core/version"
)

// Paper writes "1.21.4-69-bdfad1c (MC: 1.21.4)", and up to 1.20.4 "git-Paper-493 (MC: 1.20.4)".
var historyEntry = regexp.MustCompile(`^(?:git-Paper-(\d{1,9})|\S+?-(\d{1,9})-[^\s-]+) \(MC: (.+)\)$`)

// Build returns the Paper build that a version_history.json names, or 0 if that is not a build of this Minecraft version.
func Build(history []byte, minecraft string) int {
	var file struct {
		CurrentVersion string `json:"currentVersion"`
	}
	if json.Unmarshal(history, &file) != nil {
		return 0
	}
	match := historyEntry.FindStringSubmatch(file.CurrentVersion)
	if match == nil {
		return 0
	}
	if ran, err := version.ParseMinecraft(match[3]); err != nil || ran.String() != minecraft {
		return 0
	}
	build, _ := strconv.Atoi(match[1] + match[2])
	return build
}
