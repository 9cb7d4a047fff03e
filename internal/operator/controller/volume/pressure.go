package volume

import (
	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
)

// plenty is enough room on any volume. One that is a folder of a node's large disk reports that disk's size.
const plenty = 5 << 30

// pressureOf is Low below a tenth of the volume. It stays so until a fifth more is free, so that it does not flap.
func pressureOf(disk *agentapi.Disk, before v1alpha1.DiskPressure) v1alpha1.DiskPressure {
	low := min(disk.Total/10, plenty)
	if before != "" {
		low += low / 5
	}
	switch {
	case disk.Full():
		return v1alpha1.DiskFull
	case disk.Free < low:
		return v1alpha1.DiskLow
	}
	return ""
}
