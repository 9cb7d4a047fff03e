package volume

import (
	"fmt"
	"path"
	"syscall"

	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
	"mc.k8s.lex.la/minecraft-operator/internal/minecraft/gamelog"
)

// Disk measures the volume. With an earlier Disk.LogSize, it also searches the rest of the log for a failed write.
func (v *Volume) Disk(logFrom *int64) *agentapi.Disk {
	// A file system that does not say has no total, which is never taken for full.
	space, _ := v.Space()
	disk := &agentapi.Disk{Free: space.Free, Total: space.Total}
	if layout, err := v.Layout(agentapi.Location{}); err == nil {
		if info, err := v.Lstat(path.Join(layout.World, "level.dat")); err == nil {
			disk.LevelStamp = fmt.Sprint(info.ModTime().UnixNano())
			// The game replaces the file, which shows even where times are kept in whole seconds.
			if stat, ok := info.Sys().(*syscall.Stat_t); ok {
				disk.LevelStamp += fmt.Sprint("/", stat.Ino)
			}
		}
	}
	if log, info, err := v.Open(LatestLog); err == nil {
		defer func() { _ = log.Close() }()
		if disk.LogSize = info.Size(); logFrom != nil {
			disk.WriteFailure = gamelog.WriteFailure(log, *logFrom, disk.LogSize)
		}
	}
	return disk
}

// StoppedCleanly reports whether the log, from an offset on, shows an orderly stop in which no write failed.
func (v *Volume) StoppedCleanly(logFrom int64) bool {
	log, info, err := v.Open(LatestLog)
	if err != nil {
		return false
	}
	defer func() { _ = log.Close() }()
	return gamelog.SavedAtStop(log, logFrom, info.Size()) && gamelog.WriteFailure(log, logFrom, info.Size()) == ""
}
