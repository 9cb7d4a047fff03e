package manifest

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/listtype"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/objectmeta"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"
	openapi "k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	celconfig "k8s.io/apiserver/pkg/apis/cel"

	"mc.k8s.lex.la/minecraft-operator/config/crd"
)

// kindSchema does to an object what the API server does before it stores one.
type kindSchema struct {
	structural *schema.Structural
	openAPI    openapi.SchemaValidator
	rules      *cel.Validator
}

// schemas are keyed by kind.
var schemas = sync.OnceValues(func() (map[string]*kindSchema, error) {
	definitions, err := crd.Definitions()
	if err != nil {
		return nil, err
	}
	byKind := map[string]*kindSchema{}
	for _, definition := range definitions {
		if byKind[definition.Spec.Names.Kind], err = compile(definition.Spec.Versions[0].Schema.OpenAPIV3Schema); err != nil {
			return nil, fmt.Errorf("reading the schema of %s: %w", definition.Name, err)
		}
	}
	return byKind, nil
})

func compile(published *apiextensionsv1.JSONSchemaProps) (*kindSchema, error) {
	var props apiextensions.JSONSchemaProps
	if err := apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(published, &props, nil); err != nil {
		return nil, err
	}
	structural, err := schema.NewStructural(&props)
	if err != nil {
		return nil, err
	}
	validator, _, err := openapi.NewSchemaValidator(&props)
	if err != nil {
		return nil, err
	}
	return &kindSchema{structural, validator, cel.NewValidator(structural, true, celconfig.PerCallLimit)}, nil
}

// admit fills in an object's defaults, and returns what the API server would refuse.
func (s *kindSchema) admit(object map[string]any) field.ErrorList {
	meta, _, unknown, err := objectmeta.GetObjectMetaWithOptions(object, objectmeta.ObjectMetaOptions{ReturnUnknownFieldPaths: true})
	if err != nil {
		return field.ErrorList{field.Invalid(field.NewPath("metadata"), field.OmitValueType{},
			err.Error()+": names, labels and annotations are strings, so quote numbers and booleans")}
	}
	problems := apivalidation.ValidateObjectMeta(meta, true, apivalidation.NameIsDNSSubdomain, field.NewPath("metadata"))
	unknown = append(unknown, pruning.PruneWithOptions(object, s.structural, true, schema.UnknownFieldPathOptions{TrackUnknownFieldPaths: true})...)
	for _, path := range unknown {
		problems = append(problems, field.Forbidden(field.NewPath(path), "unknown field: check its spelling and indentation, or remove it"))
	}
	defaulting.PruneNonNullableNullsWithoutDefaults(object, s.structural)
	defaulting.Default(object, s.structural)

	for _, problem := range slices.DeleteFunc(openapi.ValidateCustomResource(nil, object, s.openAPI), isOmittedStatus) {
		problems = append(problems, withRemedy(problem))
	}
	problems = append(problems, listtype.ValidateListSetsAndMaps(nil, s.structural, object)...)
	if len(problems) > 0 {
		// The rules assume that the types are right.
		return problems
	}
	problems, _ = s.rules.Validate(context.Background(), nil, s.structural, object, nil, celconfig.RuntimeCELCostBudget)
	return problems
}

// isOmittedStatus lets a manifest say what is running without the rest of a status.
func isOmittedStatus(problem *field.Error) bool {
	return problem.Type == field.ErrorTypeRequired && strings.HasPrefix(problem.Field, "status.") && !strings.Contains(problem.Field, ".pluginRef")
}

func withRemedy(problem *field.Error) *field.Error {
	switch {
	case problem.Type == field.ErrorTypeTypeInvalid && strings.Contains(problem.Detail, "must be of type string") &&
		slices.Contains([]any{"number", "integer", "boolean"}, problem.BadValue):
		problem.Detail = "must be a string: put the value in quotes, since YAML reads 1.20 as the number 1.2"
	case strings.Contains(problem.Detail, "ns|us|"):
		problem.Detail = "must be a duration: write a number and a unit, such as 90s, 36h or 1w2d"
	default:
		problem.Detail = strings.TrimPrefix(problem.Detail, problem.Field+" in body ")
	}
	return problem
}
