package merge

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/tidwall/jsonc"

	"mc.k8s.lex.la/minecraft-operator/internal/core/prescan"
)

const (
	jsonSpace  = " \t\r\n"
	jsonIndent = "  "
)

// jsonFile may have comments and trailing commas, which the parsers of many plugins allow.
type jsonFile struct {
	// strict has spaces in their place, so its offsets are the file's.
	strict string
	// root is empty if the file has nothing else.
	root span
}

type member struct {
	name       string
	key, value span
}

func mergeJSON(base, patch string) (string, error) {
	const format = "a JSON object"
	changes, err := parseJSON(patch, patchLimits)
	if err = errors.Join(requireUTF8(patch), err); err != nil {
		return "", badPatch(format, err)
	}
	file, err := parseJSON(base, baseLimits)
	if err != nil {
		return "", badBase(format, err)
	}
	e := jsonEditor{editor: editor{text: base}, base: file, patch: changes}
	switch {
	case file.root == span{} && changes.root == span{}:
		e.appendLines(len(base), len(base), "{}")
	case file.root == span{}:
		e.appendLines(len(base), len(base), e.render(changes.root, "\n"))
	case changes.root != span{}:
		e.mergeObject(file.root, changes.root, "\n")
	}
	merged := e.result()
	if err := prescan.JSON(jsonc.ToJSON([]byte(merged)), prescan.JSONLimits{Entries: baseLimits.entries}); err != nil {
		return "", badResult(err)
	}
	return merged, nil
}

func parseJSON(text string, within limits) (jsonFile, error) {
	plain := jsonc.ToJSON([]byte(text))
	if err := prescan.JSON(plain, prescan.JSONLimits{Entries: within.entries}); err != nil {
		return jsonFile{}, err
	}
	strict := string(plain)
	content := strings.TrimLeft(strict, jsonSpace)
	if content == "" {
		return jsonFile{}, nil
	}
	switch err := json.Unmarshal(plain, new(json.RawMessage)); {
	case err != nil:
		return jsonFile{}, jsonSyntaxError(strict, err)
	case content[0] != '{':
		return jsonFile{}, errNoKeys
	case jsonDepth(strict) > maxDepth:
		return jsonFile{}, errTooDeep
	}
	return jsonFile{strict, span{len(strict) - len(content), len(strings.TrimRight(strict, jsonSpace))}}, nil
}

func jsonDepth(text string) (deepest int) {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	for depth := 0; ; deepest = max(deepest, depth) {
		switch token, err := decoder.Token(); {
		case err != nil:
			return deepest
		case token == json.Delim('{') || token == json.Delim('['):
			depth++
		case token == json.Delim('}') || token == json.Delim(']'):
			depth--
		}
	}
}

func (f jsonFile) at(s span) string { return f.strict[s.start:s.end] }

// members also returns where each name last occurs, which is the occurrence that counts.
func (f jsonFile) members(object span) ([]member, map[string]int) {
	// The file has been validated, so decoding cannot fail.
	decoder := json.NewDecoder(strings.NewReader(f.at(object)))
	offset := func() int { return object.start + int(decoder.InputOffset()) }
	_, _ = decoder.Token()
	var members []member
	last := make(map[string]int)
	for decoder.More() {
		start := offset() + strings.IndexByte(f.strict[offset():], '"')
		name, _ := decoder.Token()
		next := member{name: fmt.Sprint(name), key: span{start, offset()}}
		var value json.RawMessage
		_ = decoder.Decode(&value)
		next.value = span{offset() - len(value), offset()}
		last[next.name] = len(members)
		members = append(members, next)
	}
	return members, last
}

// jsonEditor lays out what it writes by a margin: a line break and the indentation, or nothing to stay on the line.
type jsonEditor struct {
	editor
	base, patch jsonFile
}

func (e *jsonEditor) mergeObject(base, patch span, outer string) {
	members, index := e.base.members(base)
	changes, last := e.patch.members(patch)
	if len(members) == 0 && len(changes) > 0 && e.text[base.start:base.end] == e.base.at(base) {
		e.replace(base.start, base.end, e.render(patch, outer))
		return
	}
	margin := "\n" + strings.TrimPrefix(outer, "\n") + jsonIndent
	if len(members) > 0 {
		margin = e.marginBefore(members[len(members)-1].key.start)
	}
	var added []string
	for n, change := range changes {
		if last[change.name] != n {
			continue
		}
		if i, exists := index[change.name]; exists {
			e.mergeValue(members[i].value, change.value, margin)
		} else {
			added = append(added, margin+e.patch.at(change.key)+": "+e.render(change.value, margin))
		}
	}
	if len(added) > 0 {
		e.add(base, members, strings.Join(added, ","), margin)
	}
}

func (e *jsonEditor) mergeValue(base, patch span, margin string) {
	if e.base.at(base)[0] == '{' && e.patch.at(patch)[0] == '{' {
		e.mergeObject(base, patch, margin)
	} else if !sameJSON(e.base.at(base), e.patch.at(patch)) {
		e.replace(base.start, base.end, e.render(patch, margin))
	}
}

// add puts new members last. On lines of their own, they go below the comments that follow the old ones.
func (e *jsonEditor) add(object span, members []member, added, margin string) {
	below := len(strings.TrimRight(e.text[:object.end-1], jsonSpace))
	if len(members) == 0 {
		e.insert(below, added)
		return
	}
	end := members[len(members)-1].value.end
	if margin == "" {
		e.insert(end, ","+added)
		return
	}
	if trailingComma := bytes.ContainsRune(jsonc.ToJSON([]byte(e.text[end:below])), ','); !trailingComma {
		e.insert(end, ",")
	}
	e.insert(below, added)
}

func (e *jsonEditor) marginBefore(at int) string {
	line := strings.TrimRight(e.text[:at], " \t")
	if strings.HasSuffix(line, "\n") || strings.HasSuffix(line, "\r") {
		return "\n" + e.text[len(line):min(at, len(line)+maxIndent)]
	}
	return ""
}

// render keeps the spelling of strings and numbers.
func (e *jsonEditor) render(value span, margin string) string {
	var out bytes.Buffer
	if margin == "" {
		_ = json.Compact(&out, []byte(e.patch.at(value)))
	} else {
		_ = json.Indent(&out, []byte(e.patch.at(value)), margin[1:], jsonIndent)
	}
	return out.String()
}

func sameJSON(a, b string) bool {
	var values [2]any
	for i, text := range []string{a, b} {
		decoder := json.NewDecoder(strings.NewReader(text))
		decoder.UseNumber()
		if decoder.Decode(&values[i]) != nil {
			return false
		}
	}
	return reflect.DeepEqual(values[0], values[1])
}
