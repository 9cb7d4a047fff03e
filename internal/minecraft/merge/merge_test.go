package merge

import (
	"strings"
	"testing"
)

type merging struct{ name, base, patch, want string }

var merges = map[string][]merging{
	"a.yml": {
		{"comments, order and layout", "# top\nz:   1 # why\n\n# about m\nm:\n    keep: 1.20\n    list:\n      - a\n\n# end\n", "m: {list: [b], new: 'yes'}\nz: 2",
			"# top\nz: 2 # why\n\n# about m\nm:\n    keep: 1.20\n    list: [b]\n    new: 'yes'\n\n# end\n"},
		{"same values", "a:    \"x\"\n\nb:\n    - 1\nc: ~\nd: '127.0.0.1'\n", "a: x\nb: [1]\nc:\nd: 127.0.0.1", "a:    \"x\"\n\nb:\n    - 1\nc: ~\nd: '127.0.0.1'\n"},
		{"quotes make a string", "a: off\nb: 22:00\nc: 1\nd: 1_000\ne: 2024-01-01\n", "a: \"off\"\nb: '22:00'\nc: '1'\nd: '1_000'\ne: !!str 2024-01-01",
			"a: \"off\"\nb: '22:00'\nc: '1'\nd: '1_000'\ne: !!str 2024-01-01\n"},
		{"no quotes, no string", "a: 'off'\nb: \"22:00\"\nc: ['No']\n", "a: off\nb: 22:00\nc: [No]", "a: off\nb: 22:00\nc: [No]\n"},
		{"untouched scalars", "a: [12:30, yes]\nb: \"\\u00a7a\"\nc: 😀\nd: >\n  one\n  two\ne: {x: }\nf: \"\\uD83D\\uDE00\"\ng: 1\n", "g: 010",
			"a: [12:30, yes]\nb: \"\\u00a7a\"\nc: 😀\nd: >\n  one\n  two\ne: {x: }\nf: \"\\uD83D\\uDE00\"\ng: 010\n"},
		{"into braces", "m: {a: 1, b}\n", "m:\n  a: 12:30\n  b: x, y\n  c:\n  d:\n  - on", "m: {a: 12:30, b: \"x, y\", c: null, d: [on]}\n"},
		{"keys as Bukkit names them", "'1': a\n'true': b\nno: c\n", "1: x\non: y\n'no': z", "'1': x\n'true': y\nno: c\n'no': z\n"},
		{"several lines", "a: 1\n  # deep\n", "a: |\n  one\n  \\uD83D\nb: one\n  two", "a: \"one\\n\\\\uD83D\\n\"\nb: \"one two\"\n  # deep\n"},
		{"lists of lists and mappings", "", "a:\n- k: 1\n  j:\n  - x\n- - y\n-\n- []", "a:\n- k: 1\n  j:\n  - x\n-\n  - y\n-\n- []\n"},
		{"scalar to block", "a: 1 # why\nb: 2\n", "a:\n  c: 1", "a: # why\n  c: 1\nb: 2\n"},
		{"block to scalar", "a: # why\n- 1 # old\n- |\n  # text\nb: 2\n", "a: 1", "a: 1 # why\nb: 2\n"},
		{"null to value", "a:\nb: # why\nc: {}\n", "a: 1\nb: 2\nc:\n  d: 3", "a: 1\nb: 2 # why\nc:\n  d: 3\n"},
		{"after a block scalar", "a: 1\nb: |+\n  x\n\nm:\n  c: |\n    y", "z: 1\nm: {d: 2}", "a: 1\nz: 1\nb: |+\n  x\n\nm:\n  d: 2\n  c: |\n    y"},
		{"no last line end", "a:\n  b: 1", "a: {c: 2}\nd: 3", "a:\n  b: 1\n  c: 2\nd: 3"},
		{"explicit key", "? a\n: b: 1\n", "a: {c: 2}", "? a\n: b: 1\n  c: 2\n"},
		{"last duplicate", "a: 1\na: 2\n", "a: 4\na: 3", "a: 1\na: 3\n"},

		{"missing file", "", "a:\n  b: 1", "a:\n  b: 1\n"},
		{"only comments", "# hello\n\n  # there", "a: 1", "# hello\n\n  # there\na: 1\n"},
		{"empty braces", "# hello\n{}\n", "{a: 1}", "# hello\na: 1\n"},
		{"empty document", "---\n# hello\n...\n", "---\na: 1\n---\n", "---\n# hello\na: 1\n...\n"},
		{"empty content", "a: 1", "# nothing", "a: 1"},

		{"Windows", "\uFEFF# c\r\na: 1\r\n", "\xff\xfea\x00:\x00 \x002\x00\r\x00\n\x00b\x00:\x00", "\uFEFF# c\r\na: 2\r\nb:\r\n"},
		{"UTF-16 on the volume", "\xfe\xff\x00a\x00:\x00 \x00\xe9", "a: é", "a: é"},
		{"Windows-1252", "# caf\xe9 \x80\n\xfc: {x: '\xa7a', k: 1}\nm: {\xa7: \xa7, k: 1}\n", "m: {k: é}", "# caf\xe9 \x80\n\xfc: {x: '\xa7a', k: 1}\nm: {\xa7: \xa7, k: é}\n"},

		{"alias", "a: &x\n  k: 1\n  j: off\nb: *x\n", "b: {k: 2}", "a: &x\n  k: 1\n  j: off\nb:\n  k: 2\n  j: off\n"},
		{"anchor", "a: &x [1]\nb: *x\nc: [*x]\n", "a: [2]", "a: [2]\nb: [1]\nc: [[1]]\n"},
		{"anchor in a list", "a: [&x 1]\nb: *x\n", "a: 2", "a: 2\nb: 1\n"},
		{"anchor that is inherited", "a: &x {k: 1}\nb:\n  <<: *x\n", "a: {k: 2}", "a: &x {k: 2}\nb:\n  <<: {k: 1}\n"},
		{"inherited", "a: &x\n  m:\n    k: 1\nb:\n  <<: *x\n", "b: {m: {j: 2}}", "a: &x\n  m:\n    k: 1\nb:\n  <<: *x\n  m:\n    k: 1\n    j: 2\n"},
		{"inherited already", "a: &x {k: 1}\nb: {<<: [*x, {k: 2}]}\n", "b: {k: 1}", "a: &x {k: 1}\nb: {<<: [*x, {k: 2}]}\n"},
		{"aliases in the content", "", "a: &x\n  k: 1\nb:\n  <<: *x", "a:\n  k: 1\nb:\n  k: 1\n"},
	},
	"A.JSON": {
		{"one line", `{"z":9007199254740993,"<":{"a":1.0,"l":[1,2]}}`, `{"<":{"l":[ 3 ],"n":null}}`, `{"z":9007199254740993,"<":{"a":1.0,"l":[3],"n": null}}`},
		{"tabs and CRLF", "{\r\n\t\"a\": {},\r\n\t\"b\" : 1\r\n}\r\n", `{"a":{"k":1e3},"c":2}`, "{\r\n\t\"a\": {\r\n\t  \"k\": 1e3\r\n\t},\r\n\t\"b\" : 1,\r\n\t\"c\": 2\r\n}\r\n"},
		{"same values", "\uFEFF" + `{"a":"\u003c", "b":1}`, "\uFEFF{\"a\":\"<\"}", "\uFEFF" + `{"a":"\u003c", "b":1}`},
		{"last duplicate", `{"a":1,"a":2}`, `{"a":4,"a":3}`, `{"a":1,"a":3}`},
		{"comments", "{ /* top */\n \"a\": 1 // one, two\n}", "// why\n{\"b\": 2,}", "{ /* top */\n \"a\": 1, // one, two\n \"b\": 2\n}"},
		{"trailing comma", "{\n \"a\": 1, // one\n}", `{"b": 2}`, "{\n \"a\": 1, // one\n \"b\": 2\n}"},
		{"only a comment inside", "{ // none\n}", `{"b": 2}`, "{ // none\n  \"b\": 2\n}"},
		{"only comments", "// none", `{"b": 2}`, "// none\n{\n  \"b\": 2\n}\n"},
		{"missing file", "", "", "{}\n"},
		{"Windows-1252", "{\"caf\xe9\":\"\xa7a\",\"k\":1}", `{"k":2}`, "{\"caf\xe9\":\"\xa7a\",\"k\":2}"},
	},
	"a.properties": {
		{"Windows content", "# c\na=1\nb=2\n", "\uFEFFb: é\r\n", "# c\na=1\nb=\\u00E9\n"},
		{"byte order mark", "\uFEFFa=1\r\n\tb\t=\t2\r\n", "a=1\nb=2", "a=1\r\n\tb\t=\t2\r\n"},
		{"Windows-1252", "# \x80\nmotd=\xa7a\nk=1\nk=2", "k=3", "# \x80\nmotd=\xa7a\nk=3\nk=3\n"},
		{"only comments", "! c", "k=1", "! c\nk=1\n"},
	},
}

