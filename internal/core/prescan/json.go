package prescan

// maxDepth is where encoding/json gives up.
const maxDepth = 10_000

// JSONLimits bound what JSON decodes to. A zero field sets no limit.
type JSONLimits struct {
	// Entries are the keys of all objects and the items of all lists.
	Entries int
	// Items are those of all lists. Records are the items that are not strings, each of which may become a struct.
	Items, Records int
	// ListLength is for the items of one list.
	ListLength int
}

// JSON fails with a *TooManyError if text is over a limit. It leaves malformed text to the decoder.
func JSON(text []byte, limits JSONLimits) error {
	found := countJSON(text)
	for _, count := range []struct {
		what         string
		found, limit int
	}{
		{"items in one list", found.ListLength, limits.ListLength},
		{"list items", found.Items, limits.Items},
		{"records", found.Records, limits.Records},
		{"keys and list items", found.Entries, limits.Entries},
	} {
		if count.limit > 0 && count.found > count.limit {
			return &TooManyError{count.what, count.limit}
		}
	}
	return nil
}

// countJSON returns the lowest limits that let text through.
func countJSON(text []byte) (found JSONLimits) {
	const object = -1
	// open holds the length so far of each list that is open, and object for each object.
	open := make([]int, 0, 16)
	entryNext := false
	for at := 0; at < len(text) && len(open) <= maxDepth; at++ {
		c := text[at]
		if c <= ' ' {
			continue
		}
		if entryNext && c != ']' && c != '}' {
			found.Entries++
			if length := &open[len(open)-1]; *length != object {
				*length++
				found.addItem(c, *length)
			}
		}
		switch c {
		case '[':
			open = append(open, 0)
		case '{':
			open = append(open, object)
		case ']', '}':
			open = open[:max(len(open)-1, 0)]
		case '"':
			at = stringEnd(text, at)
		}
		entryNext = len(open) > 0 && (c == '[' || c == '{' || c == ',')
	}
	return found
}

func (l *JSONLimits) addItem(first byte, position int) {
	l.Items, l.ListLength = l.Items+1, max(l.ListLength, position)
	if first != '"' {
		l.Records++
	}
}

// stringEnd returns the place of the quote that closes the one at start.
func stringEnd(text []byte, start int) int {
	at := start + 1
	for ; at < len(text) && text[at] != '"'; at++ {
		if text[at] == '\\' {
			at++
		}
	}
	return at
}
