package properties

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"mc.k8s.lex.la/minecraft-operator/internal/core/prescan"
)

const (
	blanks = " \t\f"
	// maxLines bounds a file, since even an empty line takes memory.
	maxLines = 100_000
)

var errTooManyLines = &prescan.TooManyError{What: "lines", Limit: maxLines}

// Lines counts a file's line ends, of any kind.
func Lines(data []byte) int {
	return bytes.Count(data, []byte("\n")) + bytes.Count(data, []byte("\r")) - bytes.Count(data, []byte("\r\n"))
}

// line is a comment, a blank line, or an entry with the lines that continue it.
type line struct {
	raw        string
	entry      bool
	key, value string
	// dangling is an entry that the end of the file cut short. It would swallow a line added after it.
	dangling bool
}

func split(data []byte) ([]line, error) {
	count := Lines(data)
	if count > maxLines {
		return nil, errTooManyLines
	}
	latin1 := !utf8.Valid(data)
	lines := make([]line, 0, count+1)
	for rest := string(data); rest != ""; {
		next, text := cutLogical(rest)
		if latin1 {
			text = fromLatin1(text)
		}
		key, value := cutKey(text)
		var keyErr, valueErr error
		next.key, keyErr = unescape(key)
		next.value, valueErr = unescape(value)
		if keyErr != nil || valueErr != nil {
			number := 1 + strings.Count(string(data[:len(data)-len(rest)]), "\n")
			return nil, fmt.Errorf(`line %d has \u without four hexadecimal digits: write a backslash as \\`, number)
		}
		lines = append(lines, next)
		rest = rest[len(next.raw):]
	}
	return lines, nil
}

// cutLogical returns the first line of a file, and an entry's text with its continuations joined.
func cutLogical(file string) (line, string) {
	var joined strings.Builder
	for rest := file; ; {
		var text string
		text, rest = cutPhysical(rest)
		text = strings.TrimLeft(text, blanks)
		raw := file[:len(file)-len(rest)]
		if joined.Len() == 0 && (text == "" || text[0] == '#' || text[0] == '!') {
			return line{raw: raw}, ""
		}
		continues := (len(text)-len(strings.TrimRight(text, `\`)))%2 == 1
		if continues {
			text = text[:len(text)-1]
		}
		joined.WriteString(text)
		if !continues || rest == "" {
			return line{raw: raw, entry: true, dangling: continues}, joined.String()
		}
	}
}

func cutPhysical(file string) (text, rest string) {
	end := strings.IndexAny(file, "\r\n")
	switch {
	case end < 0:
		return file, ""
	case strings.HasPrefix(file[end:], "\r\n"):
		return file[:end], file[end+2:]
	}
	return file[:end], file[end+1:]
}

func cutKey(text string) (key, value string) {
	for i := 0; i < len(text); i++ {
		if text[i] == '\\' {
			i++
		} else if strings.IndexByte("=:"+blanks, text[i]) >= 0 {
			value = strings.TrimLeft(text[i:], blanks)
			if value != "" && (value[0] == '=' || value[0] == ':') {
				value = strings.TrimLeft(value[1:], blanks)
			}
			return text[:i], value
		}
	}
	return text, ""
}

// unescape works in UTF-16, in which a character may be two escapes.
func unescape(text string) (string, error) {
	if !strings.Contains(text, `\`) {
		return text, nil
	}
	runes := []rune(text)
	units := make([]uint16, 0, len(runes))
	for i := 0; i < len(runes); i++ {
		r := runes[i]
		if r == '\\' && i+1 < len(runes) {
			i++
			r = runes[i]
			if control := strings.IndexRune("tnrf", r); control >= 0 {
				r = rune("\t\n\r\f"[control])
			} else if r == 'u' {
				unit, err := strconv.ParseUint(string(runes[i+1:min(i+5, len(runes))]), 16, 16)
				if err != nil || i+5 > len(runes) {
					return "", errors.New("malformed escape")
				}
				units = append(units, uint16(unit))
				i += 4
				continue
			}
		}
		units = utf16.AppendRune(units, r)
	}
	return string(utf16.Decode(units)), nil
}

func fromLatin1(text string) string {
	// Every byte is a character, so this cannot fail.
	decoded, _ := charmap.ISO8859_1.NewDecoder().String(text)
	return decoded
}
