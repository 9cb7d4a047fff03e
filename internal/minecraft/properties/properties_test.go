package properties

import (
	"maps"
	"testing"
	"unicode/utf8"
)

var files = map[string]map[string]string{
	"a=1\nb : 2\n  c 3\nd\ne==5":       {"a": "1", "b": "2", "c": "3", "d": "", "e": "=5"},
	"#a=1\\\nb=2\r!c\rb=3 \r\n":        {"b": "3 "},
	"a=one \\\n   #two\\\\\nb=\\":      {"a": `one #two\`, "b": ""},
	`k\ \:=\ \t\n\q\u00e9\uD83D\uDE00`: {"k :": " \t\nqé😀"},
	"motd=Grüße":                       {"motd": "Grüße"},
	"motd=Gr\xfc\xdfe":                 {"motd": "Grüße"},
	"a=1\\\n\nb=2":                     {"a": "1", "b": "2"},
}

func TestParse(t *testing.T) {
	for file, want := range files {
		if got, err := Parse([]byte(file)); err != nil || !maps.Equal(got, want) {
			t.Errorf("%q: got %q, %v; want %q", file, got, err, want)
		}
	}
	for _, file := range []string{`a=\u12`, `a=C:\users`, `\u+123=1`} {
		if _, err := Parse([]byte(file)); err == nil {
			t.Errorf("%q was accepted", file)
		}
	}
}

func TestEdit(t *testing.T) {
	for _, test := range []struct{ file, value, want string }{
		{"# c\nk = same\ngone=1\nx:1", "same", "# c\nk = same\nx:1"},
		{"k=1\r\nx=1\r\nk=2\r\n", "3", "k=3\r\nx=1\r\nk=3\r\n"},
		{"x=1\\", "v", "x=1\nk=v\n"},
		{"# c", "v", "# c\nk=v\n"},
		{"", `back\slash`, `k=back\\slash` + "\n"},
		{"", " lead and trail ", `k=\ lead and trail ` + "\n"},
		{"", "пä😀\nop=1", `k=\u043F\u00E4\uD83D\uDE00\u000Aop\=1` + "\n"},
	} {
		if got, err := Edit([]byte(test.file), map[string]string{"k": test.value}, []string{"gone"}); err != nil || string(got) != test.want {
			t.Errorf("%q: got %q, %v; want %q", test.file, got, err, test.want)
		}
	}
}

func FuzzEdit(f *testing.F) {
	for file := range files {
		for _, password := range []string{`a\b\`, " leading", "pässwörd😀", "line\n"} {
			f.Add(file, "rcon.password", password)
		}
	}
	f.Fuzz(func(t *testing.T, file, key, value string) {
		want, err := Parse([]byte(file))
		if err != nil || !utf8.ValidString(key) || !utf8.ValidString(value) {
			return
		}
		want[key] = value
		edited, err := Edit([]byte(file), map[string]string{key: value}, nil)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := Parse(edited); err != nil || !maps.Equal(got, want) {
			t.Errorf("%q reads as %q, %v; want %q", edited, got, err, want)
		}
	})
}
