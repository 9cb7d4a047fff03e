package main

import (
	"fmt"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/types"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// claim is a CEL expression about one object. Besides metadata, spec and status it may use conditions,
// which is status.conditions by type, and plugins, which is status.plugins by name.
type claim struct {
	text    string
	program cel.Program
}

func compile(expressions []string) ([]claim, error) {
	var variables []cel.EnvOption
	for _, name := range []string{"metadata", "spec", "status", "conditions", "plugins"} {
		variables = append(variables, cel.Variable(name, cel.DynType))
	}
	env, err := cel.NewEnv(variables...)
	if err != nil {
		return nil, err
	}
	claims := make([]claim, 0, len(expressions))
	for _, text := range expressions {
		ast, issues := env.Compile(text)
		if issues.Err() != nil {
			return nil, issues.Err()
		}
		program, err := env.Program(ast)
		if err != nil {
			return nil, err
		}
		claims = append(claims, claim{text: text, program: program})
	}
	return claims, nil
}

// check returns why the first untrue claim is so. Reading a missing field makes a claim untrue.
func check(claims []claim, object *unstructured.Unstructured) error {
	variables := map[string]any{
		"metadata":   object.Object["metadata"],
		"spec":       object.Object["spec"],
		"status":     object.Object["status"],
		"conditions": keyed(object, "conditions", "type"),
		"plugins":    keyed(object, "plugins", "name"),
	}
	for _, c := range claims {
		value, _, err := c.program.Eval(variables)
		if err != nil {
			return fmt.Errorf("%s: %w", c.text, err)
		}
		if value != types.True {
			return fmt.Errorf("%s is %v", c.text, value)
		}
	}
	return nil
}

func keyed(object *unstructured.Unstructured, list, key string) map[string]any {
	items, _, _ := unstructured.NestedSlice(object.Object, "status", list)
	byKey := map[string]any{}
	for _, item := range items {
		fields, _ := item.(map[string]any)
		if name, ok := fields[key].(string); ok {
			byKey[name] = fields
		}
	}
	return byKey
}
