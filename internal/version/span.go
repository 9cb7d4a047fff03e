package version

import (
	"fmt"
	"strings"

	"github.com/Masterminds/semver/v3"
)

// Span is the versions from Lowest to Highest. The zero value is empty.
type Span struct {
	Lowest, Highest Minecraft
}

// ParseList returns the span of a repository's list of versions. An entry such as 1.21.x stands for its
// whole line, and an entry that is no version is passed over.
func ParseList(list []string) Span {
	var span Span
	for _, entry := range list {
		line, whole := strings.CutSuffix(entry, ".x")
		m, ok := parseMinecraft(line)
		if !ok {
			continue
		}
		span = span.Join(Span{m, m})
		if whole {
			major, minor, _ := m.components()
			span.Highest = max(span.Highest, Release(major, minor, maxComponent))
		}
	}
	return span
}

// IsEmpty reports whether the span holds no version.
func (s Span) IsEmpty() bool { return s.Highest == 0 }

// Contains reports whether m lies in the span.
func (s Span) Contains(m Minecraft) bool { return s.Lowest <= m && m <= s.Highest }

// Join returns the smallest span that holds both.
func (s Span) Join(other Span) Span {
	switch {
	case s.IsEmpty():
		return other
	case other.IsEmpty():
		return s
	}
	return Span{min(s.Lowest, other.Lowest), max(s.Highest, other.Highest)}
}

// String returns "1.20 to 1.21.x", or a single version.
func (s Span) String() string {
	highest := s.Highest.String()
	if major, minor, patch := s.Highest.components(); patch == maxComponent {
		highest = fmt.Sprintf("%d.%d.x", major, minor)
	}
	if s.Lowest == s.Highest {
		return highest
	}
	return s.Lowest.String() + " to " + highest
}

// Override is a user's own list of versions. Its exact entries span from the lowest to the highest,
// and each range matches itself.
type Override struct {
	span   Span
	ranges []*semver.Constraints
}

// ParseOverride reads the entries of a compatibilityOverride.
func ParseOverride(entries []string) (*Override, error) {
	var override Override
	for _, entry := range entries {
		entry = strings.TrimSpace(entry)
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
