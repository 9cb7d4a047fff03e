package view

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
)

const (
	reasonHoldsUpgrade = "HoldsUpgrade"
	reasonAssumed      = "Assumed"
)

// heldVersion is how every note about a version that is out of reach begins.
var heldVersion = regexp.MustCompile(`^Minecraft (\S+) (?:is held back|needs Java)`)

// Hold is a note that keeps a server from the version that its spec asks for.
type Hold struct {
	v1alpha1.Note `json:",inline"`
	// Minecraft is the version that is held back, if the note is about one.
	Minecraft string `json:"minecraft,omitempty"`
}

// SplitNotes tells the notes that hold a server back from the rest. A new server that waits is held by nearly all.
func SplitNotes(notes []v1alpha1.Note, waits bool) (holds []Hold, rest []v1alpha1.Note) {
	holds, rest = []Hold{}, []v1alpha1.Note{}
	for _, note := range notes {
		aboutPaper := note.Plugin == "" && slices.Contains([]string{"Unsupported", "NotFound", "Downgrade"}, note.Reason) && !failedTrial(note)
		if note.Reason != reasonHoldsUpgrade && !aboutPaper && (!waits || note.Reason == reasonAssumed) {
			rest = append(rest, note)
			continue
		}
		hold := Hold{Note: note}
		if match := heldVersion.FindStringSubmatch(note.Message); match != nil {
			hold.Minecraft = match[1]
		}
		holds = append(holds, hold)
	}
	return holds, rest
}

// HoldSummary says in a few words what holds the server back, as in "26.2 by dynmap, essentialsx". It is empty if nothing does.
func (s *Server) HoldSummary() string {
	var held string
	var holders []string
	for _, hold := range s.Holds {
		held = cmp.Or(held, hold.Minecraft)
		holder := hold.Plugin
		switch {
		case holder != "":
		case hold.Minecraft != "":
			holder = "Java"
		default:
			holder = "paperVersion"
		}
		if !slices.Contains(holders, holder) {
			holders = append(holders, holder)
		}
	}
	if len(holders) == 0 {
		return ""
	}
	return strings.TrimSpace(held + " by " + few(holders))
}

// few names two items, and counts the rest.
func few(items []string) string {
	const most = 2
	if len(items) > most {
		return fmt.Sprintf("%s +%d", strings.Join(items[:most], ", "), len(items)-most)
	}
	return strings.Join(items, ", ")
}
