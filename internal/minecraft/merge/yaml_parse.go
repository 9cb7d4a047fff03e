package merge

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"mc.k8s.lex.la/minecraft-operator/internal/core/prescan"
)

// Java spells an emoji as two escaped surrogates, which the parser refuses. It gets private-use characters instead.
var (
	surrogate       = regexp.MustCompile(`\\u[dD][89a-fA-F]`)
	maskedSurrogate = regexp.MustCompile(`\\u[eE][89a-fA-F]`)
)

// node is a value's place in the text, its anchor and tag included.
type node struct {
	span
	value *value
	// children are a list's items, or a mapping's keys and values in turn, as they are written.
	children []*node
	// alias is the node that this one refers to.
	alias *node
}

// parseYAML returns the only document's mapping. For a file without keys it returns a null, where they would go.
func parseYAML(text string, within limits) (*node, error) {
	if _, err := prescan.YAML([]byte(text), within.entries); err != nil {
		return nil, err
	}
	document, err := onlyDocument(text)
	if err != nil {
		return nil, err
	}
	if document == nil {
		return &node{span: span{len(text), len(text)}, value: &value{kind: yaml.ScalarNode, tag: nullTag}}, nil
	}
	r := yamlReader{scanner: scanner{text: text}, anchors: make(map[*yaml.Node]*node), limits: within}
	return r.read(document, 0)
}

func onlyDocument(text string) (*yaml.Node, error) {
	decoder := yaml.NewDecoder(strings.NewReader(forParser(text)))
	var found *yaml.Node
	for {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return found, nil
		} else if err != nil {
			return nil, yamlSyntaxError(text, err)
		}
		switch root := document.Content[0]; {
		case root.Kind != yaml.MappingNode && root.ShortTag() != nullTag:
			return nil, errNoKeys
		case found == nil || found.Kind != yaml.MappingNode:
			found = root
		case root.Kind == yaml.MappingNode:
			return nil, fmt.Errorf("it has several documents, which Paper cannot read; the second begins on line %d", document.Line)
		}
	}
}

// forParser keeps every line and column. A byte that is not UTF-8 becomes a replacement character, as it does for Paper.
func forParser(text string) string {
	text = surrogate.ReplaceAllStringFunc(string([]rune(text)), func(escape string) string { return shiftDigit(escape, 1) })
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
}

// shiftDigit changes the first digit of a \u escape.
func shiftDigit(escape string, by rune) string { return `\u` + string(rune(escape[2])+by) + escape[3:] }

// yamlReader works out what the parser's nodes mean, and where they end.
type yamlReader struct {
	scanner
	anchors map[*yaml.Node]*node
	limits  limits
	// aliasBytes and aliased are what the aliases so far stand for.
	aliasBytes, aliased int
}

// expand counts what an alias would add if it were written out.
func (r *yamlReader) expand(v *value) error {
	r.aliasBytes, r.aliased = r.aliasBytes+int(v.size), r.aliased+int(v.nodes)
	if r.aliasBytes > maxAliasBytes || r.aliased > r.limits.aliased {
		return fmt.Errorf("%w, past the limit of %d MiB or %d keys and values", errAliases, maxAliasBytes>>20, r.limits.aliased)
	}
	return nil
}

func (r *yamlReader) read(parsed *yaml.Node, depth int) (*node, error) {
	n := &node{span: span{start: r.seek(parsed.Line, parsed.Column)}}
	if parsed.Kind == yaml.AliasNode {
		if n.alias = r.anchors[parsed.Alias]; n.alias == nil {
			return nil, fmt.Errorf("line %d: aliases make a value contain itself", parsed.Line)
		}
		n.value, n.end = n.alias.value, r.skipVisible(n.start, "*"+parsed.Value)
		return n, r.expand(n.value)
	}
	if depth > maxDepth {
		return nil, errTooDeep
	}
	n.value = &value{kind: parsed.Kind, style: parsed.Style, tag: tagOf(parsed), text: parsed.Value, nodes: 1}
	n.children = slices.Grow(n.children, len(parsed.Content))
	for i, content := range parsed.Content {
		// The agent has too little memory for both trees of a large file.
		parsed.Content[i] = nil
		child, err := r.read(content, depth+1)
		if err != nil {
			return nil, err
		}
		n.children = append(n.children, child)
		n.value.size, n.value.nodes = n.value.size+child.value.size, n.value.nodes+child.value.nodes
		n.value.depth = max(n.value.depth, child.value.depth+1)
		if n.value.depth > maxDepth {
			return nil, fmt.Errorf("%w, past %d levels", errAliases, maxDepth)
		}
	}
	r.measure(n, parsed.Anchor)
	// A value is written as its author spelled it, which can be far longer than what it means.
	n.value.size += int32(1 + len(n.value.writtenTag) + max(len(n.value.text), len(n.value.writtenText)))
	if err := n.collect(); err != nil {
		return nil, fmt.Errorf("line %d: %w", parsed.Line, err)
	}
	if parsed.Anchor != "" {
		r.anchors[parsed] = n
	}
	return n, nil
}

// collect gives a collection its content. Each key is there once: the mapping's own last, or else the first that it inherits.
func (n *node) collect() error {
	if n.value.kind == yaml.SequenceNode {
		for _, child := range n.children {
			n.value.items = append(n.value.items, child.value)
		}
	}
	if n.value.kind != yaml.MappingNode {
		return nil
	}
	for pair := range slices.Chunk(n.children, 2) {
		if pair[0].value.depth > maxKeyDepth {
			return fmt.Errorf("a key is nested deeper than the limit of %d levels", maxKeyDepth)
		}
	}
	own := n.ownValues()
	var parents []*value
	for pair := range slices.Chunk(n.children, 2) {
		switch key, content := pair[0].value, pair[1].value; {
		case key.isMergeKey() && content.kind == yaml.SequenceNode:
			parents = append(parents, content.items...)
		case key.isMergeKey():
			parents = append(parents, content)
		case own[key.name()] == pair[1]:
			n.value.entries = append(n.value.entries, entry{key, content})
		}
	}
	for _, parent := range parents {
		if parent.kind != yaml.MappingNode {
			return errors.New("<< is not followed by a mapping")
		}
		for _, e := range parent.entries {
			if own[e.key.name()] == nil {
				own[e.key.name()] = n
				n.value.entries = append(n.value.entries, e)
			}
		}
	}
	return nil
}

// ownValues has the last occurrence of each key, which is the one that Paper takes.
func (n *node) ownValues() map[string]*node {
	own := make(map[string]*node, len(n.children)/2)
	for pair := range slices.Chunk(n.children, 2) {
		if !pair[0].value.isMergeKey() {
			own[pair[0].value.name()] = pair[1]
		}
	}
	return own
}
