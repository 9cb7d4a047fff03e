package agentapi

import (
	"reflect"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

func TestAReportOfEmptyProblemsIsNotBuilt(t *testing.T) {
	forged := []byte(`{"problems":[` + strings.Repeat("{},", 80_000) + "{}]}")
	if _, err := DecodeReport(forged); err == nil || !strings.Contains(err.Error(), "limit of 2000") {
		t.Errorf("got %v", err)
	}
}

// requireClean goes by reflection, so that it also covers a field that is added later.
func requireClean(t *testing.T, value reflect.Value) {
	switch value.Kind() {
	case reflect.String:
		if text := value.String(); utf8.RuneCountInString(text) > maxText+1 || strings.ContainsFunc(text, unicode.IsControl) || !utf8.ValidString(text) {
			t.Errorf("let through %q", text)
		}
	case reflect.Pointer:
		requireClean(t, value.Elem())
	case reflect.Struct:
		for _, field := range value.Fields() {
			requireClean(t, field)
		}
	case reflect.Slice:
		if value.Len() > MaxListed {
			t.Errorf("let through a list of %d", value.Len())
		}
		for _, item := range value.Seq2() {
			requireClean(t, item)
		}
	}
}

func FuzzDecodeReport(f *testing.F) {
	const everyText = `{"installed":T,"staging":{"lock":T,"failure":{"reason":T,"message":T}},"world":{"dir":T,"minecraft":T,"unreadable":T},` +
		`"survey":{"worlds":[{"dir":T,"server":T}],"entries":[T]},"disk":{"levelStamp":T,"writeFailure":T},"saving":{"hold":T},` +
		`"unmanagedJars":[T],"unmanagedPlugins":[T],"problems":[{"plugin":T,"line":T}]}`
	f.Add([]byte(strings.ReplaceAll(everyText, "T", `"a\n\u001b[2J"`)))
	f.Add([]byte(strings.ReplaceAll(everyText, "T", `"`+strings.Repeat("é", maxText+9)+`"`)))
	f.Add([]byte(`{"problems":[` + strings.Repeat("{},", MaxListed) + "{}]}"))
	f.Fuzz(func(t *testing.T, encoded []byte) {
		if report, err := DecodeReport(encoded); err == nil {
			requireClean(t, reflect.ValueOf(report))
		}
	})
}
