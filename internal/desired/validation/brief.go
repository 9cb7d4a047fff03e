package validation

import (
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"
)

// Bounds on a report: in problems, and in bytes for each part of one. Together they fit a condition's message.
const (
	mostProblems = 5
	mostName     = 120
	mostDetail   = 480
)

// Brief cuts problems down for people to read: the first few, each of a bounded length, and a count of the rest.
func Brief(problems field.ErrorList) field.ErrorList {
	var brief field.ErrorList
	for _, problem := range problems[:min(len(problems), mostProblems)] {
		short := *problem
		short.Field, short.Detail = elide(short.Field, mostName), elide(short.Detail, mostDetail)
		if text := fmt.Sprint(short.BadValue); len(text) > mostName {
			short.BadValue = elide(text, mostName)
		}
		brief = append(brief, &short)
	}
	if rest := len(problems) - len(brief); rest > 0 {
		brief[len(brief)-1].Detail += fmt.Sprintf(" (and %d more problems)", rest)
	}
	return brief
}

// elide drops the middle of a text, since the cause is at its start and the remedy at its end.
func elide(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit/2]+"…"+text[len(text)-limit/2:], "")
}
