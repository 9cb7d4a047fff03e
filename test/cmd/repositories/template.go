package main

import (
	"cmp"
	"encoding/json"
	"io/fs"
	"path"
	"regexp"
	"strings"

	"mc.k8s.lex.la/minecraft-operator/test/standin/repositories"
)

var placeholder = regexp.MustCompile(`\$\{[^}]*\}`)

// template is a plugin's descriptors as its source has them, with placeholders that its build fills in.
type template struct {
	plugin string
	// descriptors are keyed by file name.
	descriptors map[string]string
}

// findTemplate takes the folder descriptors/NAME that a slug starts with, the longest first, or else the one whose
// plugin has the slug for its name. A project with neither gets the least descriptor that loads, under its title.
func findTemplate(folder fs.FS, recording repositories.Recording) template {
	var project struct{ Title string }
	_ = json.Unmarshal(recording.Project, &project) // Most recordings have no reply about the project.
	slug := recording.Slug
	found := template{plugin: cmp.Or(strings.ReplaceAll(project.Title, " ", ""), slug), descriptors: map[string]string{"plugin.yml": "name: ${name}\nversion: '${version}'\nmain: any\napi-version: '1.13'\n"}}
	names, _ := fs.Glob(folder, "descriptors/*")
	longest := 0
	for _, name := range names {
		candidate := readTemplate(folder, name)
		isPrefix := strings.HasPrefix(strings.ToLower(slug)+"-", strings.ToLower(candidate.plugin)+"-")
		switch {
		case len(candidate.descriptors) == 0:
		case isPrefix && len(candidate.plugin) > longest:
			found, longest = candidate, len(candidate.plugin)
		case longest == 0 && strings.Contains("\n"+candidate.descriptors["plugin.yml"], "\nname: "+slug+"\n"):
			found = candidate
		}
	}
	return found
}

func readTemplate(folder fs.FS, directory string) template {
	t := template{plugin: path.Base(directory), descriptors: map[string]string{}}
	for _, name := range []string{"plugin.yml", "paper-plugin.yml"} {
		if text, err := fs.ReadFile(folder, path.Join(directory, name)); err == nil {
			t.descriptors[name] = string(text)
		}
	}
	return t
}

// fill does a build's work on a descriptor, and points it at the one class that the jar has.
func (t template) fill(descriptor, version string) []byte {
	var filled strings.Builder
	for line := range strings.Lines(descriptor) {
		key, _, _ := strings.Cut(line, ":")
		values := map[string]string{"name": t.plugin, "version": version, "api-version": "1.13"}
		switch key {
		case "main":
			line = "main: " + pluginMain + "\n"
		case "bootstrapper", "loader":
			continue
		}
		filled.WriteString(placeholder.ReplaceAllStringFunc(line, func(string) string {
			value, known := values[key]
			delete(values, key)
			if !known {
				return "0"
			}
			return value
		}))
	}
	return []byte(filled.String())
}

func (c classes) recordedJar(t template, version string) entries {
	files := entries{pluginClass: c.pluginFor(17), "behaviour.properties": behaviour{}.properties()}
	for name, descriptor := range t.descriptors {
		files[name] = t.fill(descriptor, version)
	}
	return files
}
