package merge

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// No message has any of these characters, so a single one that is quoted shows.
const marker = "ZQX_KVW"

var filesWithSecrets = []struct{ name, content string }{
	{"a.yml", "db:\n  password: S\n  S: [S, 'S', \"S\"]\nbase: &S\n  key: !S S\nmore:\n  <<: *S\n  text: |\n    S\n"},
	{"a.json", "{\n  \"password\": \"S\", // S\n  \"S\": [\"S\", 1.5, true, {\"S\": null}]\n}\n"},
	{"a.properties", "# S\npassword=S\nS: S\\\n  S\n"},
}

var damage = append(strings.Split("*&!%@`|>'\"\\{}[]:,-?#\t\n\x00\xa7", ""),
	"", "!!int ", "!!binary ", "<<: ", "\n---\n", "\n%", `\u`, `\x`, ": t", ": -", "\n"+marker+": 1\n")

func withSecrets(content string) []byte { return []byte(strings.ReplaceAll(content, "S", marker)) }

func corrupt(random *rand.Rand, content string) []byte {
	file := withSecrets(content)
	for range 1 + random.IntN(3) {
		start := random.IntN(len(file))
		end := min(start+random.IntN(3), len(file))
		file = slices.Replace(file, start, end, []byte(damage[random.IntN(len(damage))])...)
	}
	return file
}

func TestErrorsQuoteNothingOfAFile(t *testing.T) {
	for _, file := range filesWithSecrets {
		t.Run(file.name, func(t *testing.T) {
			random, refused := rand.New(rand.NewPCG(1, 2)), 0
			for range 4000 {
				broken := corrupt(random, file.content)
				_, onVolume := Apply(file.name, broken, withSecrets(file.content))
				for _, err := range []error{Check(file.name, broken), onVolume} {
					if err == nil {
						continue
					}
					if refused++; strings.ContainsAny(err.Error(), marker) {
						t.Fatalf("%q gives: %v", broken, err)
					}
				}
			}
			if refused < 100 {
				t.Errorf("only %d files were refused", refused)
			}
		})
	}
}

func TestSyntaxErrorsGiveLineAndCause(t *testing.T) {
	for _, test := range []struct{ file, content, want string }{
		{"a.yml", "user: me\npassword: *" + marker, "line 2: an alias has no anchor; quote a value that starts with *"},
		{"a.yml", "user: me\npassword: @" + marker, "line 2: found character that cannot start any token"},
		{"a.json", "{\n\"password\": " + marker + "}", "line 2: a value is malformed; put text in double quotes"},
		{"a.json", "{\n\"password\": t" + marker + "}", "line 2: a value is malformed; put text in double quotes"},
		{"a.json", "{\n\"password\": \"\\" + marker + "\"}", `line 2: a string has an unknown escape; write a backslash as \\`},
		{"a.json", "{\n\"password\": \"a\n\"}", "line 2: a string is not closed, or holds a control character"},
		{"a.json", "{\n\"password\": \"a\"" + marker + "\"}", "line 2: a comma or a closing bracket is missing"},
		{"a.json", "{\n" + marker + ": 1}", "line 2: a key is not in double quotes"},
		{"a.json", "{\n\"password\" 1}", "line 2: a colon is missing"},
		{"a.json", "{}\n" + marker, "line 2: text follows the last closing bracket"},
		{"a.json", "{\n\"password\": 1", "line 2: it ends before its last closing bracket"},
	} {
		if err := Check(test.file, []byte(test.content)); err == nil || !strings.Contains(err.Error(), "("+test.want+"): correct it") {
			t.Errorf("%q: got %v, want %q", test.content, err, test.want)
		}
	}
}
