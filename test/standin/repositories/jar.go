package repositories

import (
	"archive/zip"
	"bytes"
	"cmp"
	"maps"
	"slices"

	"go.yaml.in/yaml/v3"
)

// Descriptor describes a generated plugin jar.
type Descriptor struct {
	Name    string `json:"name,omitempty" yaml:"name"`
	Version string `json:"version,omitempty" yaml:"version"`
	// APIVersion defaults to 1.13.
	APIVersion string   `json:"apiVersion,omitempty" yaml:"api-version"`
	Depend     []string `json:"depend,omitempty" yaml:"depend,omitempty"`
	Provides   []string `json:"provides,omitempty" yaml:"provides,omitempty"`
	// Java is the main class's Java version, 17 by default.
	Java int `json:"java,omitempty" yaml:"-"`
}

// PluginJar returns a jar with a plugin.yml and the header of a main class: enough to inspect, not to run.
func PluginJar(d Descriptor) []byte {
	d.APIVersion = cmp.Or(d.APIVersion, "1.13")
	text, err := yaml.Marshal(d)
	must(err)
	return Zip(map[string][]byte{
		"plugin.yml":         append(text, "main: standin.Main\n"...),
		"standin/Main.class": {0xCA, 0xFE, 0xBA, 0xBE, 0, 0, 0, byte(44 + cmp.Or(d.Java, 17))},
	})
}

// Zip returns an archive of entries. The same entries give the same bytes.
func Zip(entries map[string][]byte) []byte {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		entry, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Store})
		must(err)
		_, err = entry.Write(entries[name])
		must(err)
	}
	must(archive.Close())
	return out.Bytes()
}

// must is for writes to memory, which fail only by a mistake in this package.
func must(err error) {
	if err != nil {
		panic(err)
	}
}
