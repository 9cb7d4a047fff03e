package merge

import (
	"errors"
	"fmt"
)

const (
	// MaxSize bounds the file that is merged into, and the content.
	MaxSize = 2 << 20
	// maxDepth bounds the nesting of either.
	maxDepth = 64
	// maxKeyDepth bounds a key that is itself a mapping, as {{player}} is. Each level is written out to be compared.
	maxKeyDepth = 3
	// maxIndent bounds the indentation that new lines copy from the file, since each of them repeats it.
	maxIndent = 256
	// maxAliasBytes bounds the text that aliases add to a YAML file when they are written out.
	maxAliasBytes = 1 << 20
)

// limits bound one side of a merge.
type limits struct {
	// entries are keys and list items, as prescan counts them, or the lines of a properties file.
	entries int
	// aliased is how many keys and values aliases may add.
	aliased int
}

var (
	// The agent must hold the file in its 128 MiB, and the manager checks the content of every server.
	baseLimits  = limits{entries: 100_000, aliased: 100_000}
	patchLimits = limits{entries: 25_000, aliased: 20_000}
)

var (
	errTooLarge = fmt.Errorf("it is larger than the %d MiB that can be merged: use mode replace", MaxSize>>20)
	errTooDeep  = errors.New("it is nested too deeply")
	errAliases  = errors.New("its aliases expand too far")
)
