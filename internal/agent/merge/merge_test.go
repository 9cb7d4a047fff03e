package merge

import (
	"strings"
	"testing"
)

var merges = []struct{ name, file, base, patch, want string }{
	{"comments and order", "a.yml", "# top\nz: 1 # why\n# about m\nm:\n  keep: 1.20\n  list:\n  - a\n", "m: {list: [b], new: 'yes'}\nz: 2",
		"# top\nz: 2 # why\n# about m\nm:\n  keep: 1.20\n  list: [b]\n  new: 'yes'\n"},
	{"same values", "a.yaml", "a:    \"x\"\n\nb:\n    - 1\n", "a: x\nb: [1]", "a:    \"x\"\n\nb:\n    - 1\n"},
	{"a string is not a number", "a.yml", "a: 1\n", "a: '1'", "a: '1'\n"},
	{"missing file", "a.yml", "", "a:\n  b: 1", "a:\n  b: 1\n"},
	{"spellings that Java reads its own way", "a.yml", "a: yes\nb: 'no'\nc: 010\nd: 12:30\ne:\n", "f: off", "a: yes\nb: 'no'\nc: 010\nd: 12:30\ne:\nf: off\n"},
	{"only comments", "a.yml", "# hello\n", "a: 1", "# hello\n\na: 1\n"},
	{"Windows", "A.YML", "\uFEFF# c\r\na: 1\r\n", "\xff\xfea\x00:\x00 \x002\x00", "# c\r\na: 2\r\n"},
	{"last duplicate", "a.yml", "a: 1\na: 2\n", "a: 4\na: 3", "a: 1\na: 3\n"},
	{"scalar to block", "a.yml", "a: 1 # why\nb: 2\n", "a:\n  c: 1", "a: # why\n  c: 1\nb: 2\n"},
	{"alias", "a.yml", "a: &x\n  k: 1\n  j: 1\nb: *x\n", "b: {k: 2}", "a: &x\n  k: 1\n  j: 1\nb:\n  k: 2\n  j: 1\n"},
	{"inherited", "a.yml", "a: &x\n  m:\n    k: 1\nb:\n  <<: *x\n", "b: {m: {j: 2}}", "a: &x\n  m:\n    k: 1\nb:\n  <<: *x\n  m:\n    k: 1\n    j: 2\n"},
	{"aliases in the content", "a.yml", "", "a: &x\n  k: 1\nb:\n  <<: *x", "a:\n  k: 1\nb:\n  k: 1\n"},
	{"JSON", "a.json", `{"z":9007199254740993,"<":{"a":1,"l":[1,2]}}`, `{"<":{"l":[3],"n":null}}`,
		"{\n  \"z\": 9007199254740993,\n  \"<\": {\n    \"a\": 1,\n    \"l\": [\n      3\n    ],\n    \"n\": null\n  }\n}\n"},
	{"same JSON", "a.json", `{"a":"\u003c", "b":1}`, "\uFEFF{\"a\":\"<\"}", `{"a":"\u003c", "b":1}`},
	{"missing JSON", "a.json", "", `{}`, "{}\n"},
	{"properties", "a.properties", "# c\na=1\nb=2\n", "\uFEFFb: é\r\n", "# c\na=1\nb=\\u00E9\n"},
}

func TestApply(t *testing.T) {
	for _, test := range merges {
		t.Run(test.name, func(t *testing.T) {
			for _, base := range []string{test.base, test.want} {
				if got, err := Apply(test.file, []byte(base), []byte(test.patch)); err != nil || string(got) != test.want {
					t.Errorf("into %q: got %q, %v; want %q", base, got, err, test.want)
				}
			}
		})
	}
}

func TestRefusals(t *testing.T) {
	for _, test := range []struct{ file, base, patch, mention string }{
		{"a.txt", "", "a: 1", "only .yml"},
		{"a.yml", "a: [", "a: 1", "on the volume"},
		{"a.yml", "", "- a", "top level"},
		{"a.yml", "", "a: 1\n---\nb: 2", "several documents"},
		{"a.yml", "", "a: &x [*x]", "aliases"},
		{"a.yml", "a: [&x 1]\nb: *x", "a: 2", "alias"},
		{"a.yml", strings.Repeat("#", MaxSize+1), "a: 1", "2 MiB"},
		{"a.json", "", "{\n\"a\":1,\n}", "line 3"},
		{"ops.json", "[]", "{}", "top level"},
		{"a.properties", "", "a=1\ndir=C:\\users", "line 2"},
	} {
		if _, err := Apply(test.file, []byte(test.base), []byte(test.patch)); err == nil || !strings.Contains(err.Error(), test.mention) {
			t.Errorf("%q: got %v, want %q", test.patch, err, test.mention)
		}
	}
	if Check("a.json", []byte("{")) == nil || Check("a.json", []byte("{}")) != nil {
		t.Error("Check disagrees with Apply")
	}
}

func FuzzApply(f *testing.F) {
	for _, test := range merges {
		f.Add(test.file, test.base, test.patch)
	}
	f.Fuzz(func(t *testing.T, file, base, patch string) {
		merged, err := Apply(file, []byte(base), []byte(patch))
		if err != nil {
			return
		}
		if _, err := Apply(file, merged, nil); err != nil {
			t.Errorf("merged into %q, which cannot be read: %v", merged, err)
		}
	})
}
