package agentapi

import (
	"strings"
	"time"
)

const (
	// HoldDir holds HoldKey, which follows an annotation of the pod.
	HoldDir = "/etc/minecraft-operator/hold"
	// HoldKey is a value made by Hold while the manager may have saving off, and otherwise empty.
	HoldKey = "saving-off"

	// CommandBackupBegin turns saving off, for BackupLimit at most, and saves the world.
	CommandBackupBegin = "backup-begin"
	// CommandBackupEnd turns saving on again.
	CommandBackupEnd = "backup-end"
	// BackupLimit is the longest that anything can hold saving off.
	BackupLimit = 15 * time.Minute
)

// Saving is the state of the sidecar's guard, which turns saving on once nothing holds it off.
type Saving struct {
	// Hold is the value of HoldKey that the guard has seen.
	Hold string `json:"hold,omitempty"`
	// Backup is true between CommandBackupBegin and CommandBackupEnd.
	Backup bool `json:"backup,omitempty"`
}

// Hold asks the guard to turn saving on after a time. That is a duration, since the node's clock is not the manager's.
func Hold(limit time.Duration, occasion string) string { return limit.String() + " " + occasion }

// HoldLimit reads the time of a hold. It is zero for none.
func HoldLimit(hold string) time.Duration {
	text, _, _ := strings.Cut(hold, " ")
	limit, _ := time.ParseDuration(text)
	return min(limit, BackupLimit)
}
