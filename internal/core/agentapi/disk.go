package agentapi

import "fmt"

// leastFree is the room below which a save is taken to have failed. Small writes may still succeed there.
const leastFree = 1 << 20

// Disk is the room on a volume, and the traces that a save leaves on it.
type Disk struct {
	// Free and Total are bytes. Total is 0 if the file system does not say.
	Free  int64 `json:"free"`
	Total int64 `json:"total"`
	// LevelStamp changes whenever level.dat is written. It is empty if there is none.
	LevelStamp string `json:"levelStamp,omitempty"`
	// LogSize is the length of the game's log.
	LogSize int64 `json:"logSize,omitempty"`
	// WriteFailure is a line of that log, past ParamLogFrom, that tells of a failed write.
	WriteFailure string `json:"writeFailure,omitempty"`
}

// Full reports whether the game can no longer count on a write.
func (d *Disk) Full() bool { return d.Total > 0 && d.Free < leastFree }

// SaveProblem says why a save between two looks at the disk did not reach it, or is empty if it did.
// Paper answers "Saved the game" either way.
func SaveProblem(before, after *Disk) string {
	switch {
	case after.Full():
		return "the volume is full"
	case after.WriteFailure != "":
		return fmt.Sprintf("its log says %q", after.WriteFailure)
	case after.LevelStamp != "" && after.LevelStamp == before.LevelStamp:
		return "level.dat was not written"
	}
	return ""
}
