package jar

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"mc.k8s.lex.la/minecraft-operator/internal/core/prescan"
)

// parseYAML keeps the document as nodes: that preserves 1.20 as text, allows duplicate keys and expands no alias.
func parseYAML(text []byte) (mapping, error) {
	if len(text) > MaxDescriptorSize {
		return nil, fmt.Errorf("over the limit of %d MiB", MaxDescriptorSize>>20)
	}
	// Neither decoder fails. Authors' names and descriptions turn up in Windows code pages.
	text, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), text)
	text = bytes.ToValidUTF8(text, []byte("\uFFFD"))
	if _, err := prescan.YAML(text, MaxDescriptorEntries); err != nil {
		return nil, err
	}
	var document yaml.Node
	if err := yaml.Unmarshal(text, &document); err != nil {
		return nil, fmt.Errorf("%.200s", err.Error())
	}
	aliases := 0
	if err := checkLimits(&document, 0, &aliases); err != nil {
		return nil, err
	}
	if len(document.Content) == 0 || document.Content[0].Kind != yaml.MappingNode {
		return nil, errors.New("not a YAML map")
	}
	return mappingOf(document.Content[0]), nil
}

func checkLimits(node *yaml.Node, depth int, aliases *int) error {
	if depth > MaxDepth {
		return fmt.Errorf("nested deeper than the limit of %d levels", MaxDepth)
	}
	if node.Kind == yaml.AliasNode {
		if *aliases++; *aliases > MaxAliases {
			return fmt.Errorf("over the limit of %d aliases", MaxAliases)
		}
	}
	for _, child := range node.Content {
		if err := checkLimits(child, depth+1, aliases); err != nil {
			return err
		}
	}
	return nil
}

// mapping holds a YAML map's values with aliases followed. A null value is nil.
type mapping map[string]*yaml.Node

// mappingOf is empty for anything but a map. The last of duplicate keys wins, and own keys win over merged ones.
// If only names any keys, the others are left out: hundreds of aliases may lead to one large map.
func mappingOf(node *yaml.Node, only ...string) mapping {
	m := mapping{}
	m.fill(node, only, map[*yaml.Node]bool{})
	return m
}

func (m mapping) fill(node *yaml.Node, only []string, seen map[*yaml.Node]bool) {
	if node == nil || node.Kind != yaml.MappingNode || seen[node] {
		return
	}
	seen[node] = true
	var merged []*yaml.Node
	for i := len(node.Content) - 2; i >= 0; i -= 2 {
		key, value := resolve(node.Content[i]), resolve(node.Content[i+1])
		switch {
		case key == nil:
		case key.Tag == "!!merge" && value != nil && value.Kind == yaml.SequenceNode:
			merged = append(merged, value.Content...)
		case key.Tag == "!!merge":
			merged = append(merged, value)
		case len(only) == 0 || slices.Contains(only, key.Value):
			if _, taken := m[key.Value]; !taken {
				m[key.Value] = value
			}
		}
	}
	for _, other := range merged {
		m.fill(resolve(other), only, seen)
	}
}

func resolve(node *yaml.Node) *yaml.Node {
	if node != nil && node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	if node == nil || node.Tag == "!!null" {
		return nil
	}
	return node
}
