package manifest

import (
	"errors"
	"fmt"

	yaml12 "go.yaml.in/yaml/v3"

	"mc.k8s.lex.la/minecraft-operator/internal/core/prescan"
)

// Limits of all the input together. They hold the `kubectl get -o yaml` output of several thousand servers.
const (
	// MaxFileSize bounds one file.
	MaxFileSize = 64 << 20
	maxSize     = 256 << 20
	maxEntries  = 2_000_000
	// maxNames bounds the files and subfolders that are looked at in one folder that was named.
	maxNames    = 100_000
	maxProblems = 1000

	maxDepth = 100
	// maxAliasBytes and maxAliased bound the text and the values that aliases add.
	maxAliasBytes = 16 << 20
	maxAliased    = 500_000
)

var errTooMuch = errors.New("plan fewer manifests at a time")

// usage is how much of the limits the input has taken so far.
type usage struct {
	size, entries int
	aliases       extent
}

// add counts a file before it is parsed. JSON is counted as the YAML that it also is.
func (u *usage) add(text []byte) error {
	if u.size += len(text); u.size > maxSize {
		return fmt.Errorf("the input is over the limit of %d MiB: %w", maxSize>>20, errTooMuch)
	}
	entries, err := prescan.YAML(text, maxEntries-u.entries)
	if tooMany, ok := errors.AsType[*prescan.TooManyError](err); ok {
		return fmt.Errorf("the input is over the limit of %d %s: %w", maxEntries, tooMany.What, errTooMuch)
	} else if err != nil {
		return fmt.Errorf("%w: remove it", err)
	}
	u.entries += entries
	return nil
}

// extent is that of a value with its aliases written out.
type extent struct{ bytes, nodes, depth int }

// measure counts what a node's aliases add. Anchors holds the extent of the anchored nodes before it.
func (u *usage) measure(node *yaml12.Node, anchors map[*yaml12.Node]extent) (extent, error) {
	if node.Kind == yaml12.AliasNode {
		// An alias inside its own anchor counts as nothing here, and the decoder refuses it.
		target := anchors[node.Alias]
		u.aliases.bytes, u.aliases.nodes = u.aliases.bytes+target.bytes, u.aliases.nodes+target.nodes
		if u.aliases.bytes > maxAliasBytes || u.aliases.nodes > maxAliased {
			return extent{}, fmt.Errorf("line %d: aliases expand past the limit of %d MiB or %d values: use fewer of them, or %w",
				node.Line, maxAliasBytes>>20, maxAliased, errTooMuch)
		}
		return target, nil
	}
	total := extent{bytes: len(node.Value), nodes: 1}
	for _, child := range node.Content {
		part, err := u.measure(child, anchors)
		if err != nil {
			return extent{}, err
		}
		total = extent{total.bytes + part.bytes, total.nodes + part.nodes, max(total.depth, part.depth+1)}
	}
	if total.depth > maxDepth {
		return extent{}, fmt.Errorf("line %d: a value is nested deeper than the limit of %d levels: correct it, or leave this file out", node.Line, maxDepth)
	}
	if node.Anchor != "" {
		anchors[node] = total
	}
	return total, nil
}
