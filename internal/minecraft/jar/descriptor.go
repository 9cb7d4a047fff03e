package jar

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
)

var (
	validName     = regexp.MustCompile(`^[A-Za-z0-9_.-]+$`)
	reservedNames = []string{"bukkit", "minecraft", "mojang", "spigot", "paper", ".", ".."}
)

// parsing lets one descriptor at a time be in memory as nodes.
var parsing sync.Mutex

// parseDescriptor returns a descriptor's facts and the name of its main class.
func parseDescriptor(text []byte, paperPlugin bool) (release.Jar, string, error) {
	parsing.Lock()
	defer parsing.Unlock()
	root, err := parseYAML(text)
	if err != nil {
		return release.Jar{}, "", err
	}
	var f fields
	facts := release.Jar{
		Name:        f.pluginName(root["name"]),
		Version:     f.required("version", root["version"]),
		Provides:    f.names("provides", root["provides"]),
		PaperPlugin: paperPlugin,
	}
	main := f.required("main", root["main"])
	if paperPlugin {
		facts.APIVersion = f.required("api-version", root["api-version"])
		facts.Depend = f.paperDependencies(root["dependencies"])
		facts.HasLoader = root["loader"] != nil
	} else {
		facts.APIVersion = f.text("api-version", root["api-version"])
		facts.Depend = f.names("depend", root["depend"])
		if libraries := root["libraries"]; libraries != nil {
			facts.Libraries = len(libraries.Content)
		}
		// Paper refuses the whole file if either of these is not a list.
		f.items("softdepend", root["softdepend"])
		f.items("loadbefore", root["loadbefore"])
	}
	return facts, main, f.err
}

// fields reads values and keeps the first problem.
type fields struct {
	err error
}

func (f *fields) fail(format string, args ...any) {
	f.err = cmp.Or(f.err, fmt.Errorf(format, args...))
}

func (f *fields) text(field string, node *yaml.Node) string {
	switch {
	case node == nil:
	case node.Kind != yaml.ScalarNode:
		f.fail("%s must be a single value", field)
	case len(node.Value) > MaxTextLength:
		f.fail("%s is over the limit of %d bytes", field, MaxTextLength)
	default:
		return node.Value
	}
	return ""
}

func (f *fields) required(field string, node *yaml.Node) string {
	if node == nil {
		f.fail("%s is missing", field)
	}
	return f.text(field, node)
}

func (f *fields) pluginName(node *yaml.Node) string {
	name := f.required("name", node)
	if !validName.MatchString(name) {
		f.fail("name %q may hold only letters, digits, '_', '.' and '-'", name)
	}
	if slices.Contains(reservedNames, strings.ToLower(name)) {
		f.fail("name %q is reserved", name)
	}
	return name
}

func (f *fields) items(field string, node *yaml.Node) []*yaml.Node {
	switch {
	case node == nil:
	case node.Kind != yaml.SequenceNode:
		f.fail("%s must be a list", field)
	case len(node.Content) > MaxNames:
		f.fail("%s is over the limit of %d entries", field, MaxNames)
	default:
		return node.Content
	}
	return nil
}

func (f *fields) names(field string, node *yaml.Node) []string {
	var names []string
	for _, item := range f.items(field, node) {
		name := f.required("an entry of "+field, resolve(item))
		names = appendNew(names, strings.ReplaceAll(name, " ", "_"))
	}
	return names
}

// paperDependencies returns the required ones. They are required by default in the map form, but not in the older list form.
func (f *fields) paperDependencies(node *yaml.Node) []string {
	var names []string
	if node != nil && node.Kind != yaml.MappingNode {
		for _, item := range f.items("dependencies", node) {
			if entry := mappingOf(resolve(item), "name", "required"); isTrue(entry["required"], false) {
				names = appendNew(names, f.required("a dependency's name", entry["name"]))
			}
		}
		return names
	}
	phases := mappingOf(node)
	for _, phase := range []string{"bootstrap", "server"} {
		entries := mappingOf(phases[phase])
		if len(entries) > MaxNames {
			f.fail("dependencies.%s is over the limit of %d entries", phase, MaxNames)
			return nil
		}
		for _, name := range slices.Sorted(maps.Keys(entries)) {
			if isTrue(mappingOf(entries[name], "required")["required"], true) {
				names = appendNew(names, f.text("a dependency's name", &yaml.Node{Kind: yaml.ScalarNode, Value: name}))
			}
		}
	}
	return names
}

// isTrue knows the spellings of YAML 1.1, which is what Paper reads.
func isTrue(node *yaml.Node, fallback bool) bool {
	if node == nil {
		return fallback
	}
	return slices.Contains([]string{"true", "yes", "on", "y", "t", "1"}, strings.ToLower(node.Value))
}

func appendNew(names []string, name string) []string {
	if slices.Contains(names, name) {
		return names
	}
	return append(names, name)
}
