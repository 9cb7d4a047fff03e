package version

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/Masterminds/semver/v3"
)

// maxRangeLength bounds every range and constraint.
const maxRangeLength = 128

// OldestFloating is the oldest version that `latest` and ranges consider.
var OldestFloating = Release(1, 20, 1)

// Selector is a server's paperVersion. The zero value is `latest`.
type Selector struct {
	text     string
	exact    Minecraft
	build    int
	hasBuild bool
	within   *semver.Constraints
}

// ParseSelector reads `latest`, a version (1.21.11), a build (1.21.11-build-132) or a range (1.21.x, <26.2).
func ParseSelector(text string) (Selector, error) {
	text = strings.TrimSpace(text)
	if text == "latest" {
		return Selector{}, nil
	}
	if exact, ok := parseMinecraft(text); ok {
		return Selector{text: text, exact: exact}, nil
	}
	if exact, build, err := ParseBuild(text); err == nil {
		return Selector{text: text, exact: exact, build: build, hasBuild: true}, nil
	}
	if within, ok := parseRange(text); ok {
		return Selector{text: text, within: within}, nil
	}
	return Selector{}, fmt.Errorf(`%.64q names no version: use latest, a version such as "1.21.11", `+
		`a build such as "1.21.11-build-132", or a range such as "1.21.x" or "<26.2"`, text)
}

// ParseBuild reads a Paper build as status shows it: 1.21.11-build-132.
func ParseBuild(text string) (Minecraft, int, error) {
	name, digits, _ := strings.Cut(text, "-build-")
	minecraft, ok := parseMinecraft(name)
	build, err := strconv.ParseUint(digits, 10, 31)
	if !ok || err != nil {
		return 0, 0, fmt.Errorf("%.64q is not a Paper build such as 1.21.11-build-132", text)
	}
	return minecraft, int(build), nil
}

// Exact returns the single version that the selector names. It is false for `latest` and ranges.
func (s Selector) Exact() (Minecraft, bool) { return s.exact, s.exact != 0 }

// Build returns the build that the selector names, if any.
func (s Selector) Build() (int, bool) { return s.build, s.hasBuild }

// Contains reports whether a server that already runs m is where the selector wants it.
func (s Selector) Contains(m Minecraft) bool {
	if s.exact != 0 {
		return m == s.exact
	}
	return s.within == nil || inRange(s.within, m)
}

// Matches reports whether a server may move to m. `latest` and ranges take only releases from OldestFloating up.
func (s Selector) Matches(m Minecraft) bool {
	return (s.exact != 0 || m.IsRelease() && m >= OldestFloating) && s.Contains(m)
}

// String returns the selector as it was written.
func (s Selector) String() string {
	if s.text == "" {
		return "latest"
	}
	return s.text
}

var (
	rangeWord = regexp.MustCompile(`[0-9][0-9A-Za-z.*+-]*`)
	twoParts  = regexp.MustCompile(`^[0-9]+\.[0-9]+$`)
)

// parseRange completes 1.21 to 1.21.0 first: it names one release, where semver would read the whole line.
func parseRange(text string) (*semver.Constraints, bool) {
	// To semver a mistyped build, such as 1.21.4-232, is a pre-release, and would silently match nothing.
	suffixed := func(word string) bool { return strings.Contains(word, "-") }
	if len(text) > maxRangeLength || slices.ContainsFunc(rangeWord.FindAllString(text, -1), suffixed) {
		return nil, false
	}
	within, err := semver.NewConstraint(rangeWord.ReplaceAllStringFunc(text, func(word string) string {
		if twoParts.MatchString(word) {
			return word + ".0"
		}
		return word
	}))
	return within, err == nil
}

func inRange(within *semver.Constraints, m Minecraft) bool {
	major, minor, patch := m.components()
	return within.Check(semver.New(major, minor, patch, "", ""))
}
