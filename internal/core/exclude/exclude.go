// Package exclude reads the patterns of what a backup leaves out, so that restic and a restore agree on them.
package exclude

import (
	"errors"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Check refuses a pattern that restic and Matches would not read alike.
func Check(pattern string) error {
	parts := strings.Split(strings.Trim(pattern, "/"), "/")
	switch {
	case strings.HasPrefix(pattern, "/data/"):
		return errors.New("starts at the server's folder: leave /data/ out")
	case slices.Contains(parts, "..") || slices.Contains(parts, ".") || slices.Contains(parts, "") || strings.TrimSpace(pattern) != pattern:
		return errors.New("is not a plain path: write names joined by single slashes, with no . or .. and no space at either end")
	case strings.ContainsAny(pattern, "{}!\\\n\x00") || !doublestar.ValidatePattern(pattern):
		return errors.New("is not a pattern: use only the wildcards *, **, ? and [a-z]")
	}
	return nil
}

// Glob is a pattern as one that starts at the server's folder. As in Git, a name without a slash matches in every folder.
func Glob(pattern string) string {
	if pattern = strings.TrimSuffix(pattern, "/"); !strings.Contains(pattern, "/") {
		return "**/" + pattern
	}
	return strings.TrimPrefix(pattern, "/")
}

// Matches reports whether a path within the server's folder is left out, itself or with a folder above it.
func Matches(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		return doublestar.MatchUnvalidated(Glob(pattern), name) || doublestar.MatchUnvalidated(Glob(pattern)+"/**/*", name)
	})
}
