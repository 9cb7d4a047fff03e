package world

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"mc.k8s.lex.la/minecraft-operator/internal/core/version"
)

// DefaultName is the level-name of a server that sets none.
const DefaultName = "world"

// OneFolderSince is the version from which all dimensions are inside the main world's folder. Its first
// start builds that folder anew and renames it into place.
var OneFolderSince = version.Release(26, 1, 0)

// Before that, each of these dimensions has a folder beside the main world's, with its regions one level down.
var dimensions = []struct{ suffix, regions, name string }{{"_nether", "DIM-1", "the_nether"}, {"_the_end", "DIM1", "the_end"}}

// Dir returns the main world's folder, relative to the server's, whose absolute path is root. Container is
// Bukkit's world-container, and name is level-name. Either may be empty for its default.
func Dir(root, container, name string) (string, error) {
	inside := func(setting, value string) (string, error) {
		dir := path.Clean(value)
		if rest, found := strings.CutPrefix(dir+"/", root+"/"); found {
			dir = path.Clean(rest)
		}
		if !filepath.IsLocal(dir) {
			// The value is not quoted: in a damaged file it may have swallowed a line with a password.
			return "", fmt.Errorf("%s is outside the volume: name a folder inside it", setting)
		}
		return dir, nil
	}
	parent, err := inside("settings.world-container of bukkit.yml", container)
	if err != nil {
		return "", err
	}
	level, err := inside("level-name of server.properties", cmp.Or(name, DefaultName))
	return path.Join(parent, level), err
}

// Folders returns the folders that hold the dimensions of the world in dir, in either layout.
func Folders(dir string) []string {
	folders := []string{dir}
	for _, dimension := range dimensions {
		folders = append(folders, dir+dimension.suffix)
	}
	return folders
}

// MainFolder returns the main world of a folder such as world_nether, and any other folder as it is.
func MainFolder(folder string) string {
	for _, dimension := range dimensions {
		if main, found := strings.CutSuffix(folder, dimension.suffix); found {
			return main
		}
	}
	return folder
}

// MovedPath returns where a file of the world in dir belongs from OneFolderSince on, if that is elsewhere.
func MovedPath(dir, name string) (string, bool) {
	within := func(dimension, rest string) string { return path.Join(dir, "dimensions/minecraft", dimension, rest) }
	for _, dimension := range dimensions {
		if rest, found := strings.CutPrefix(name, dir+dimension.suffix+"/"); found {
			return within(dimension.name, strings.TrimPrefix(rest, dimension.regions+"/")), true
		}
	}
	rest, found := strings.CutPrefix(name, dir+"/")
	if !found {
		return "", false
	}
	switch top, below, _ := strings.Cut(rest, "/"); top {
	case "paper-world.yml", "region", "entities", "poi":
		return within("overworld", rest), true
	case "playerdata":
		return path.Join(dir, "players/data", below), true
	case "stats", "advancements":
		return path.Join(dir, "players", rest), true
	}
	return "", false
}

// SplitBy reports whether a mount at a path would put part of the world in dir, or all of it, on another
// volume. Data packs are only read, and may be mounted.
func SplitBy(dir, mount string) bool {
	if Within(mount, path.Join(dir, "datapacks")) {
		return false
	}
	for _, folder := range Folders(dir) {
		if Within(folder, mount) || Within(mount, folder) {
			return true
		}
	}
	return false
}

// Within reports whether a clean path is a folder or lies below it.
func Within(name, folder string) bool {
	return name == folder || strings.HasPrefix(name, folder+"/")
}

// CheckFile refuses a file that must not be written to the world in dir from OneFolderSince on.
func CheckFile(dir, name string) error {
	moved, _ := MovedPath(dir, name)
	if moved == "" || Within(name, dir) {
		return nil
	}
	return fmt.Errorf("is in a folder that Paper takes for an unmigrated world from Minecraft %s on, at every start: "+
		"change the path to %s, or keep paperVersion below %[1]s", OneFolderSince, moved)
}
