// Package properties reads Java properties files as the JVM does, and edits them key by key.
//
// github.com/magiconair/properties does not agree with the JVM on surrogate pairs, on continued keys, on lines
// continued with CRLF or on empty keys, and cannot write a file back with its other bytes kept.
package properties

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"mc.k8s.lex.la/minecraft-operator/internal/core/prescan"
)

// maxEdited bounds what Edit builds. A file that repeats a key gets the new value each time.
const maxEdited = 8 << 20

// Parse returns a file's values. Like the game, it reads UTF-8, or ISO-8859-1 if the file is not that.
func Parse(data []byte) (map[string]string, error) {
	lines, err := split(data)
	if err != nil {
		return nil, err
	}
	return valuesOf(lines), nil
}

// Edit sets some keys and removes others; a key named in both is set. Every other line keeps its bytes, as
// does a key that has its value already, so a file that needs no change comes back as it was.
func Edit(data []byte, set map[string]string, remove []string) ([]byte, error) {
	lines, err := split(data)
	if err != nil {
		return nil, err
	}
	current := valuesOf(lines)
	newline := "\n"
	if len(lines) > 0 && strings.HasSuffix(lines[0].raw, "\r\n") {
		newline = "\r\n"
	}
	var added []byte
	for _, key := range slices.Sorted(maps.Keys(set)) {
		if _, exists := current[key]; !exists {
			added = append(added, format(key, set[key])+newline...)
		}
	}
	edited := make([]byte, 0, len(data)+len(added))
	remove = slices.Sorted(slices.Values(remove))
	for _, line := range lines {
		_, removed := slices.BinarySearch(remove, line.key)
		value, wanted := set[line.key]
		switch {
		case !line.entry:
			edited = append(edited, line.raw...)
		case wanted && value != current[line.key]:
			edited = append(edited, format(line.key, value)+newline...)
		case !wanted && removed:
		case line.dangling && len(added) > 0:
			edited = append(edited, format(line.key, line.value)+newline...)
		default:
			edited = append(edited, line.raw...)
		}
		if len(edited) > maxEdited {
			return nil, &prescan.TooManyError{What: "MiB, once edited", Limit: maxEdited >> 20}
		}
	}
	if end := len(edited) - 1; len(added) > 0 && end >= 0 && edited[end] != '\n' && edited[end] != '\r' {
		edited = append(edited, newline...)
	}
	if edited = append(edited, added...); Lines(edited) > maxLines {
		// It could not be read again.
		return nil, errTooManyLines
	}
	if !utf8.Valid(data) && utf8.Valid(edited) {
		// The edit took the last byte that marked the file as ISO-8859-1.
		edited = []byte(fromLatin1(string(edited)))
	}
	return edited, nil
}

func valuesOf(lines []line) map[string]string {
	values := make(map[string]string)
	for _, line := range lines {
		if line.entry {
			values[line.key] = line.value
		}
	}
	return values
}

func format(key, value string) string {
	return escape(key, true) + "=" + escape(value, false)
}

// escape writes ASCII only, which means the same in both encodings.
func escape(text string, isKey bool) string {
	var out []byte
	for i, unit := range utf16.Encode([]rune(text)) {
		switch {
		case unit < ' ' || unit > '~':
			out = fmt.Appendf(out, `\u%04X`, unit)
		case strings.ContainsRune(`\=:#!`, rune(unit)), unit == ' ' && (isKey || i == 0):
			out = append(out, '\\', byte(unit))
		default:
			out = append(out, byte(unit))
		}
	}
	return string(out)
}
