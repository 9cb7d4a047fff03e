package merge

import (
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// The library's encoder knows only YAML 1.2, and changes a scalar's quotes as it sees fit. These functions keep the
// author's spelling wherever it can stand.

const yamlIndent = "  "

// block writes what follows a colon or a dash: the rest of that line, and the lines below, each after a line break.
func block(v *value, indent string) (head, lines string) {
	if v.isEmpty() || v.isFlow() {
		return spaced(inline(v, false)), ""
	}
	var out strings.Builder
	out.WriteString(blockEntries(v.entries, indent+yamlIndent))
	for _, item := range v.items {
		head, lines := block(item, indent)
		if len(item.entries) > 0 && head == "" {
			// A mapping begins on the line of its dash.
			lines = " " + strings.TrimLeft(lines, "\n ")
		} else if len(item.items) > 0 {
			head, lines = block(item, indent+yamlIndent)
		}
		out.WriteString("\n" + indent + "-" + head + lines)
	}
	return spaced(v.writtenTag), out.String()
}

func blockEntries(entries []entry, indent string) string {
	var out strings.Builder
	for _, e := range entries {
		head, lines := block(e.value, indent)
		out.WriteString("\n" + indent + inline(e.key, true) + ":" + head + lines)
	}
	return out.String()
}

// inline writes a value on one line. Between brackets and as a key, fewer scalars can do without quotes.
func inline(v *value, enclosed bool) string {
	var text string
	switch v.kind {
	case yaml.MappingNode:
		text = "{" + inlineEntries(v.entries) + "}"
	case yaml.SequenceNode:
		items := make([]string, len(v.items))
		for i, item := range v.items {
			items[i] = inline(item, true)
		}
		text = "[" + strings.Join(items, ", ") + "]"
	default:
		text = scalar(v, enclosed)
	}
	return strings.TrimPrefix(v.writtenTag+spaced(text), " ")
}

func inlineEntries(entries []entry) string {
	pairs := make([]string, len(entries))
	for i, e := range entries {
		pairs[i] = inline(e.key, true) + ": " + inline(e.value, true)
	}
	return strings.Join(pairs, ", ")
}

func scalar(v *value, enclosed bool) string {
	switch {
	case v.tag == nullTag && v.writtenText == "" && enclosed:
		return "null"
	case v.tag == nullTag || v.tag == implicitTag && !strings.ContainsFunc(v.writtenText, isBreak):
		return v.writtenText
	case v.writtenText == "", strings.ContainsFunc(v.writtenText, isBreak), v.isPlain() && !standsPlain(v.text, enclosed):
		// Go's escapes are all YAML's too. A block scalar would take in the comments that follow it.
		return maskedSurrogate.ReplaceAllStringFunc(strconv.Quote(v.text), func(escape string) string { return shiftDigit(escape, -1) })
	}
	return v.writtenText
}

// standsPlain says whether a string that was plain where it came from can be so in another place.
func standsPlain(text string, enclosed bool) bool {
	marker := slices.ContainsFunc([]string{"- ", "--- ", "... "}, func(marker string) bool { return strings.HasPrefix(text+" ", marker) })
	return !marker && !strings.HasSuffix(text, ":") && (!enclosed || !strings.ContainsAny(text, ",[]{}?") && text[0] != ':')
}

func spaced(text string) string {
	if text == "" {
		return ""
	}
	return " " + text
}
