package merge

import (
	"fmt"
	"strings"
	"testing"
)

// numbered repeats a format that takes a number.
func numbered(format string, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

func jsonKeys(prefix string, count int) string {
	return "{" + numbered(`"`+prefix+`%d":1,`, count) + "}"
}

func TestLimits(t *testing.T) {
	const content, volume, result = "the content is too large", "on the volume is too large", "too large to merge again"
	long, aliases := strings.Repeat("x", 80_000), numbered("k%d: *a\n", 3000)
	for name, test := range map[string]struct{ file, base, patch, side, limit string }{
		"aliases of a long text":     {"a.yml", "", "a: &a " + long + "\n" + aliases, content, "1 MiB"},
		"aliases of a long tag":      {"a.yml", "", "a: &a !" + long + " x\n" + aliases, content, "1 MiB"},
		"aliases of a long spelling": {"a.yml", "", "a: &a \"" + strings.Repeat(`\U00000041`, 100) + "\"\n" + aliases, content, "1 MiB"},
		"aliases of a list":          {"a.yml", "", "a: &a [1,2,3,4,5,6,7]\n" + aliases, content, "20000 keys and values"},
		"aliases on the volume":      {"a.yml", "a: &a " + long + "\n" + aliases, "a: 1", volume, "1 MiB"},
		"a tag's prefix":             {"a.yml", "", "%TAG !e! " + long + "\n---\n" + numbered("k%d: !e!a x\n", 3000), "content", "%TAG"},
		"keys within keys":           {"a.yml", "", strings.Repeat("? ", 60) + "a", "content", "limit of 3 levels"},
		"YAML keys":                  {"a.yml", "", numbered("k%d: 1\n", 80_000), content, "25000 keys"},
		"JSON keys":                  {"a.json", "", jsonKeys("k", 80_000), content, "25000 keys"},
		"properties":                 {"a.properties", "", numbered("k%d=1\n", 80_000), content, "25000 lines"},
		"a YAML list":                {"a.yml", "a: [" + strings.Repeat("1,", 900_000) + "]", "a: 1", volume, "100000 keys"},
		"a JSON list":                {"a.json", `{"a":[` + strings.Repeat("{},", 600_000) + "]}", `{"a":1}`, volume, "100000 keys"},
		"empty lines":                {"a.properties", strings.Repeat("\r", MaxSize), "a=1", volume, "100000 lines"},
		"a repeated property":        {"a.properties", strings.Repeat("a\n", 90_000), "a=" + long, volume, "8 MiB"},
		"a full YAML file":           {"a.yml", "a: 1\n" + strings.Repeat("#\n", baseLimits.entries-1), "b: 1", result, "100000 keys"},
		"a full JSON file":           {"a.json", jsonKeys("k", baseLimits.entries), `{"a":1}`, result, "100000 keys"},
		"a wide margin":              {"a.yml", strings.Repeat(" ", 1<<20) + "a: 1", numbered("k%d: 1\n", 20_000), "larger than", "2 MiB"},
	} {
		_, err := Apply(test.file, []byte(test.base), []byte(test.patch))
		if err == nil || !strings.Contains(err.Error(), test.side) || !strings.Contains(err.Error(), test.limit) {
			t.Errorf("%s: got %.300v, want %q and %q", name, err, test.side, test.limit)
		}
	}
}

func TestTooManyKeysAreRefusedUnparsed(t *testing.T) {
	for file, patch := range map[string][]byte{
		"a.yml": []byte(numbered("k%d: 1\n", 80_000)), "a.json": []byte(jsonKeys("k", 80_000)), "a.properties": []byte(numbered("k%d=1\n", 80_000)),
	} {
		if allocations := testing.AllocsPerRun(1, func() { _ = Check(file, patch) }); allocations > 100 {
			t.Errorf("%s took %v allocations", file, allocations)
		}
	}
}

func TestALargeConfigIsMerged(t *testing.T) {
	base := numbered("# What players see, in chat.\nmessage%d: '&aHello, {player}: welcome!'\n", 10_000)
	merged, err := Apply("a.yml", []byte(base), []byte(numbered("message%d: '&cBye, {player}!'\n", 5000)))
	if changed := strings.Count(string(merged), "Bye"); err != nil || changed != 5000 {
		t.Errorf("changed %d keys, %v", changed, err)
	}
}

// BenchmarkAtTheLimits merges the costliest input that the limits let through.
func BenchmarkAtTheLimits(b *testing.B) {
	content, file := patchLimits.entries, baseLimits.entries
	for _, test := range []struct{ name, file, base, patch string }{
		{"check-keys", "a.yml", "", numbered("k%d: 1\n", content)},
		{"check-aliases", "a.yml", "", "a: &a {" + numbered("k%d,", 98) + "}\n" + numbered("a%d: *a\n", 100) + numbered("k%d: 1\n", content-201)},
		{"check-json", "a.json", "", jsonKeys("k", content)},
		{"check-properties", "a.properties", "", numbered("k%d=1\n", content)},
		{"apply-keys", "a.yml", numbered("k%d: 1\n", file), numbered("k%d: 2\n", content)},
		{"apply-json", "a.json", jsonKeys("k", file), strings.ReplaceAll(jsonKeys("k", content), ":1", ":2")},
	} {
		b.Run(test.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := Apply(test.file, []byte(test.base), []byte(test.patch)); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
