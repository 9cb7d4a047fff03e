package manifest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	yaml11 "go.yaml.in/yaml/v2"
	yaml12 "go.yaml.in/yaml/v3"
	strictjson "sigs.k8s.io/json"
	"sigs.k8s.io/yaml"
)

// document is one top-level value of a file.
type document struct {
	line  int
	value any
	// repeatedKey is set if a mapping has a key twice, of which only the last counts in value.
	repeatedKey error
}

func splitDocuments(text []byte, used *usage) ([]document, error) {
	if err := used.add(text); err != nil {
		return nil, err
	}
	trimmed := bytes.TrimSpace(text)
	if len(trimmed) == 0 || (trimmed[0] != '{' && trimmed[0] != '[') {
		return splitYAML(text, used)
	}
	documents, jsonErr := splitJSON(text)
	if jsonErr == nil {
		return documents, nil
	}
	// YAML's flow style starts the same way.
	if documents, err := splitYAML(text, used); err == nil || errors.Is(err, errTooMuch) {
		return documents, err
	}
	return nil, jsonErr
}

func splitJSON(text []byte) ([]document, error) {
	var documents []document
	decoder := json.NewDecoder(bytes.NewReader(text))
	line, counted := 1, 0
	for {
		var raw json.RawMessage
		if err := decoder.Decode(&raw); errors.Is(err, io.EOF) {
			return documents, nil
		} else if err != nil {
			end := len(text)
			if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
				end = min(end, int(syntax.Offset))
			}
			return nil, fmt.Errorf("line %d is not valid JSON: %w", 1+bytes.Count(text[:end], []byte("\n")), err)
		}
		start := int(decoder.InputOffset()) - len(raw)
		line, counted = line+bytes.Count(text[counted:start], []byte("\n")), start
		next := document{line: line}
		repeated, err := strictjson.UnmarshalStrict(raw, &next.value, strictjson.DisallowDuplicateFields)
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", line, err)
		}
		next.repeatedKey = errors.Join(repeated...)
		documents = append(documents, next)
	}
}

// splitYAML takes values from the YAML 1.1 parser that kubectl uses, to which `yes` is a boolean. The newer
// parser reads along for what the older one hides: line numbers and repeated keys.
func splitYAML(text []byte, used *usage) ([]document, error) {
	var documents []document
	values, nodes := yaml11.NewDecoder(bytes.NewReader(text)), yaml12.NewDecoder(bytes.NewReader(text))
	anchors := map[*yaml12.Node]extent{}
	for {
		// Nodes come first, since they expand no alias.
		var node yaml12.Node
		nodeErr := nodes.Decode(&node)
		if _, err := used.measure(&node, anchors); err != nil {
			return nil, err
		}
		var value any
		if err := values.Decode(&value); errors.Is(err, io.EOF) {
			return documents, nil
		} else if err != nil {
			return nil, syntaxError(text, err)
		}
		if nodeErr != nil {
			return nil, syntaxError(text, nodeErr)
		}
		if value == nil {
			continue
		}
		next := document{line: node.Content[0].Line, repeatedKey: repeatedKey(&node)}
		var err error
		if next.value, err = asJSON(value); err != nil {
			return nil, fmt.Errorf("the document at line %d has no JSON form: %w", next.line, err)
		}
		documents = append(documents, next)
	}
}

// repeatedKey finds the first. The library's own check compares every pair of keys, and words an error for each.
func repeatedKey(node *yaml12.Node) error {
	if node.Kind == yaml12.MappingNode {
		lines := make(map[string]int, len(node.Content)/2)
		for pair := range slices.Chunk(node.Content, 2) {
			if key := pair[0]; key.Kind == yaml12.ScalarNode {
				if first, taken := lines[key.Value]; taken {
					return fmt.Errorf("line %d: mapping key %.80q already defined at line %d", key.Line, key.Value, first)
				}
				lines[key.Value] = key.Line
			}
		}
	}
	for _, child := range node.Content {
		if err := repeatedKey(child); err != nil {
			return err
		}
	}
	return nil
}

// asJSON leaves only unusual keys and scalars to the library, which takes kilobytes for each value of a document.
func asJSON(value any) (converted any, err error) {
	switch typed := value.(type) {
	case nil, bool:
		return value, nil
	case int:
		return int64(typed), nil
	case string:
		if utf8.ValidString(typed) {
			return value, nil
		}
	case []any:
		for i := 0; i < len(typed) && err == nil; i++ {
			typed[i], err = asJSON(typed[i])
		}
		return typed, err
	case map[any]any:
		return objectAsJSON(typed)
	}
	return asKubectlDoes(value)
}

func objectAsJSON(mapping map[any]any) (map[string]any, error) {
	object := make(map[string]any, len(mapping))
	for key, value := range mapping {
		name, plain := key.(string)
		if !plain || !utf8.ValidString(name) {
			named, err := asKubectlDoes(map[any]any{key: nil})
			if err != nil {
				return nil, err
			}
			only, _ := named.(map[string]any)
			for spelled := range only {
				name = spelled
			}
		}
		var err error
		if object[name], err = asJSON(value); err != nil {
			return nil, err
		}
	}
	return object, nil
}

func asKubectlDoes(value any) (any, error) {
	text, err := yaml11.Marshal(value)
	if err != nil {
		return nil, err
	}
	if text, err = yaml.YAMLToJSON(text); err != nil {
		return nil, err
	}
	var converted any
	err = strictjson.UnmarshalCaseSensitivePreserveInts(text, &converted)
	return converted, err
}

func syntaxError(text []byte, err error) error {
	remedy := "correct the YAML there"
	switch {
	case bytes.HasPrefix(text, []byte("```")) || bytes.Contains(text, []byte("\n```")):
		remedy = "remove the Markdown fence (```) around the manifest"
	case bytes.ContainsRune(text, '\u00a0'):
		remedy = "the file has no-break spaces, as text copied from a web page does; replace them with plain ones"
	case bytes.Contains(text, []byte("\n\t")):
		remedy = "indent with spaces, not tabs"
	case bytes.Contains(text, []byte("{{")):
		remedy = "if this is a template, render it first"
	}
	return fmt.Errorf("%s: %s", strings.TrimPrefix(err.Error(), "yaml: "), remedy)
}
