package version

import (
	"fmt"

	"github.com/Masterminds/semver/v3"
)

// BareName returns a release's name without the v before its first digit.
func BareName(name string) string {
	if len(name) > 1 && (name[0] == 'v' || name[0] == 'V') && isDigit(name[1]) {
		return name[1:]
	}
	return name
}

// SameName reports whether two release names match, with or without a leading v.
func SameName(a, b string) bool { return BareName(a) == BareName(b) }

// Number is the first three components of a dotted number. Missing ones are 0.
type Number [3]uint64

// FirstNumber returns the first dotted number in a release's name, or the name itself if that is a plain number.
func FirstNumber(name string) (Number, bool) {
	name = BareName(name)
	for start := 0; start < len(name); {
		if !isDigit(name[start]) {
			start++
			continue
		}
		number, parts, length := dotted(name[start:])
		if parts > 1 || length == len(name) {
			return number, true
		}
		start += length
	}
	return Number{}, false
}

// dotted reads the dotted number at the start of text, which is a digit.
func dotted(text string) (number Number, parts, length int) {
	// Absurdly long components stop growing instead of wrapping around.
	const ceiling = 1 << 59
	for ; length < len(text); length++ {
		switch c := text[length]; {
		case isDigit(c):
			if parts < len(number) {
				number[parts] = min(number[parts]*10+uint64(c-'0'), ceiling)
			}
		case c == '.' && length+1 < len(text) && isDigit(text[length+1]):
			parts++
		default:
			return number, parts + 1, length
		}
	}
	return number, parts + 1, length
}

// Constraint is a Plugin's versionConstraint.
type Constraint struct {
	text   string
	within *semver.Constraints
}

// ParseConstraint reads a semantic version range such as ~2.20.
func ParseConstraint(text string) (*Constraint, error) {
	if len(text) <= maxRangeLength {
		if within, err := semver.NewConstraint(text); err == nil {
			return &Constraint{text: text, within: within}, nil
		}
	}
	return nil, fmt.Errorf(`%.64q is not a version range such as "~2.20", "^2" or ">=2.1, <3"`, text)
}

// Allows tests the FirstNumber of a release's name. A name without one does not fit.
func (c *Constraint) Allows(name string) bool {
	n, ok := FirstNumber(name)
	return ok && c.within.Check(semver.New(n[0], n[1], n[2], "", ""))
}

// String returns the constraint as it was written.
func (c *Constraint) String() string { return c.text }
