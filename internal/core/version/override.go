package version

import (
	"fmt"
	"slices"
	"strings"

	"github.com/Masterminds/semver/v3"
)

// Override is a user's own list of versions. Its exact entries span from the lowest to the highest,
// and each range matches itself.
type Override struct {
	entries []string
	span    Span
	ranges  []*semver.Constraints
}

// ParseOverride reads the entries of a compatibilityOverride.
func ParseOverride(entries []string) (*Override, error) {
	var override Override
	for _, entry := range entries {
		entry = strings.TrimSpace(entry)
		override.entries = append(override.entries, entry)
		if m, ok := parseMinecraft(entry); ok {
			override.span = override.span.Join(Span{m, m})
			continue
		}
		within, ok := parseRange(entry)
		if !ok {
			return nil, fmt.Errorf(`%.64q is neither a Minecraft version such as "1.21.11" nor a range such as "1.21.x"`, entry)
		}
		override.ranges = append(override.ranges, within)
	}
	return &override, nil
}

// Contains reports whether the override lists m.
func (o *Override) Contains(m Minecraft) bool {
	for _, within := range o.ranges {
		if inRange(within, m) {
			return true
		}
	}
	return o.span.Contains(m)
}

// Extends reports whether adding the override to a list brings m into it. The list then runs on to the highest
// exact entry, since a list too stands for all that lies between its entries.
func (o *Override) Extends(list Span, m Minecraft) bool {
	return o.Contains(m) || !list.IsEmpty() && list.Highest < m && m <= o.span.Highest
}

// Entries returns a copy of the entries as they were written.
func (o *Override) Entries() []string { return slices.Clone(o.entries) }
