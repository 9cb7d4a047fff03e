package manifest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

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

func splitDocuments(text []byte) ([]document, error) {
	trimmed := bytes.TrimSpace(text)
	if len(trimmed) == 0 || (trimmed[0] != '{' && trimmed[0] != '[') {
		return splitYAML(text)
	}
	documents, jsonErr := splitJSON(text)
	if jsonErr == nil {
		return documents, nil
	}
	// YAML's flow style starts the same way.
	if documents, err := splitYAML(text); err == nil {
		return documents, nil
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
func splitYAML(text []byte) ([]document, error) {
	var documents []document
	values, nodes := yaml11.NewDecoder(bytes.NewReader(text)), yaml12.NewDecoder(bytes.NewReader(text))
	for {
		var value any
		if err := values.Decode(&value); errors.Is(err, io.EOF) {
			return documents, nil
		} else if err != nil {
			return nil, syntaxError(text, err)
		}
		var node yaml12.Node
		if err := nodes.Decode(&node); err != nil {
			return nil, syntaxError(text, err)
		}
		if value == nil {
			continue
		}
		next := document{line: node.Content[0].Line}
		if repeated, ok := errors.AsType[*yaml12.TypeError](node.Decode(new(any))); ok {
			next.repeatedKey = errors.New(repeated.Errors[0])
		}
		var err error
		if next.value, err = asJSON(value); err != nil {
			return nil, fmt.Errorf("the document at line %d has no JSON form: %w", next.line, err)
		}
		documents = append(documents, next)
	}
}

func asJSON(value any) (any, error) {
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
