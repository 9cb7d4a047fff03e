package version

import (
	"fmt"

	"github.com/Masterminds/semver/v3"
)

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

// Allows tests the first three components of a plugin's own number. A name without one does not fit.
func (c *Constraint) Allows(name *Name) bool {
	n := name.Number
	return name.Numbered && c.within.Check(semver.New(n[0], n[1], n[2], "", ""))
}

// String returns the constraint as it was written.
func (c *Constraint) String() string { return c.text }
