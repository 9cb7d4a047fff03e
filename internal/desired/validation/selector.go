package validation

import (
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	metavalidation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// The CRDs have the same limits, which an object that was stored before them has bypassed.
const (
	mostLabels      = 64
	mostExpressions = 32
	mostValues      = 256
)

// Selector converts a label selector. It refuses one that is too large before it does any work on it.
func Selector(spec *metav1.LabelSelector) (labels.Selector, error) {
	if problems := selector(field.NewPath("selector"), spec); len(problems) > 0 {
		return nil, Brief(problems).ToAggregate()
	}
	return metav1.LabelSelectorAsSelector(spec)
}

func selector(at *field.Path, spec *metav1.LabelSelector) field.ErrorList {
	if problems := selectorSize(at, spec); len(problems) > 0 {
		return problems
	}
	problems := metavalidation.ValidateLabelSelector(spec, metavalidation.LabelSelectorValidationOptions{}, at)
	for _, problem := range problems {
		if strings.HasSuffix(problem.Field, ".operator") {
			problem.Detail += ": use In, NotIn, Exists or DoesNotExist"
		}
	}
	return sorted(problems)
}

func selectorSize(at *field.Path, spec *metav1.LabelSelector) field.ErrorList {
	const remedy = "give the servers one label in common, and select by that"
	problems := append(atMost(at.Child("matchLabels"), len(spec.MatchLabels), mostLabels, "labels", remedy),
		atMost(at.Child("matchExpressions"), len(spec.MatchExpressions), mostExpressions, "expressions", remedy)...)
	for i := 0; i < len(spec.MatchExpressions) && len(problems) == 0; i++ {
		problems = atMost(at.Child("matchExpressions").Index(i).Child("values"), len(spec.MatchExpressions[i].Values), mostValues, "values", remedy)
	}
	return problems
}
