package merge

import (
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
)

// mergeYAML works out what the file should mean, edits its text to match, and reads the result back to be sure.
func mergeYAML(base, patch string) (string, error) {
	const format = "a YAML mapping"
	changes, err := parseYAML(patch, patchLimits)
	if err == nil && changes.value.hasComplexKey() {
		err = errors.New("it has a key that is a list or a mapping; quote a value that starts with {")
	}
	if err = errors.Join(requireUTF8(patch), err); err != nil {
		return "", badPatch(format, err)
	}
	root, err := parseYAML(base, baseLimits)
	if err != nil {
		return "", badBase(format, err)
	}
	wanted := root.value.with(changes.value)
	if changes.value.isEmpty() || wanted == root.value {
		return base, nil
	}
	e := yamlEditor{editor: editor{text: base}, changed: make(map[*node]bool)}
	if root.value.isEmpty() {
		e.appendLines(root.start, root.end, strings.TrimPrefix(blockEntries(wanted.entries, ""), "\n"))
	} else {
		e.update(root, wanted)
	}
	merged := e.result()
	if len(merged) > MaxSize {
		return "", errTooLarge
	}
	result, err := parseYAML(merged, baseLimits)
	if overLimit(err) {
		return "", badResult(err)
	}
	if err != nil || !result.value.equal(wanted) {
		return "", errors.New("the keys cannot be set without changing others, as the file is laid out: write them plainly as `key: value`, or use mode replace")
	}
	return merged, nil
}

// yamlEditor visits nodes in the order of the text, so it meets an anchor before its aliases.
type yamlEditor struct {
	editor
	// changed holds the nodes that no longer have their old value. An alias of one is written out, to keep its own.
	changed map[*node]bool
}

// update makes a node mean what is wanted, if that is possible without writing all of it anew.
func (e *yamlEditor) update(n *node, wanted *value) (done bool) {
	same := wanted == n.value
	switch {
	case n.alias != nil:
		return same && !e.changed[n.alias]
	case n.value.kind == yaml.MappingNode && wanted.kind == yaml.MappingNode && !n.value.isEmpty():
		if !same {
			e.changed[n] = true
		}
		e.updateMapping(n, wanted)
		return true
	case same:
		for _, item := range n.children {
			e.keep(item)
		}
		return true
	}
	e.discard(n)
	return false
}

func (e *yamlEditor) keep(n *node) {
	if !e.update(n, n.value) {
		e.replace(n.start, n.end, inline(n.value, true))
	}
}

func (e *yamlEditor) discard(n *node) {
	e.changed[n] = true
	for _, child := range n.children {
		e.discard(child)
	}
}

func (e *yamlEditor) updateMapping(n *node, wanted *value) {
	own, before, after := n.ownValues(), n.value.byName(), wanted.byName()
	for pair := range slices.Chunk(n.children, 2) {
		key, old := pair[0], pair[1]
		target := old.value
		if own[key.value.name()] == old {
			target = after[key.value.name()]
		}
		e.keep(key)
		if e.update(old, target) {
			continue
		}
		if n.value.isFlow() {
			e.replace(key.end, old.end, ": "+inline(target, true))
		} else {
			e.replaceBlockValue(key, old, target)
		}
	}
	// A key that the mapping inherits through << becomes its own when it changes.
	added := slices.DeleteFunc(slices.Clone(wanted.entries), func(candidate entry) bool {
		return own[candidate.key.name()] != nil || before[candidate.key.name()] == candidate.value
	})
	if len(added) > 0 && n.value.isFlow() {
		e.insert(n.children[len(n.children)-1].end, ", "+inlineEntries(added))
	} else if len(added) > 0 {
		e.addBlockEntries(n, added)
	}
}

// replaceBlockValue keeps the comment on the key's line.
func (e *yamlEditor) replaceBlockValue(key, old *node, wanted *value) {
	start := key.end + strings.IndexByte(e.text[key.end:], ':') + 1
	end := e.lineEnd(max(start, old.end))
	comment := e.text[start:e.lineEnd(start)]
	if old.end <= e.lineEnd(start) {
		comment = e.text[max(start, old.end):end]
	}
	if !strings.HasPrefix(strings.TrimLeft(comment, " \t"), "#") {
		comment = ""
	} else if comment[0] == '#' {
		comment = " " + comment
	}
	head, lines := block(wanted, e.indentOf(key))
	e.replace(start, end, head+comment+lines)
}

// addBlockEntries adds keys at the end. A block scalar's value depends on the line ends after it, so they go above those.
func (e *yamlEditor) addBlockEntries(mapping *node, added []entry) {
	first := mapping.children[0]
	lines := blockEntries(added, e.indentOf(first))
	for i := len(mapping.children) - 1; i > 0; i -= 2 {
		if !mapping.children[i].endsInBlockScalar() {
			e.insert(e.lineEnd(mapping.children[i].end), lines)
			return
		}
	}
	e.insert(e.lineStart(first.start), lines[1:]+"\n")
}

func (e *yamlEditor) indentOf(key *node) string {
	before := strings.TrimSuffix(e.text[e.lineStart(key.start):key.start], "? ")
	return strings.Repeat(" ", min(utf8.RuneCountInString(before), maxIndent))
}

func (n *node) endsInBlockScalar() bool {
	if len(n.children) > 0 {
		return n.children[len(n.children)-1].endsInBlockScalar()
	}
	return n.alias == nil && n.value.isBlockScalar()
}
