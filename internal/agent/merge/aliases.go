package merge

import (
	"errors"
	"slices"

	"go.yaml.in/yaml/v3"
)

// expand returns a copy of a node with no anchors, aliases, << or repeated keys, of at most budget nodes.
func expand(node *yaml.Node, budget *int, depth int) (*yaml.Node, error) {
	if *budget--; *budget < 0 || depth > maxDepth {
		return nil, errors.New("it is nested too deeply, or its aliases expand too far")
	}
	if node.Kind == yaml.AliasNode {
		return expand(node.Alias, budget, depth+1)
	}
	clone := *node
	clone.Anchor, clone.Content = "", nil
	for _, child := range node.Content {
		expanded, err := expand(child, budget, depth+1)
		if err != nil {
			return nil, err
		}
		clone.Content = append(clone.Content, expanded)
	}
	if clone.Kind == yaml.MappingNode {
		return &clone, flatten(&clone)
	}
	return &clone, nil
}

// flatten leaves each key once: the mapping's own last, or else the first that it inherits.
func flatten(mapping *yaml.Node) error {
	own := keyIndex(mapping)
	var content, parents []*yaml.Node
	for i := 0; i < len(mapping.Content); i += 2 {
		switch key, value := mapping.Content[i], mapping.Content[i+1]; {
		case key.Kind != yaml.ScalarNode:
			return errors.New("it has a key that is a list or a mapping; quote a value that starts with {")
		case key.Tag == mergeTag && value.Kind == yaml.SequenceNode:
			parents = append(parents, value.Content...)
		case key.Tag == mergeTag:
			parents = append(parents, value)
		case own[key.Value] == i:
			content = append(content, key, value)
		}
	}
	for _, parent := range parents {
		if parent.Kind != yaml.MappingNode {
			return errors.New("its << is not followed by a mapping")
		}
		for pair := range slices.Chunk(parent.Content, 2) {
			if _, taken := own[pair[0].Value]; !taken {
				own[pair[0].Value] = len(content)
				content = append(content, pair...)
			}
		}
	}
	mapping.Content = content
	return nil
}

// inherited returns a copy of the value that a mapping gets for a key through <<, or nil.
func inherited(mapping *yaml.Node, key string) (*yaml.Node, error) {
	parents := &yaml.Node{Kind: yaml.MappingNode}
	for i := 0; i < len(mapping.Content); i += 2 {
		if mapping.Content[i].Tag == mergeTag {
			parents.Content = append(parents.Content, mapping.Content[i:i+2]...)
		}
	}
	parents, err := expand(parents, new(maxNodes), 0)
	if err != nil {
		return nil, err
	}
	if i, exists := keyIndex(parents)[key]; exists {
		return parents.Content[i+1], nil
	}
	return nil, nil
}
