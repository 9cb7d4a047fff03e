// Package restore puts the files of a restore point in the place of a server's, all or nothing. They are first
// copied beside the server's, on the same volumes, so that what remains is renaming. A journal lets whoever comes
// next finish that, and no game starts before.
package restore

import (
	"encoding/json"
	"errors"
	"io/fs"
	"path"
	"slices"

	"mc.k8s.lex.la/minecraft-operator/internal/agent/volume"
	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
	"mc.k8s.lex.la/minecraft-operator/internal/minecraft/world"
)

const (
	planFile = volume.RestoreDir + "/plan.json"
	maxPlan  = 256 << 10
)

// Plan is what a restore replaces. Paths are relative to the server's folder.
type Plan struct {
	ID    string         `json:"id"`
	Files agentapi.Files `json:"files"`
	// Paths is empty for everything.
	Paths []string `json:"paths,omitempty"`
	// Obsolete are folders that must not outlast the restore, even if backups leave them out.
	Obsolete []string `json:"obsolete,omitempty"`
}

// Roots returns the server's folder, ".", and each volume that is mounted in it. Nothing can be renamed from one to another.
func (p *Plan) Roots() []string { return append([]string{"."}, p.Files.Volumes...) }

// RootOf returns the root that holds a path.
func (p *Plan) RootOf(name string) string {
	nearest := "."
	for _, root := range p.Files.Volumes {
		if Within(name, root) && Within(root, nearest) {
			nearest = root
		}
	}
	return nearest
}

// Incoming is where a root's new files wait, under the paths that they will have in the server's folder.
func Incoming(root string) string { return path.Join(root, volume.RestoreDir, "new") }

func outgoing(root string) string { return path.Join(root, volume.RestoreDir, "old") }

// Within is world.Within, with "." for the server's folder.
func Within(name, dir string) bool {
	return dir == "." || world.Within(name, dir)
}

// stays lists what no restore moves.
func (p *Plan) stays() []string { return slices.Concat(volume.Local(p.Files.Volumes), p.Files.Mounts) }

// Units lists the files and folders of a root that move whole, in a tree that stands at base for the server's folder.
// It goes into a folder only if something in there must stay.
func (p *Plan) Units(v *volume.Volume, base, root string) ([]string, error) {
	stays := p.stays()
	var units []string
	var visit func(dir string) error
	visit = func(dir string) error {
		entries, err := v.Entries(path.Join(base, dir))
		for _, entry := range entries {
			name := path.Join(dir, entry.Name())
			below := func(other string) bool { return Within(other, name) }
			chosen := len(p.Paths) == 0 || slices.ContainsFunc(p.Paths, func(chosen string) bool { return Within(name, chosen) })
			switch {
			case slices.Contains(stays, name):
			case chosen && !slices.ContainsFunc(stays, below):
				units = append(units, name)
			case chosen || slices.ContainsFunc(p.Paths, below):
				err = errors.Join(err, visit(name))
			}
		}
		return err
	}
	err := visit(root)
	slices.Sort(units)
	return units, err
}

// Seal says that the incoming files are whole and on disk.
func (p *Plan) Seal(v *volume.Volume) error {
	for _, root := range p.Roots() {
		if err := v.SyncTree(Incoming(root)); err != nil {
			return err
		}
	}
	return volume.WriteJSON(v, planFile, p)
}

// load returns the zero value for a file that is missing or malformed. One that cannot be read is an error.
func load[T any](v *volume.Volume, name string) (value T, err error) {
	data, err := v.Read(name, maxPlan)
	if errors.Is(err, fs.ErrNotExist) {
		return value, nil
	} else if err != nil {
		return value, err
	}
	var decoded T
	if json.Unmarshal(data, &decoded) == nil {
		value = decoded
	}
	return value, nil
}
