// Package filename finds a release's name in a file's name or title, for repositories that have no field for it.
package filename

import (
	"regexp"
	"strings"
)

var (
	extension = regexp.MustCompile(`(?i)\.(jar|zip)$`)
	// A dotted number is looked for first, since a plugin's own name may have a number in it.
	versions = []*regexp.Regexp{
		regexp.MustCompile(`(?i)(?:^|[-_ ])(v?\d+\.\d.*)`),
		regexp.MustCompile(`(?i)[a-z](\d+\.\d.*)`),
		regexp.MustCompile(`(?i)[-_ ](v?\d.*)`),
	}
)

// Version returns what follows the plugin's name, as 2.1-beta does in Kit-2.1-beta.jar, or "" if no number does.
func Version(name string) string {
	name = extension.ReplaceAllString(strings.TrimSpace(name), "")
	for _, version := range versions {
		if found := version.FindStringSubmatch(name); found != nil {
			return found[1]
		}
	}
	return ""
}
