package merge

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

var (
	// Each word is written both plain and quoted.
	words = []string{
		"off", "No", "y", "true", "null", "~", "1", "-0", "010", "09", "0o17", "0x1F", "0b11", "1_000", "22:00", "1:2:3.5", "1.20", "1.", ".5",
		"1e3", "-.inf", "2024-01-01", "2024-1-1 1:02:03", "1.21.4", "5m", "a b", "a#b", "x:y", "§aé😀", "=",
	}
	oddScalars = []string{`""`, `'it''s # here'`, `"\u00a7\t\"\\"`, `"\uD83D\uDE00"`, `!!str on`, `!!float 1`, `'{x}, [y]: z'`}
	keys       = []string{"a", "b", "c", "é", "d e", "'1'", "'off'"}
)

// author writes YAML in all the ways that people and programs do.
type author struct {
	*rand.Rand
	// anchors and mappings name what can be referred to so far.
	anchors, mappings []string
	step              string
	started           int
}

func (a *author) pick(choices []string) string { return choices[a.IntN(len(choices))] }

func (a *author) oneIn(n int) bool { return a.IntN(n) == 0 }

func (a *author) comment() string { return a.pick([]string{"", "", "", "  ", " # why: [not]"}) }

func (a *author) file() string {
	a.anchors, a.mappings, a.step = nil, nil, a.pick([]string{" ", "  ", "    "})
	text := a.pick([]string{"", "# top\n\n", "---\n", "\uFEFF"}) + strings.TrimPrefix(a.mapping("", 0, true), "\n") + a.pick([]string{"", "\n", "\n\n# end\n"})
	return strings.ReplaceAll(text, "\n", a.pick([]string{"\n", "\n", "\r\n"}))
}

func (a *author) mapping(indent string, depth int, repeats bool) (text string) {
	if len(a.mappings) > 0 && a.oneIn(3) {
		text = "\n" + indent + "<<: *" + a.pick(a.mappings)
	}
	for _, i := range a.Perm(len(keys))[:1+a.IntN(4)] {
		if repeats {
			i = a.IntN(len(keys))
		}
		text += a.pick([]string{"", "", "\n", "\n" + indent + "# note"}) + "\n" + indent + keys[i] + ":" + a.value(indent, depth+1)
	}
	return text
}

// value writes what follows a colon or a dash.
func (a *author) value(indent string, depth int) (text string) {
	if len(a.anchors) > 0 && a.oneIn(6) {
		return " *" + a.pick(a.anchors) + a.comment()
	}
	a.started++
	name, inner, inheritable := fmt.Sprint("id", a.started), indent+a.step, false
	switch kind := a.IntN(10); {
	case kind < 3 && depth < 3:
		// Which of its repeated keys a mapping hands down depends on whether SnakeYAML has built it already.
		inheritable = a.oneIn(2)
		text = a.comment() + a.mapping(inner, depth, !inheritable)
	case kind == 3 && depth < 3:
		at := a.pick([]string{indent, inner})
		text = "\n" + inner + "-" + a.value(inner, depth+1)
		text = strings.Replace(text, "\n"+inner, "\n"+at, 1) + "\n" + at + "- last"
	case kind == 4:
		text = " " + a.pick([]string{"|", ">", "|-", "|+"}) + a.comment() + "\n" + inner + "one: 1\n\n" + inner + "# two"
	case kind == 5:
		text = a.pick([]string{"", " one\n" + inner + "two", "\n" + inner + "'one\n" + inner + "two'", " x, {y}"}) + a.comment()
	default:
		text = " " + a.flow(indent, depth) + a.comment()
	}
	if !a.oneIn(4) {
		return text
	}
	a.anchors = append(a.anchors, name)
	if inheritable {
		a.mappings = append(a.mappings, name)
	}
	return " &" + name + text
}

func (a *author) flow(indent string, depth int) string {
	kind := a.IntN(8)
	switch {
	case kind == 0:
		return a.pick(oddScalars)
	case kind > 2 || depth > 3:
		quote := a.pick([]string{"", "", "'", `"`})
		return quote + a.pick(words) + quote
	}
	parts := make([]string, a.IntN(3))
	for i := range parts {
		if parts[i] = a.flow(indent, depth+1); kind == 1 {
			parts[i] = a.pick(keys) + ": " + parts[i]
		}
	}
	content := strings.Join(parts, a.pick([]string{", ", " ,", ", # why\n " + indent}))
	if kind == 1 {
		return "{" + content + "}"
	}
	return "[ " + content + " ]"
}

// randomMerges are the same at every run.
func randomMerges(t *testing.T, count int) []merging {
	a := author{Rand: rand.New(rand.NewPCG(1, 2))}
	merged := make([]merging, count)
	for i := range merged {
		base, patch := a.file(), a.file()
		got, err := Apply("a.yml", []byte(base), []byte(patch))
		if err != nil {
			t.Fatalf("%v\nfile:\n%s\ncontent:\n%s", err, base, patch)
		}
		merged[i] = merging{base: base, patch: patch, want: string(got)}
	}
	return merged
}

func TestRandomYAMLSettlesAtOnce(t *testing.T) {
	for _, m := range randomMerges(t, 1000) {
		if again, err := Apply("a.yml", []byte(m.want), []byte(m.patch)); err != nil || string(again) != m.want {
			t.Fatalf("%v\nfirst:\n%s\nsecond:\n%s", err, m.want, again)
		}
	}
}

func TestANewKeyLeavesEveryOtherByte(t *testing.T) {
	a := author{Rand: rand.New(rand.NewPCG(3, 4))}
	for range 1000 {
		base := strings.ReplaceAll(a.file(), "why", "caf\xe9")
		got, err := Apply("a.yml", []byte(base), []byte("new: 1"))
		isAdded := func(line string) bool {
			return len(got) > len(base) && strings.Replace(string(got), line, "", 1) == base
		}
		if !slices.ContainsFunc([]string{"\r\nnew: 1", "\nnew: 1", "new: 1\r\n", "new: 1\n"}, isAdded) {
			t.Fatalf("%v\nbefore: %q\nafter:  %q", err, base, got)
		}
	}
}
