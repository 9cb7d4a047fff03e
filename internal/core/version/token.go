package version

import (
	"slices"
	"strings"
)

// Number is the first four components of a dotted number. Missing ones are 0.
type Number [4]uint64

// Compare is positive if n is the higher number.
func (n Number) Compare(other Number) int { return slices.Compare(n[:], other[:]) }

// token is a word or a number of a name.
type token struct {
	// text is in lower case.
	text string
	// gap is the punctuation before it.
	gap string
	// parts counts a number's components, and is 0 for a word. wildcard is true if .x or .* follows them.
	parts    int
	number   Number
	wildcard bool
	// inTarget is true if it belongs to the name's Target, or only introduces that.
	inTarget bool
}

// tokenize appends the words and numbers of a name to tokens. A target that ends a word in camel case, as in
// KitBungee, is a word of its own.
func tokenize(name string, tokens []token) []token {
	for start, at := 0, 0; at < len(name); {
		t := token{gap: name[start:at]}
		var length int
		switch c := name[at]; {
		case isDigit(c):
			t.number, t.parts, length = dotted(name[at:])
			if rest := name[at+length:]; t.parts > 1 && isWildcard(rest) {
				t.wildcard, length = true, length+len(".x")
			}
		case isLetter(c):
			length = wordLength(name[at:])
		default:
			at++
			continue
		}
		t.text = strings.ToLower(name[at : at+length])
		tokens = append(tokens, t)
		at += length
		start = at
	}
	return tokens
}

// isLetter counts every byte outside ASCII, so that names in other scripts stay apart.
func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' || c >= 0x80 }

func isWildcard(text string) bool {
	return len(text) > 1 && text[0] == '.' && (text[1] == '*' || text[1]|0x20 == 'x') && (len(text) == 2 || !isLetter(text[2]))
}

func wordLength(text string) int {
	length := 0
	for length < len(text) && isLetter(text[length]) {
		length++
	}
	isTarget := func(word string) bool {
		word = strings.ToLower(word)
		return platforms[word] != AnyPlatform || word == legacyWord
	}
	for i := 1; i < length; i++ {
		if 'A' <= text[i] && text[i] <= 'Z' && isTarget(text[i:length]) && !isTarget(text[:length]) {
			return i
		}
	}
	return length
}

// dotted reads the dotted number at the start of text, which is a digit.
func dotted(text string) (number Number, parts, length int) {
	// Absurdly long components stop growing instead of wrapping around.
	const ceiling = 1 << 59
	for ; length < len(text); length++ {
		switch c := text[length]; {
		case isDigit(c):
			if parts < len(number) {
				number[parts] = min(number[parts]*10+uint64(c-'0'), ceiling)
			}
		case c == '.' && length+1 < len(text) && isDigit(text[length+1]):
			parts++
		default:
			return number, parts + 1, length
		}
	}
	return number, parts + 1, length
}

// span returns the Minecraft versions that a number would stand for. It is empty if there is no such version.
func (t *token) span() Span {
	const (
		oldestMinor, newestMinor = 7, 21
		lastYear, lastDrop       = 49, 9
		lastPatch                = 11
	)
	major, minor, patch := t.number[0], t.number[1], t.number[2]
	exists := major == 1 && oldestMinor <= minor && minor <= newestMinor ||
		firstYear <= major && major <= lastYear && 1 <= minor && minor <= lastDrop
	if !exists || t.parts > 3 || patch > lastPatch {
		return Span{}
	}
	span := Span{Release(major, minor, patch), Release(major, minor, patch)}
	if t.wildcard {
		span.Highest = span.Highest.endOfLine()
	}
	return span
}
