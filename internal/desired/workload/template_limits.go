package workload

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
)

// Limits of a podTemplate. The second matters most: three bytes of JSON become a container of 400, and the time
// to merge a list grows with the square of its length.
const (
	maxTemplateBytes  = 64 << 10
	maxTemplateValues = 2000
	maxQuantityLength = 32
)

const templateRemedy = "move scripts and settings into a ConfigMap, and mount that or name it in envFrom"

// hugeExponent makes a quantity, such as 1e-999999999, take minutes to parse or compare.
var hugeExponent = regexp.MustCompile(`[eE][-+]?[0-9]{3}`)

// checkTemplateLimits refuses a podTemplate that would be costly to decode into its types, or to merge.
func checkTemplateLimits(raw []byte) error {
	if len(raw) > maxTemplateBytes {
		return fmt.Errorf("has %d bytes, and the limit is %d: %s", len(raw), maxTemplateBytes, templateRemedy)
	}
	var tree any
	if err := json.Unmarshal(raw, &tree); err != nil {
		return notATemplate(err)
	}
	var seen templateSurvey
	seen.visit(tree, false)
	switch {
	case seen.values > maxTemplateValues:
		return fmt.Errorf("has %d values, counting each field and list entry, and the limit is %d: %s", seen.values, maxTemplateValues, templateRemedy)
	case len(seen.hugeQuantities) > 0:
		return fmt.Errorf("has the quantity %.*q, which is too long or has too large an exponent: write one such as 500m or 3Gi",
			maxQuantityLength, slices.Min(seen.hugeQuantities))
	}
	return nil
}

type templateSurvey struct {
	values         int
	hugeQuantities []string
}

// quantityFields are those of a pod that hold a quantity, or a map of them.
var quantityFields = []string{"limits", "requests", "overhead", "sizeLimit", "divisor"}

func (s *templateSurvey) visit(value any, isQuantity bool) {
	switch value := value.(type) {
	case map[string]any:
		s.values += len(value)
		for key, child := range value {
			s.visit(child, isQuantity || slices.Contains(quantityFields, key))
		}
	case []any:
		s.values += len(value)
		for _, child := range value {
			s.visit(child, false)
		}
	case string:
		if isQuantity && (len(value) > maxQuantityLength || hugeExponent.MatchString(value)) {
			s.hugeQuantities = append(s.hugeQuantities, value)
		}
	}
}
