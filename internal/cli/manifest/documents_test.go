package manifest

import (
	"reflect"
	"testing"

	yaml11 "go.yaml.in/yaml/v2"
)

func TestValuesAreConvertedAsKubectlDoes(t *testing.T) {
	for _, text := range []string{
		"a: [1, -1, 1.0, 1.5, 1e3, 0x10, 18446744073709551615, yes, ~, '1', 2024-01-01, !!timestamp 2024-01-01, !!binary /w==, [], {}]",
		"{1: a, 1.5: b, on: c, !!binary /w==: d, '': e}",
		"a: &a {b: [1, 2.0]}\nc: *a\nd: {<<: *a, e: \"x\\ny \"}",
		"a: [.nan]",
		"~: a",
	} {
		var ours, theirs any
		if yaml11.Unmarshal([]byte(text), &ours) != nil || yaml11.Unmarshal([]byte(text), &theirs) != nil {
			t.Fatalf("%q is not YAML", text)
		}
		got, err := asJSON(ours)
		want, wantErr := asKubectlDoes(theirs)
		if (err == nil) != (wantErr == nil) || err == nil && !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %#v, %v; want %#v, %v", text, got, err, want, wantErr)
		}
	}
}
