package merge

import (
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
)

// scanner finds offsets in text that the parser has accepted. The parser gives only the line and column of a node's start.
type scanner struct {
	text string
	// Where the last seek ended, counted from zero. Nodes come in order, so the next one goes on from there.
	offset, line, column int
}

func (s *scanner) seek(line, column int) int {
	line, column = line-1, column-1
	if line < s.line || line == s.line && column < s.column {
		*s = scanner{text: s.text}
	}
	for s.offset < len(s.text) && (s.line < line || s.line == line && s.column < column) {
		r, size := utf8.DecodeRuneInString(s.text[s.offset:])
		if strings.HasPrefix(s.text[s.offset:], "\r\n") {
			size++
		}
		s.offset += size
		if s.column++; isBreak(r) {
			s.line, s.column = s.line+1, 0
		}
	}
	return s.offset
}

// measure finds the end of a node whose children have theirs, and notes how its value is spelled.
func (s *scanner) measure(n *node, anchor string) {
	v := n.value
	n.end, v.writtenTag = s.skipProperties(n.start, anchor, v.style&yaml.TaggedStyle != 0)
	if v.isPlain() && v.text == "" {
		return
	}
	start := s.skipBlanks(n.end)
	if v.kind == yaml.ScalarNode && s.has(start, "!") {
		// The parser drops a lone !, which only says that there is no tag.
		start = s.skipBlanks(start + 1)
	}
	switch {
	case v.kind != yaml.ScalarNode:
		n.end = s.collectionEnd(n, start)
	case v.isBlockScalar():
		header := start + len(s.text[start:]) - len(strings.TrimLeft(s.text[start:], "|>+-123456789"))
		if n.end = header; strings.TrimFunc(v.text, isSpace) != "" {
			n.end = s.skipVisible(lineEnd(s.text, start), v.text)
		}
	default:
		n.end = s.inlineScalarEnd(v, start)
		v.writtenText = s.text[start:n.end]
	}
}

// skipProperties passes an anchor and a tag, in either order.
func (s *scanner) skipProperties(at int, anchor string, tagged bool) (end int, tag string) {
	for {
		switch next := s.skipBlanks(at); {
		case anchor != "" && s.has(next, "&"+anchor):
			at, anchor = next+len("&"+anchor), ""
		case tagged && s.has(next, "!"):
			at, tagged = s.skipWhile(next, func(r rune) bool { return !isSpace(r) }), false
			tag = s.text[next:at]
		default:
			return at, tag
		}
	}
}

func (s *scanner) collectionEnd(n *node, start int) int {
	end := start + 1
	if len(n.children) > 0 {
		end = n.children[len(n.children)-1].end
	}
	// The mapping in [a: b] has no braces of its own.
	if !n.value.isFlow() || len(n.children) > 0 && n.value.kind == yaml.MappingNode && (n.children[0].start == start || !s.has(start, "{")) {
		return end
	}
	for end = s.skipBlanks(end); s.has(end, ",") || s.has(end, ":"); {
		end = s.skipBlanks(end + 1)
	}
	return min(end+1, len(s.text))
}

func (s *scanner) inlineScalarEnd(v *value, start int) int {
	if v.isPlain() {
		return s.skipVisible(start, v.text)
	}
	single := v.style&yaml.SingleQuotedStyle != 0
	for at := start + 1; at < len(s.text); at++ {
		if single && s.has(at, "''") || !single && s.has(at, `\`) {
			at++
		} else if s.text[at] == s.text[start] {
			return at + 1
		}
	}
	return len(s.text)
}

// skipVisible passes a scalar that has no escapes. Folding changes only its white space.
func (s *scanner) skipVisible(at int, content string) int {
	for _, r := range content {
		if !isSpace(r) {
			at = s.skipWhile(at, isSpace)
			_, size := utf8.DecodeRuneInString(s.text[at:])
			at += size
		}
	}
	return at
}

// skipBlanks passes white space and comments.
func (s *scanner) skipBlanks(at int) int {
	for at = s.skipWhile(at, isSpace); s.has(at, "#"); at = s.skipWhile(at, isSpace) {
		at = s.skipWhile(at, func(r rune) bool { return !isBreak(r) })
	}
	return at
}

func (s *scanner) skipWhile(at int, skip func(rune) bool) int {
	return len(s.text) - len(strings.TrimLeftFunc(s.text[at:], skip))
}

func (s *scanner) has(at int, prefix string) bool { return strings.HasPrefix(s.text[at:], prefix) }
