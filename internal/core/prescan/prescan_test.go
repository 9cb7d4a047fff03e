package prescan

import (
	"bytes"
	"encoding/json"
	"errors"
	"math"
	"strings"
	"testing"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
)

var yamlEntries = map[string]int{
	"a: 1\nb:\n- x-y\n- -1\n":              4,
	"a: [1, 2]\nb: {c, d}":                 6,
	"# one, two: [three]\n  # ----\na: 1":  3,
	"[\"a\n# \", b, c]":                    4,
	"# a\u2028[b, c]":                      3,
	"? ? ? a":                              3,
	"-\u0085-\u0085-":                      3,
	"---\n---\n---":                        3,
	"a: 100%TAG x\nb: |\n  %TAG ! is text": 2,
}

func TestYAML(t *testing.T) {
	for text, want := range yamlEntries {
		if got, err := YAML([]byte(text), want); got != want || err != nil {
			t.Errorf("%q: got %d, %v; want %d", text, got, err, want)
		}
		if _, err := YAML([]byte(text), want-1); err == nil {
			t.Errorf("%q passed a limit of %d", text, want-1)
		}
	}
	for _, before := range []string{"", "\uFEFF", "a\n...\n", "# c\u2028"} {
		if _, err := YAML([]byte(before+"%TAG !e! long\n---\n!e!a b"), 100); !errors.Is(err, ErrTagDirective) {
			t.Errorf("after %q: got %v", before, err)
		}
	}
}

func TestJSON(t *testing.T) {
	text := []byte(`{"a": [{}, null, "x,[\"", []], "b": ["y"]}`)
	if err := JSON(text, JSONLimits{Entries: 7, Items: 5, Records: 3, ListLength: 4}); err != nil {
		t.Error(err)
	}
	for want, limits := range map[string]JSONLimits{
		"6 keys and list items": {Entries: 6}, "4 list items": {Items: 4}, "2 records": {Records: 2}, "3 items in one list": {ListLength: 3},
	} {
		if err := JSON(text, limits); err == nil || !strings.HasSuffix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func nodesIn(node *yaml.Node) int {
	count := 1
	for _, child := range node.Content {
		count += nodesIn(child)
	}
	return count
}

// No text may make the parser build more than its entries promise.
func FuzzYAML(f *testing.F) {
	for text := range yamlEntries {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		entries, err := YAML(text, math.MaxInt)
		if err != nil || !utf8.Valid(text) {
			return
		}
		nodes := 0
		for decoder := yaml.NewDecoder(bytes.NewReader(text)); ; {
			var document yaml.Node
			if decoder.Decode(&document) != nil {
				break
			}
			nodes += nodesIn(&document)
		}
		if nodes > 2*entries+2 {
			t.Errorf("%d entries became %d nodes", entries, nodes)
		}
	})
}

// decoded counts a value's content by the decoder's tokens.
func decoded(decoder *json.Decoder, found *JSONLimits) json.Token {
	first, _ := decoder.Token()
	if first != json.Delim('[') && first != json.Delim('{') {
		return first
	}
	for position := 1; decoder.More(); position++ {
		found.Entries++
		_, isString := decoded(decoder, found).(string)
		if first == json.Delim('{') {
			decoded(decoder, found)
			continue
		}
		found.Items, found.ListLength = found.Items+1, max(found.ListLength, position)
		if !isString {
			found.Records++
		}
	}
	_, _ = decoder.Token()
	return first
}

func FuzzJSON(f *testing.F) {
	for _, text := range []string{`{"a": [{}, null, "x,[\"\\", [1e999]], "b": ["y"]}`, `[[],[ ],{ }]`, `]],"`, `"[,"`} {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		got := countJSON(text)
		if !json.Valid(text) {
			return
		}
		var want JSONLimits
		decoder := json.NewDecoder(bytes.NewReader(text))
		decoder.UseNumber()
		if decoded(decoder, &want); got != want {
			t.Errorf("counted %+v, and the decoder found %+v", got, want)
		}
	})
}
