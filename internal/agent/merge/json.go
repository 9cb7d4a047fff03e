package merge

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"unicode/utf8"
)

// maxDepth bounds the nesting of merged content.
const maxDepth = 64

// member is one key of a JSON object. Its value stays text, so that numbers keep their digits.
type member struct {
	key   string
	value json.RawMessage
}

func mergeJSON(base, patch []byte) ([]byte, error) {
	changes, err := jsonObject(patch)
	if err != nil {
		return nil, badPatch("a JSON object", err)
	}
	object, err := jsonObject(base)
	if err != nil {
		return nil, badBase("a JSON object", err)
	}
	merged, changed, err := mergeJSONValue(object, changes, 0)
	if err != nil {
		return nil, badPatch("a JSON object", err)
	}
	if !changed && len(base) > 0 {
		return base, nil
	}
	var out bytes.Buffer
	if err := json.Indent(&out, merged, "", "  "); err != nil {
		return nil, err
	}
	return withLineEndsOf(base, append(out.Bytes(), '\n')), nil
}

func jsonObject(text []byte) (json.RawMessage, error) {
	text = normalize(text)
	if len(bytes.TrimSpace(text)) == 0 {
		return json.RawMessage("{}"), nil
	}
	if !utf8.Valid(text) {
		return nil, errors.New("it is not UTF-8")
	}
	var object json.RawMessage
	err := json.Unmarshal(text, &object)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, fmt.Errorf("line %d: %w", 1+bytes.Count(text[:syntax.Offset], []byte("\n")), err)
	}
	if err == nil && object[0] != '{' {
		err = errors.New("it has no keys at its top level")
	}
	return object, err
}

func mergeJSONValue(base, patch json.RawMessage, depth int) (merged json.RawMessage, changed bool, err error) {
	if base[0] != '{' || patch[0] != '{' {
		if sameJSON(base, patch) {
			return base, false, nil
		}
		return patch, true, nil
	}
	if depth > maxDepth {
		return nil, false, errors.New("it is nested too deeply")
	}
	members, index, err := membersOf(base)
	if err != nil {
		return nil, false, err
	}
	changes, last, err := membersOf(patch)
	if err != nil {
		return nil, false, err
	}
	for n, change := range changes {
		if last[change.key] != n {
			continue
		}
		i, exists := index[change.key]
		if !exists {
			members, changed = append(members, change), true
			continue
		}
		value, differs, err := mergeJSONValue(members[i].value, change.value, depth+1)
		if err != nil {
			return nil, false, err
		}
		members[i].value, changed = value, changed || differs
	}
	merged, err = encodeMembers(members)
	return merged, changed, err
}

// membersOf also returns where each key last occurs, which is the occurrence that counts.
func membersOf(object json.RawMessage) ([]member, map[string]int, error) {
	decoder := json.NewDecoder(bytes.NewReader(object))
	if _, err := decoder.Token(); err != nil {
		return nil, nil, err
	}
	var members []member
	index := make(map[string]int)
	for decoder.More() {
		key, err := decoder.Token()
		if err != nil {
			return nil, nil, err
		}
		next := member{key: fmt.Sprint(key)}
		if err := decoder.Decode(&next.value); err != nil {
			return nil, nil, err
		}
		index[next.key] = len(members)
		members = append(members, next)
	}
	return members, index, nil
}

func encodeMembers(members []member) (json.RawMessage, error) {
	out := bytes.NewBufferString("{")
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	for i, member := range members {
		if i > 0 {
			out.WriteByte(',')
		}
		if err := encoder.Encode(member.key); err != nil {
			return nil, err
		}
		out.WriteByte(':')
		out.Write(member.value)
	}
	return append(out.Bytes(), '}'), nil
}

func sameJSON(a, b json.RawMessage) bool {
	var values [2]any
	for i, text := range []json.RawMessage{a, b} {
		decoder := json.NewDecoder(bytes.NewReader(text))
		decoder.UseNumber()
		if decoder.Decode(&values[i]) != nil {
			return false
		}
	}
	return reflect.DeepEqual(values[0], values[1])
}
