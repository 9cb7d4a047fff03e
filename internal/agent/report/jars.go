package report

import (
	"io/fs"
	"maps"
	"path"
	"slices"

	"mc.k8s.lex.la/minecraft-operator/internal/agent/volume"
	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
	"mc.k8s.lex.la/minecraft-operator/internal/minecraft/jar"
)

const maxUnmanagedJars = 100

// jarCache spares a frequent report from opening jars that have not changed. Its keys are file names.
type jarCache map[string]knownJar

type knownJar struct {
	info fs.FileInfo
	// descriptor is zero for a file that is no plugin.
	descriptor release.Jar
}

// unmanaged lists the jars that the lock does not account for, and the names that they have or provide.
func (r *reader) unmanaged(managed map[string]string) (files, plugins []string) {
	names, _ := r.volume.List(volume.PluginsDir, ".jar")
	locked, found := slices.Collect(maps.Values(managed)), jarCache{}
	for _, name := range names {
		info, err := r.volume.Lstat(path.Join(volume.PluginsDir, name))
		if managed[name] != "" || err != nil || info.IsDir() || len(files) == maxUnmanagedJars {
			continue
		}
		known, cached := r.jars[name]
		if !cached || known.info.Size() != info.Size() || !known.info.ModTime().Equal(info.ModTime()) {
			known = knownJar{info, r.describe(name)}
		}
		files, found[name] = append(files, name), known
		// A jar with a locked plugin's name is moved aside at the next start.
		if plugin := known.descriptor; plugin.Name != "" && !slices.Contains(locked, plugin.Name) {
			plugins = append(append(plugins, plugin.Name), plugin.Provides...)
		}
	}
	r.jars = found
	slices.Sort(plugins)
	plugins = slices.Compact(plugins)
	return files, plugins[:min(len(plugins), agentapi.MaxListed)]
}

func (r *reader) describe(name string) release.Jar {
	file, info, err := r.volume.Open(path.Join(volume.PluginsDir, name))
	if err != nil {
		return release.Jar{}
	}
	defer func() { _ = file.Close() }()
	descriptor, _ := jar.Read(file, info.Size())
	return descriptor
}
