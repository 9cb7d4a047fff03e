// Package validation checks what a schema cannot, in the same words for the controllers, the webhooks and
// `kubectl mc plan`. It expects objects with their defaults filled in.
package validation

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/core/schedule"
)

// refusal turns a parser's verdict, which names value, cause and remedy, into a problem of a field.
func refusal(path *field.Path, err error) field.ErrorList {
	return refusalOf(path, field.OmitValueType{}, err)
}

// refusalOf is for a verdict that does not name the value.
func refusalOf(path *field.Path, value any, err error) field.ErrorList {
	if err == nil {
		return nil
	}
	return invalid(path, value, strings.ReplaceAll(err.Error(), "\n", "; "))
}

func invalid(path *field.Path, value any, detail string) field.ErrorList {
	return field.ErrorList{field.Invalid(path, value, detail)}
}

// atMost refuses a size that is past its limit.
func atMost(path *field.Path, size, limit int, unit, remedy string) field.ErrorList {
	if size <= limit {
		return nil
	}
	return invalid(path, field.OmitValueType{}, fmt.Sprintf("has %d %s, and the limit is %d: %s", size, unit, limit, remedy))
}

func duration(path *field.Path, value v1alpha1.Duration, least time.Duration) field.ErrorList {
	parsed, err := schedule.ParseDuration(string(value))
	if err == nil && parsed < least {
		return invalid(path, string(value), "is too short to be of use: set "+least.String()+" or more")
	}
	return refusal(path, err)
}

// sorted keeps messages stable, so that a status is not rewritten because a map was walked in another order.
func sorted(problems field.ErrorList) field.ErrorList {
	texts := make(map[*field.Error]string, len(problems))
	for _, problem := range problems {
		texts[problem] = problem.Error()
	}
	slices.SortFunc(problems, func(a, b *field.Error) int { return strings.Compare(texts[a], texts[b]) })
	return problems
}
