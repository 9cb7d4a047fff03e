// Package report says what is on a volume, over read-only HTTP.
package report

import (
	"errors"
	"io/fs"
	"path"
	"slices"

	"mc.k8s.lex.la/minecraft-operator/internal/agent/store"
	"mc.k8s.lex.la/minecraft-operator/internal/agent/volume"
	"mc.k8s.lex.la/minecraft-operator/internal/handover"
	"mc.k8s.lex.la/minecraft-operator/internal/jar"
	"mc.k8s.lex.la/minecraft-operator/internal/lock"
	"mc.k8s.lex.la/minecraft-operator/internal/minecraft/gamelog"
	"mc.k8s.lex.la/minecraft-operator/internal/minecraft/world"
)

const (
	maxUnmanagedJars = 100
	maxHistory       = 64 << 10
)

// Volume returns the parts of a report that come from the volume. What cannot be read is left out.
// With no levelName, the world is the one that the volume's server.properties names.
func Volume(v *volume.Volume, levelName string) handover.Report {
	report := handover.Report{World: readWorld(v, levelName)}
	// managed holds the plugin's name for each installed jar's file name.
	managed := make(map[string]string)
	if installed, encoded := v.ReadLock(volume.InstalledLock); installed != nil {
		report.Installed = lock.Name(encoded)
		for i, artifact := range store.Plugins(installed) {
			managed[path.Base(artifact.Path)] = installed.Plugins[i].Jar.Name
		}
	}
	report.UnmanagedJars = unmanagedJars(v, managed)
	report.Problems = problems(v, managed)
	return report
}

func readWorld(v *volume.Volume, levelName string) handover.World {
	minecraft, err := worldVersion(v, levelName)
	if err != nil {
		return handover.World{Unreadable: store.Failure(err).Message}
	}
	found := handover.World{Minecraft: minecraft}
	for _, name := range []string{".paper/version_history.json", "version_history.json"} {
		if history, err := v.Read(name, maxHistory); err == nil && found.Build == 0 {
			found.Build = world.Build(history, minecraft)
		}
	}
	return found
}

func worldVersion(v *volume.Volume, levelName string) (string, error) {
	properties, err := v.Read(volume.Properties, volume.MaxProperties)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	dir, err := volume.WorldDir(properties)
	if levelName != "" {
		dir, err = volume.LevelDir(levelName)
	}
	if err != nil {
		return "", err
	}
	return v.WorldVersion(dir)
}

func unmanagedJars(v *volume.Volume, managed map[string]string) []string {
	names, _ := v.List(volume.PluginsDir, ".jar")
	var unmanaged []string
	for _, name := range names {
		if managed[name] != "" {
			continue
		}
		if info, err := v.Lstat(path.Join(volume.PluginsDir, name)); err == nil && !info.IsDir() {
			unmanaged = append(unmanaged, name)
		}
		if len(unmanaged) == maxUnmanagedJars {
			break
		}
	}
	return unmanaged
}

func problems(v *volume.Volume, managed map[string]string) []handover.Problem {
	log, info, err := v.Open(volume.LatestLog)
	if err != nil {
		return nil
	}
	defer func() { _ = log.Close() }()
	found, _ := gamelog.Read(log, info.Size())
	var problems []handover.Problem
	for _, problem := range found {
		plugin := problem.Plugin
		if problem.Jar != "" {
			plugin = pluginIn(v, problem.Jar, managed)
		}
		if plugin == "" || !slices.ContainsFunc(problems, func(p handover.Problem) bool { return p.Plugin == plugin }) {
			problems = append(problems, handover.Problem{Plugin: plugin, Line: problem.Line})
		}
	}
	return problems
}

// pluginIn names the plugin in a jar. One with no readable descriptor goes by its file name.
func pluginIn(v *volume.Volume, fileName string, managed map[string]string) string {
	if name := managed[fileName]; name != "" {
		return name
	}
	file, info, err := v.Open(path.Join(volume.PluginsDir, fileName))
	if err != nil {
		return fileName
	}
	defer func() { _ = file.Close() }()
	descriptor, err := jar.Read(file, info.Size())
	if err != nil {
		return fileName
	}
	return descriptor.Name
}
