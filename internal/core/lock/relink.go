package lock

import "slices"

// Relink returns a lock with the plugins whose download has changed taken from a fresher one: those whose
// address serves another file, and those whose release has another address. It is nil if there are none.
func Relink(stale, fresh *Lock) *Lock {
	relinked, changed := *stale, false
	relinked.Plugins = slices.Clone(stale.Plugins)
	for i := range relinked.Plugins {
		old := &relinked.Plugins[i]
		now := fresh.Plugin(old.Jar.Name)
		if now == nil || now.Project != old.Project {
			continue
		}
		if sameAddress, sameFile := now.File.URL == old.File.URL, now.File.Hash == old.File.Hash; sameAddress != sameFile {
			*old, changed = *now, true
		}
	}
	if !changed {
		return nil
	}
	return &relinked
}
