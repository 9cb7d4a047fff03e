package merge

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"
)

// Parsers quote what they stumble on, which may be a password. Their errors are put in other words here, and never wrapped.

var errSyntax = errors.New("its syntax is wrong")

var (
	// fixedYAMLProblem matches the messages that the parser takes from constants.
	fixedYAMLProblem = regexp.MustCompile(`^yaml: ((?:line \d+: )?(?:found|did not find|could not find|mapping|block sequence|control characters|exceeded max) .*)$`)
	unknownAnchor    = regexp.MustCompile(`^yaml: unknown anchor '(.*)' referenced$`)
)

// jsonCauses go by a phrase of the decoder's message. The first that matches counts.
var jsonCauses = []struct{ phrase, cause string }{
	{"unexpected end", "it ends before its last closing bracket"},
	{"after top-level value", "text follows the last closing bracket"},
	{"object key string", "a key is not in double quotes"},
	{"after object key:value pair", "a comma or a closing bracket is missing"},
	{"after array element", "a comma or a closing bracket is missing"},
	{"after object key", "a colon is missing"},
	{"escape", `a string has an unknown escape; write a backslash as \\`},
	{"in string literal", "a string is not closed, or holds a control character"},
	{"max depth", errTooDeep.Error()},
}

func yamlSyntaxError(text string, err error) error {
	if problem := fixedYAMLProblem.FindStringSubmatch(err.Error()); problem != nil {
		return explainTab(text, errors.New(problem[1]))
	}
	if anchor := unknownAnchor.FindStringSubmatch(err.Error()); anchor != nil {
		// The parser gives no line for this one.
		before, _, _ := strings.Cut(text, "*"+anchor[1])
		return fmt.Errorf("line %d: an alias has no anchor; quote a value that starts with *", lineAfter(before))
	}
	return errSyntax
}

// explainTab adds the usual cause to the parser's error, which does not name it.
func explainTab(text string, err error) error {
	number := 0
	for line := range strings.Lines(text) {
		if number++; strings.HasPrefix(strings.TrimLeft(line, " "), "\t") {
			return fmt.Errorf("%w; line %d is indented with a tab, and YAML takes only spaces", err, number)
		}
	}
	return err
}

func jsonSyntaxError(text string, err error) error {
	syntax, ok := errors.AsType[*json.SyntaxError](err)
	if !ok {
		return errSyntax
	}
	// The offset includes the byte at fault, which may be a line break.
	line := lineAfter(text[:max(syntax.Offset-1, 0)])
	for _, known := range jsonCauses {
		if strings.Contains(syntax.Error(), known.phrase) {
			return fmt.Errorf("line %d: %s", line, known.cause)
		}
	}
	return fmt.Errorf("line %d: a value is malformed; put text in double quotes", line)
}

func lineAfter(text string) int { return 1 + strings.Count(text, "\n") }
