package workload

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"

	"mc.k8s.lex.la/minecraft-operator/internal/core/prescan"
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
		return fmt.Errorf("has more bytes than the limit, which is %d: %s", maxTemplateBytes, templateRemedy)
	}
	return checkPodValues(raw, maxTemplateValues)
}

// CheckStoredPod refuses a pod that would be costly to decode. Whoever may write Secrets can put one in a revision.
// The limit is far above a template's, since earlier releases had none.
func CheckStoredPod(raw []byte) error {
	const most = 10 * maxTemplateValues
	if err := prescan.JSON(raw, prescan.JSONLimits{Entries: most}); err != nil {
		return err
	}
	return checkPodValues(raw, most)
}

// oversized stands in for every podTemplate that is refused for its size.
var oversized = &runtime.RawExtension{Raw: []byte(`{"metadata":{"name":"` + strings.Repeat("x", maxTemplateBytes) + `"}}`)}

// TrimOversized spares a cache the bytes of a podTemplate that will never be read.
func TrimOversized(template *runtime.RawExtension) *runtime.RawExtension {
	if template != nil && len(template.Raw) > maxTemplateBytes {
		return oversized
	}
	return template
}

func checkPodValues(raw []byte, most int) error {
	var tree any
	if err := json.Unmarshal(raw, &tree); err != nil {
		return notATemplate(err)
	}
	var seen templateSurvey
	seen.visit(tree, false)
	switch {
	case seen.values > most:
		return fmt.Errorf("has %d values, counting each field and list entry, and the limit is %d: %s", seen.values, most, templateRemedy)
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