func TestApply(t *testing.T) {
	for file, tests := range merges {
		for _, test := range tests {
			t.Run(file+" "+test.name, func(t *testing.T) {
				for _, base := range []string{test.base, test.want} {
					if got, err := Apply(file, []byte(base), []byte(test.patch)); err != nil || string(got) != test.want {
						t.Errorf("into %q:\ngot  %q, %v\nwant %q", base, got, err, test.want)
					}
				}
			})
		}
	}
}

func TestRefusals(t *testing.T) {
	laughs := "a: &a [x]\n"
	for name := 'a'; name < 'z'; name++ {
		laughs += strings.NewReplacer("N", string(name+1), "P", string(name)).Replace("N: &N [*P, *P, *P]\n")
	}
	for _, test := range []struct{ file, base, patch, mention string }{
		{"a.txt", "", "a: 1", "only .yml"},
		{"a.yml", "a: [", "a: 1", "on the volume"},
		{"a.yml", "a:\n\tb: 1", "a: 1", "line 2 is indented with a tab"},
		{"a.yml", "", "- a", "top level"},
		{"a.yml", "", "a: 1\n---\nb: 2", "the second begins on line 2"},
		{"a.yaml", "a: 1\n---\nb: 2", "a: 2", "several documents"},
		{"a.yml", "", "a: &x [*x]", "contain itself"},
		{"a.yml", laughs, "a: 1", "expand too far"},
		{"a.yml", "", "a: " + strings.Repeat("[", 99) + strings.Repeat("]", 99), "too deeply"},
		{"a.yml", "", "a: {{player}}", "quote a value"},
		{"a.yml", "", "a: {<<: 1}", "line 1: << is not followed"},
		{"a.yml", "", "a: 1\nb: \xa7a", "line 2 is not UTF-8"},
		{"a.yml", "? a\nb: 1", "a: 2", "without changing others"},
		{"a.yml", strings.Repeat("#", MaxSize+1), "a: 1", "2 MiB"},
		{"a.yml", strings.Repeat("#", MaxSize), "a: 1", "2 MiB"},
		{"a.json", "", "{\n\"a\":1\n\"b\":2}", "line 3"},
		{"a.json", "", "{\"a\":\"\xa7\"}", "line 1 is not UTF-8"},
		{"a.json", "{}\n{}", "{}", "on the volume"},
		{"a.json", "", `{"a":` + strings.Repeat("[", 99) + strings.Repeat("]", 99) + "}", "too deeply"},
		{"ops.json", "[]", "{}", "top level"},
		{"a.properties", "", "a=1\ndir=C:\\users", "line 2"},
	} {
		if _, err := Apply(test.file, []byte(test.base), []byte(test.patch)); err == nil || !strings.Contains(err.Error(), test.mention) {
			t.Errorf("%.80q: got %v, want %q", test.patch, err, test.mention)
		}
	}
	if Check("a.json", []byte("{")) == nil || Check("a.json", []byte("{}")) != nil {
		t.Error("Check disagrees with Apply")
	}
}

// Content is merged at every start, so the second time must change nothing.
func FuzzApply(f *testing.F) {
	for file, tests := range merges {
		for _, test := range tests {
			f.Add(file, test.base, test.patch)
		}
	}
	f.Fuzz(func(t *testing.T, file, base, patch string) {
		merged, err := Apply(file, []byte(base), []byte(patch))
		if err != nil {
			return
		}
		if again, err := Apply(file, merged, []byte(patch)); err != nil || string(again) != string(merged) {
			t.Errorf("merged into %q, and then into %q, %v", merged, again, err)
		}
	})
}
