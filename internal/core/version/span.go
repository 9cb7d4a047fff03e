package version

import (
	"fmt"
	"strings"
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
			span.Highest = max(span.Highest, m.endOfLine())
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

// Newest returns the highest version, such as "1.21.4", or "1.21.x" for a whole line. An empty span has none.
func (s Span) Newest() string {
	if s.IsEmpty() {
		return ""
	}
	if major, minor, patch := s.Highest.components(); patch == maxComponent {
		return fmt.Sprintf("%d.%d.x", major, minor)
	}
	return s.Highest.String()
}

// String returns "1.20 to 1.21.x", or a single version.
func (s Span) String() string {
	highest := s.Newest()
	if s.Lowest == s.Highest {
		return highest
	}
	return s.Lowest.String() + " to " + highest
}
