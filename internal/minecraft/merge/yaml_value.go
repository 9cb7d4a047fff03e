package merge

import (
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// The plain scalars that YAML 1.1, which Paper reads, does not take for strings.
var (
	yamlNull  = regexp.MustCompile(`^(~|null|Null|NULL|)$`)
	yamlTrue  = regexp.MustCompile(`^(true|True|TRUE|yes|Yes|YES|on|On|ON)$`)
	yamlFalse = regexp.MustCompile(`^(false|False|FALSE|no|No|NO|off|Off|OFF)$`)
	yamlOther = regexp.MustCompile(`^(<<` +
		`|[-+]?(0b[01_]+|0x[0-9a-fA-F_]+|\.(inf|Inf|INF|nan|NaN|NAN))` +
		`|[-+]?([0-9][0-9_]*(:[0-5]?[0-9])*(\.[0-9_]*)?|\.[0-9_]+)([eE][-+]?[0-9]+)?` +
		`|\d{4}-\d\d?-\d\d?(([Tt]|[ \t]+)\d\d?:\d\d:\d\d(\.\d*)?([ \t]*(Z|[-+]\d\d?(:\d\d)?))?)?)$`)
)

const (
	stringTag = "!!str"
	nullTag   = "!!null"
	// implicitTag stands for a type that a plain scalar has by its spelling. Which one is left to the game's parser.
	implicitTag = "?"
)

// value is what a node means, with aliases, << and repeated keys resolved. It never changes, so it can be shared.
type value struct {
	kind  yaml.Kind
	style yaml.Style
	tag   string
	// text is a scalar's content.
	text string
	// writtenTag and writtenText are how the author spelled them.
	writtenTag, writtenText string
	items                   []*value
	entries                 []entry
	// size, nodes and depth are those of the value written out in full.
	size, nodes, depth int32
}

type entry struct{ key, value *value }

// tagOf counts a scalar as a string only if YAML 1.1 and 1.2 agree, since some plugins bring a parser of their own.
func tagOf(node *yaml.Node) string {
	switch {
	case node.Kind != yaml.ScalarNode || node.Style != 0:
		return node.ShortTag()
	case yamlNull.MatchString(node.Value):
		return nullTag
	case node.ShortTag() != stringTag, yamlTrue.MatchString(node.Value), yamlFalse.MatchString(node.Value), yamlOther.MatchString(node.Value):
		return implicitTag
	}
	return stringTag
}

// name is how Bukkit knows a key: 1 and '1' are one key, and so are on and 'true'.
func (v *value) name() string {
	switch {
	case v.kind != yaml.ScalarNode:
		return inline(v, true)
	case v.tag == nullTag:
		return "null"
	case v.tag == implicitTag && yamlTrue.MatchString(v.text):
		return "true"
	case v.tag == implicitTag && yamlFalse.MatchString(v.text):
		return "false"
	}
	return v.text
}

func (v *value) isMergeKey() bool { return v.text == "<<" && v.tag != stringTag }

func (v *value) isEmpty() bool { return len(v.items)+len(v.entries) == 0 }

func (v *value) isBlockScalar() bool { return v.style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 }

func (v *value) isPlain() bool { return v.kind == yaml.ScalarNode && v.style&^yaml.TaggedStyle == 0 }

func (v *value) isFlow() bool { return v.style&yaml.FlowStyle != 0 }

func (v *value) byName() map[string]*value {
	values := make(map[string]*value, len(v.entries))
	for _, e := range v.entries {
		values[e.key.name()] = e.value
	}
	return values
}

// hasComplexKey finds what a placeholder such as {{player}} becomes when it is not quoted.
func (v *value) hasComplexKey() bool {
	return slices.ContainsFunc(v.items, (*value).hasComplexKey) ||
		slices.ContainsFunc(v.entries, func(e entry) bool { return e.key.kind != yaml.ScalarNode || e.value.hasComplexKey() })
}

func (v *value) equal(other *value) bool {
	if v.kind != other.kind || v.tag != other.tag || len(v.entries) != len(other.entries) {
		return false
	}
	if v.kind == yaml.ScalarNode {
		return v.tag == nullTag || v.text == other.text
	}
	values := other.byName()
	return slices.EqualFunc(v.items, other.items, (*value).equal) && !slices.ContainsFunc(v.entries, func(e entry) bool {
		counterpart := values[e.key.name()]
		return counterpart == nil || !e.value.equal(counterpart)
	})
}

// with returns the value that a patch makes of v. Every part that does not change is the same pointer as before.
func (v *value) with(patch *value) *value {
	if v.kind != yaml.MappingNode || patch.kind != yaml.MappingNode {
		if v.equal(patch) {
			return v
		}
		return patch
	}
	merged := *v
	merged.entries = slices.Clone(v.entries)
	if v.isEmpty() {
		merged.style = patch.style
	}
	changes := patch.byName()
	for i, e := range v.entries {
		if change := changes[e.key.name()]; change != nil {
			merged.entries[i].value = e.value.with(change)
			delete(changes, e.key.name())
		}
	}
	for _, e := range patch.entries {
		if changes[e.key.name()] != nil {
			merged.entries = append(merged.entries, e)
		}
	}
	if slices.Equal(merged.entries, v.entries) {
		return v
	}
	return &merged
}

// isSpace says whether YAML takes a character for white space or a line break.
func isSpace(r rune) bool { return r == ' ' || r == '\t' || isBreak(r) }

func isBreak(r rune) bool { return strings.ContainsRune("\n\r\u0085\u2028\u2029", r) }
