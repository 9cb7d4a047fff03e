package merge

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"slices"

	"go.yaml.in/yaml/v3"
)

const (
	mergeTag = "!!merge"
	nullTag  = "!!null"
	// maxNodes bounds what aliases may expand to.
	maxNodes = 200_000
)

func mergeYAML(base, patch []byte) ([]byte, error) {
	changes, err := yamlDocument(patch)
	if err == nil && changes != nil {
		changes, err = expand(changes.Content[0], new(maxNodes), 0)
	}
	if err != nil {
		return nil, badPatch("a YAML mapping", err)
	}
	document, err := yamlDocument(base)
	if err != nil {
		return nil, badBase("a YAML mapping", err)
	}
	if changes == nil {
		return base, nil
	}
	if document == nil {
		document = &yaml.Node{Kind: yaml.DocumentNode, HeadComment: commentsOf(base), Content: []*yaml.Node{{Kind: yaml.MappingNode}}}
	}
	changed, err := mergeMapping(document.Content[0], changes)
	if err != nil {
		return nil, badBase("a YAML mapping", err)
	}
	if !changed {
		return base, nil
	}
	merged, err := encodeYAML(document)
	if err != nil {
		return nil, err
	}
	if _, err := yamlDocument(merged); err != nil {
		return nil, errors.New("merging would break the file, as by replacing a value that an alias refers to: use mode replace")
	}
	return withLineEndsOf(base, merged), nil
}

// yamlDocument returns nil for a file with nothing but comments.
func yamlDocument(text []byte) (*yaml.Node, error) {
	decoder := yaml.NewDecoder(bytes.NewReader(normalize(text)))
	var found *yaml.Node
	for {
		var document yaml.Node
		switch err := decoder.Decode(&document); {
		case errors.Is(err, io.EOF):
			return found, nil
		case err != nil:
			return nil, err
		case document.Content[0].ShortTag() == nullTag:
		case found != nil:
			return nil, errors.New("it has several documents")
		case document.Content[0].Kind != yaml.MappingNode:
			return nil, errors.New("it has no keys at its top level")
		default:
			found = &document
		}
	}
}

func commentsOf(text []byte) string {
	var comments []byte
	for line := range bytes.Lines(normalize(text)) {
		if line = bytes.TrimLeft(line, " "); bytes.HasPrefix(line, []byte("#")) {
			comments = append(comments, line...)
		}
	}
	return string(bytes.TrimSpace(comments))
}

func mergeMapping(base, patch *yaml.Node) (changed bool, err error) {
	index := keyIndex(base)
	for pair := range slices.Chunk(patch.Content, 2) {
		i, exists := index[pair[0].Value]
		if !exists {
			if len(base.Content) == 0 {
				base.Style = 0
			}
			// A key that the mapping inherits through << is merged with what it inherits.
			value, err := inherited(base, pair[0].Value)
			if err != nil {
				return false, err
			}
			if value == nil {
				value = pair[1]
			} else if differs, err := mergeValue(value, pair[1]); err != nil {
				return false, err
			} else if !differs {
				continue
			}
			base.Content, changed = append(base.Content, pair[0], value), true
			continue
		}
		differs, err := mergeValue(base.Content[i+1], pair[1])
		if err != nil {
			return false, err
		}
		changed = changed || differs
	}
	return changed, nil
}

// mergeValue changes base in place.
func mergeValue(base, patch *yaml.Node) (changed bool, err error) {
	if base.Kind == yaml.MappingNode && patch.Kind == yaml.MappingNode {
		return mergeMapping(base, patch)
	}
	value, err := expand(base, new(maxNodes), 0)
	switch {
	case err != nil:
		return false, err
	case value.Kind == yaml.MappingNode && patch.Kind == yaml.MappingNode:
		// An alias gets a copy of its own, which leaves the anchor's other users as they were.
		if changed, err := mergeMapping(value, patch); !changed {
			return false, err
		}
	case sameYAML(value, patch):
		return false, nil
	default:
		value = patch
	}
	old := *base
	*base = *value
	base.Anchor = old.Anchor
	base.HeadComment = cmp.Or(old.HeadComment, base.HeadComment)
	base.LineComment = cmp.Or(old.LineComment, base.LineComment)
	base.FootComment = cmp.Or(old.FootComment, base.FootComment)
	return true, nil
}

func sameYAML(a, b *yaml.Node) bool {
	if a.Kind != b.Kind || a.ShortTag() != b.ShortTag() {
		return false
	}
	return a.ShortTag() == nullTag || a.Value == b.Value && slices.EqualFunc(a.Content, b.Content, sameYAML)
}

// keyIndex says where each key last occurs, which is the occurrence that Paper's parser takes.
func keyIndex(mapping *yaml.Node) map[string]int {
	index := make(map[string]int, len(mapping.Content)/2)
	for i := 0; i < len(mapping.Content); i += 2 {
		index[mapping.Content[i].Value] = i
	}
	return index
}

func encodeYAML(document *yaml.Node) ([]byte, error) {
	tidy(document)
	var out bytes.Buffer
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	encoder.CompactSeqIndent()
	err := errors.Join(encoder.Encode(document), encoder.Close())
	return out.Bytes(), err
}

// tidy works around the encoder. It spells out the tag of <<, misplaces a comment that follows a block's key,
// and can add line breaks to a folded string.
func tidy(node *yaml.Node) {
	if node.Tag == mergeTag {
		node.Tag = ""
	}
	if node.Style&yaml.FoldedStyle != 0 {
		node.Style ^= yaml.FoldedStyle | yaml.LiteralStyle
	}
	for i, child := range node.Content {
		isValue := node.Kind == yaml.MappingNode && i%2 == 1
		if isValue && len(child.Content) > 0 && child.Style&yaml.FlowStyle == 0 && child.LineComment != "" {
			node.Content[i-1].LineComment, child.LineComment = child.LineComment, ""
		}
		tidy(child)
	}
}
