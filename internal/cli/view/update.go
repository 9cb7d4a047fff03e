package view

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/duration"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
)

// Update is a pending or running update.
type Update struct {
	// Changes lists Paper first, then plugins, then settings. It is empty once the update is past its stop.
	Changes []Change `json:"changes"`
	// UpgradesMinecraft is true if the update cannot be undone.
	UpgradesMinecraft bool                `json:"upgradesMinecraft"`
	FoundAt           *metav1.Time        `json:"foundAt,omitempty"`
	Step              v1alpha1.UpdateStep `json:"step,omitempty"`
	// Running is true from the players' warning to the verdict.
	Running bool `json:"running"`
	// Blocked is true if a step keeps failing. The operator tries again, and the server runs on.
	Blocked bool `json:"blocked,omitempty"`
	// Progress is what the update waits for or, if it is running, what it is doing.
	Progress Reason `json:"progress"`
}

// Change is one thing that an update changes. From is empty for what is added, To for what is removed, and both for a setting.
type Change struct {
	Kind ChangeKind `json:"kind"`
	Name string     `json:"name"`
	From string     `json:"from,omitempty"`
	To   string     `json:"to,omitempty"`
}

// ChangeKind is what a Change is about.
type ChangeKind string

// Kinds of change.
const (
	ChangePaper   ChangeKind = "paper"
	ChangePlugin  ChangeKind = "plugin"
	ChangeSetting ChangeKind = "setting"
)

// Reasons of the Updating condition.
const (
	reasonOutsideWindow = "OutsideWindow"
	reasonOnRequestOnly = "OnRequestOnly"
	// ReasonSaveFailed is a server that is not stopped because it cannot save its world.
	ReasonSaveFailed = "SaveFailed"
)

// blocking are the reasons that seldom pass without a person.
var blocking = []string{
	string(agentapi.DownloadFailed), string(agentapi.DiskFull), string(agentapi.WorldNewer), string(agentapi.InstallFailed),
	ReasonSaveFailed, "TrialFailed", "SnapshotFailed", "SnapshotAPIMissing",
}

// waits words the reasons of the Updating condition. Any other is shown as it is.
var waits = map[string]string{
	reasonOnRequestOnly: "on request",
	"Staging":           "downloading",
	"Resolving":         "resolving",
	"NothingPending":    "resolving",
	"ServerNotReady":    "once it is up",
	"AwaitingTrial":     "after its trial",
	"ConcurrencyLimit":  "queued",
	"WaitingForPlayers": "once it is empty",
	"Suspended":         "once resumed",
	"Paused":            "once unpaused",

	"SnapshotInProgress": "after a snapshot",
}

func viewUpdate(object *v1alpha1.PaperMCServer) *Update {
	status := &object.Status
	running := status.Phase == v1alpha1.PhaseUpdating
	if status.AvailableUpdate == nil && !running {
		return nil
	}
	update := &Update{Changes: []Change{}, Running: running, Progress: Reason{Reason: "Resolving"}}
	if status.Update != nil && status.Update.Purpose != v1alpha1.PurposeSuspend {
		update.Step = status.Update.Step
	}
	switch updating := meta.FindStatusCondition(status.Conditions, v1alpha1.ConditionUpdating); {
	case status.Stopped == v1alpha1.StoppedSuspended:
		update.Progress = Reason{"Suspended", "A suspended server updates once it runs again."}
	case updating != nil:
		update.Progress = Reason{updating.Reason, updating.Message}
	}
	update.Blocked = slices.Contains(blocking, update.Progress.Reason)
	if available := status.AvailableUpdate; available != nil {
		update.FoundAt, update.Changes = &available.FoundAt, changesOf(status.CurrentPaperVersion, available)
		update.UpgradesMinecraft = Minecraft(available.PaperVersion) != Minecraft(status.CurrentPaperVersion)
	}
	return update
}

func changesOf(current string, available *v1alpha1.AvailableUpdate) []Change {
	changes := []Change{}
	if available.PaperVersion != current {
		changes = append(changes, Change{ChangePaper, "Paper", current, available.PaperVersion})
	}
	for _, plugin := range available.Plugins {
		changes = append(changes, Change{ChangePlugin, plugin.Name, plugin.PreviousVersion, plugin.Version})
	}
	for _, setting := range available.Settings {
		changes = append(changes, Change{Kind: ChangeSetting, Name: setting})
	}
	return changes
}

// AwaitsWindow reports whether the update lacks only its window, or a request.
func (u *Update) AwaitsWindow() bool {
	return u.Progress.Reason == reasonOutsideWindow || u.Progress.Reason == reasonOnRequestOnly
}

// Summary says in a few words what changes, as in "Minecraft 26.2, 3 plugins, settings".
func (u *Update) Summary() string {
	var parts []string
	var plugins, settings []Change
	for _, change := range u.Changes {
		switch {
		case change.Kind == ChangePlugin:
			plugins = append(plugins, change)
		case change.Kind == ChangeSetting:
			settings = append(settings, change)
		case u.UpgradesMinecraft:
			parts = append(parts, "Minecraft "+Minecraft(change.To))
		default:
			parts = append(parts, "build "+strings.TrimPrefix(change.To, Minecraft(change.To)+"-build-"))
		}
	}
	switch {
	case len(plugins) > 1:
		parts = append(parts, fmt.Sprintf("%d plugins", len(plugins)))
	case len(plugins) == 1 && plugins[0].To == "":
		parts = append(parts, "remove "+plugins[0].Name)
	case len(plugins) == 1:
		parts = append(parts, plugins[0].Name+" "+plugins[0].To)
	}
	switch {
	case len(settings) > 1:
		parts = append(parts, "settings")
	case len(settings) == 1:
		parts = append(parts, settings[0].Name)
	case len(parts) == 0:
		return "restart"
	}
	return strings.Join(parts, ", ")
}

// UpdateTiming says in a few words when the update comes, as in "in 2d3h", "on request" or "now: saving". It is empty if there is none.
func (s *Server) UpdateTiming(now time.Time) string {
	switch update := s.Update; {
	case update == nil:
		return ""
	case update.Running:
		return "now: " + strings.ToLower(string(update.Step))
	case update.Progress.Reason == reasonOutsideWindow && s.NextWindow != nil:
		return Relative(s.NextWindow.Time, now)
	case waits[update.Progress.Reason] != "":
		return waits[update.Progress.Reason]
	default:
		return update.Progress.Reason
	}
}

// Relative words a time as "in 2d3h" or "5m ago".
func Relative(at, now time.Time) string {
	if at.After(now) {
		return "in " + duration.HumanDuration(at.Sub(now))
	}
	return duration.HumanDuration(now.Sub(at)) + " ago"
}
