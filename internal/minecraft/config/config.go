// Package config reads the few settings of Paper's YAML files that change where its files are or how it is reached.
package config

import (
	"bytes"

	"go.yaml.in/yaml/v2"

	"mc.k8s.lex.la/minecraft-operator/internal/core/prescan"
)

// Paper's files, relative to its working directory.
const (
	BukkitFile = "bukkit.yml"
	SpigotFile = "spigot.yml"
	GlobalFile = "config/paper-global.yml"
)

// Limits of each of them.
const (
	MaxSize    = 256 << 10
	maxEntries = 20_000
)

// Bukkit is the settings section of bukkit.yml. A nil field is absent.
type Bukkit struct {
	// WorldContainer is the parent of the world folders.
	WorldContainer *string `yaml:"world-container"`
	// UpdateFolder is inside the plugins folder. Blank turns it off.
	UpdateFolder *string `yaml:"update-folder"`
}

// ParseBukkit reads bukkit.yml.
func ParseBukkit(file []byte) Bukkit {
	return decode[struct{ Settings Bukkit }](file).Settings
}

// ExpectsProxyProtocol reports whether paper-global.yml makes every connection need a PROXY header.
func ExpectsProxyProtocol(file []byte) bool {
	type proxies struct {
		ProxyProtocol bool `yaml:"proxy-protocol"`
	}
	return decode[struct{ Proxies proxies }](file).Proxies.ProxyProtocol
}

// Integer returns a whole number of a file's settings section.
func Integer(file []byte, key string) (int64, bool) {
	value := decode[struct{ Settings map[string]integer }](file).Settings[key]
	return value.number, value.valid
}

type integer struct {
	number int64
	valid  bool
}

func (i *integer) UnmarshalYAML(unmarshal func(any) error) error {
	i.valid = unmarshal(&i.number) == nil
	return nil
}

// decode reads YAML 1.1, as Paper does. Like Paper, it leaves what it cannot read at its default.
func decode[T any](file []byte) (settings T) {
	if len(file) > MaxSize {
		return settings
	}
	file = bytes.ToValidUTF8(file, []byte("\uFFFD"))
	if _, err := prescan.YAML(file, maxEntries); err == nil {
		_ = yaml.Unmarshal(file, &settings)
	}
	return settings
}
