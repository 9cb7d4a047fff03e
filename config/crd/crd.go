// Package crd embeds the generated CustomResourceDefinitions, so that tools check manifests by the rules of the cluster.
package crd

import (
	"embed"
	"fmt"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"
)

//go:embed bases/*.yaml
var bases embed.FS

// Definitions returns a fresh copy of every definition.
func Definitions() ([]*apiextensionsv1.CustomResourceDefinition, error) {
	files, err := bases.ReadDir("bases")
	if err != nil {
		return nil, err
	}
	definitions := make([]*apiextensionsv1.CustomResourceDefinition, len(files))
	for i, file := range files {
		data, err := bases.ReadFile("bases/" + file.Name())
		if err != nil {
			return nil, err
		}
		if err := yaml.Unmarshal(data, &definitions[i]); err != nil {
			return nil, fmt.Errorf("reading %s: %w", file.Name(), err)
		}
	}
	return definitions, nil
}
