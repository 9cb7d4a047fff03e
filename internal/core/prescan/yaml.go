// Package prescan counts what a parser would build of a text, without building it. A parsed value takes up to
// a hundred times the bytes that spell it, so a limit on size alone bounds no memory.
package prescan

import (
	"bytes"
	"errors"
	"fmt"
)

// ErrTagDirective is for a %TAG line, whose prefix the parser copies into every node that uses it.
var ErrTagDirective = errors.New("it has a %TAG directive, which is not supported")

// TooManyError is a count over its limit.
type TooManyError struct {
	What  string
	Limit int
}

func (e *TooManyError) Error() string {
	return fmt.Sprintf("it is over the limit of %d %s", e.Limit, e.What)
}

// YAML returns the entries of UTF-8 text, and fails if they are more than limit. An entry is a comment line, or a
// mark that can begin a key or a list item. Only a parser can tell whether a mark is inside a string, so those count
// too. The parser makes at most two nodes of an entry, and two more of the first document.
func YAML(text []byte, limit int) (entries int, err error) {
	lineStart := true
	for at := 0; at < len(text) && entries <= limit; at++ {
		c := text[at]
		switch c {
		case ':', ',', '[', '{', '?':
			entries++
		case '-':
			if at+1 == len(text) || mayBeSpace(text[at+1]) {
				entries++
			}
		case '#':
			if lineStart {
				entries++
				at += commentLength(text[at+1:])
			}
		case '%':
			if rest, found := bytes.CutPrefix(text[at:], []byte("%TAG")); found && beginsLine(text[:at]) && len(rest) > 0 && rest[0] <= ' ' {
				return 0, ErrTagDirective
			}
		}
		lineStart = c == '\n' || c == '\r' || lineStart && (c == ' ' || c == '\t')
	}
	if entries > limit {
		return 0, &TooManyError{"keys, list items and comment lines", limit}
	}
	return entries, nil
}

// mayBeSpace includes the first bytes of YAML's line breaks outside ASCII.
func mayBeSpace(c byte) bool { return c <= ' ' || c == 0xC2 || c == 0xE2 }

// commentLength stops at a quote, since the line may really be the end of a string that began above it.
func commentLength(text []byte) int {
	for at, c := range text {
		if c == '\n' || c == '\r' || c == '"' || c == '\'' || c == 0xC2 || c == 0xE2 {
			return at
		}
	}
	return len(text)
}

func beginsLine(before []byte) bool {
	for _, end := range []string{"\n", "\r", "\u0085", "\u2028", "\u2029", "\uFEFF"} {
		if bytes.HasSuffix(before, []byte(end)) {
			return true
		}
	}
	return len(before) == 0
}
