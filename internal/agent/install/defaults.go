package install

import (
	"fmt"
	"io/fs"
	"log/slog"
	"path"
	"slices"

	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
	gameconfig "mc.k8s.lex.la/minecraft-operator/internal/minecraft/config"
	"mc.k8s.lex.la/minecraft-operator/internal/minecraft/merge"
	"mc.k8s.lex.la/minecraft-operator/internal/minecraft/world"
)

// planDefaults replaces those of Paper's defaults that suit a cluster badly. A value that anybody else has
// chosen stays, and so does a file that cannot be edited.
func (job *installation) planDefaults() {
	job.defaults = map[string]int64{}
	for _, setting := range job.target.setup.Defaults {
		if job.target.owns(setting) {
			continue
		}
		if err := job.planDefault(setting); err != nil {
			slog.Warn("Leaving a setting as it is", "file", setting.Path, "key", setting.Key, "error", err)
		}
	}
}

func (job *installation) planDefault(setting agentapi.Default) error {
	file, err := job.config.load(setting.Path)
	if err != nil {
		return err
	}
	if file.unreadable != nil {
		return file.unreadable
	}
	id := setting.Path + " " + setting.Key
	value, set := gameconfig.Integer(file.wanted, setting.Key)
	if !set {
		value = setting.Paper
	}
	if earlier, ours := job.before.Defaults[id]; value != setting.Value && (value == setting.Paper || ours && value == earlier) {
		merged, err := merge.Apply(setting.Path, file.wanted, fmt.Appendf(nil, "settings:\n  %s: %d\n", setting.Key, setting.Value))
		if err != nil {
			return err
		}
		file.set(merged)
		value = setting.Value
	}
	if value == setting.Value && value != setting.Paper {
		job.defaults[id] = value
	}
	return nil
}

// owns reports whether the spec itself decides a setting: through a file that has its key, or a mount.
func (r *revision) owns(setting agentapi.Default) bool {
	mounted := func(mount string) bool { return world.Within(setting.Path, mount) }
	return slices.ContainsFunc(r.setup.Mounts, mounted) || slices.ContainsFunc(r.setup.Files, func(file agentapi.File) bool {
		if path.Clean(file.Path) != setting.Path {
			return false
		}
		content, _ := fs.ReadFile(r.contents, file.Key)
		_, set := gameconfig.Integer(content, setting.Key)
		return set
	})
}
