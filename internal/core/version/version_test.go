package version_test

import (
	"strings"
	"testing"

	"mc.k8s.lex.la/minecraft-operator/internal/core/version"
)

var ascending = strings.Fields(`1.8.8 1.13-pre7 1.13 1.20 1.20.4 24w14a 1.20.5 1.21 1.21.2 1.21.10 25w41a 25w41b 1.21.11-pre3
	1.21.11-rc1 1.21.11 26.1-snapshot-2 26.1-snapshot-10 26.1-pre-1 26.1-rc-2 26.1 26.1.2 26.2`)

func mc(t *testing.T, text string) version.Minecraft {
	t.Helper()
	m, err := version.ParseMinecraft(text)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestMinecraftOrder(t *testing.T) {
	var before version.Minecraft
	for _, text := range ascending {
		m := mc(t, text)
		if m <= before || m.String() != text || m.IsRelease() == strings.ContainsAny(text, "-w") {
			t.Errorf("%s, after %s, is read as %s with IsRelease %t", text, before, m, m.IsRelease())
		}
		before = m
	}
}

func TestMinecraftSpellings(t *testing.T) {
	for text, want := range map[string]string{
		"1.21.0": "1.21", "1.21 Pre-Release 2": "1.21-pre2", "26.2 Release Candidate 1": "26.2-rc-1", "26.3 Snapshot 7": "26.3-snapshot-7",
		"": "", "1": "", "1.": "", "0.1": "", "1.21.": "", "1.2.3.4": "", "1.21.x": "", "1.99999": "", "1.21-rc": "", "v1.21": "", "24w14": "",
	} {
		if m, err := version.ParseMinecraft(text); m.String() != want || (err == nil) != (want != "") {
			t.Errorf("%q is read as %q (%v), want %q", text, m, err, want)
		}
	}
}

// among returns the versions of a fixed list that pass a test.
func among(t *testing.T, test func(version.Minecraft) bool) string {
	t.Helper()
	var passed []string
	for _, text := range strings.Fields("1.20 1.20.4 1.21 1.21.11 26.1 26.2-rc-1 26.2") {
		if test(mc(t, text)) {
			passed = append(passed, text)
		}
	}
	return strings.Join(passed, " ")
}

func TestSelector(t *testing.T) {
	for text, want := range map[string]string{
		"latest":             "1.20.4 1.21 1.21.11 26.1 26.2",
		"1.20":               "1.20",
		"1.21.0-build-7":     "1.21",
		"26.2-rc-1-build-0":  "26.2-rc-1",
		"1.21.x":             "1.21 1.21.11",
		"~1.21":              "1.21 1.21.11",
		"<=1.21":             "1.20.4 1.21",
		">1.21, <26.2":       "1.21.11 26.1",
		"1.20.x || 26.x":     "1.20.4 26.1 26.2",
		"1.20.4 - 1.21":      "1.20.4 1.21",
		">=1.21 !=26.1 <=27": "1.21 1.21.11 26.2",
	} {
		selector, err := version.ParseSelector(text)
		if got := among(t, selector.Matches); err != nil || got != want {
			t.Errorf("%s matches %q (%v), want %q", text, got, err, want)
		}
	}
	for _, text := range []string{"", "newest", "1.21-build-", "1.21-build-x", "1.21.x-build-3", "1.21.4-232", "1.21.4-latest", strings.Repeat(">1 ", 99)} {
		if _, err := version.ParseSelector(text); err == nil {
			t.Errorf("%q is accepted", text)
		}
	}
}

func TestLists(t *testing.T) {
	for list, want := range map[string]string{"": "", "nonsense": "", "1.21.10 1.21.2 b1.7": "1.21.2 to 1.21.10", "1.20.x 1.8": "1.8 to 1.20.x", "26.1": "26.1"} {
		if got := version.ParseList(strings.Fields(list)).String(); got != want {
			t.Errorf("%q spans %q, want %q", list, got, want)
		}
	}
	for entries, want := range map[string]string{"26.1 1.21.0": "1.21 1.21.11 26.1", "1.20.x 26.2": "1.20 1.20.4 26.2"} {
		override, err := version.ParseOverride(strings.Fields(entries))
		if err != nil {
			t.Fatal(err)
		}
		if got := among(t, override.Contains); got != want {
			t.Errorf("override %q has %q, want %q", entries, got, want)
		}
	}
	if _, err := version.ParseOverride([]string{"all"}); err == nil {
		t.Error("an override of nonsense is accepted")
	}
}

func TestNames(t *testing.T) {
	constraint, err := version.ParseConstraint("~2.20 || 7")
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]bool{
		"2.20.1": true, "v2.20": true, "Chat3-2.20.4.1-SNAPSHOT (1.21)": true, "7": true, "2.21.0": false, "build 7": false, "1.21-2.20": true, "2.21+1.20": false, "": false,
	} {
		if constraint.Allows(new(version.ParseName(name, version.Span{}))) != want {
			t.Errorf("Allows(%q) is %t", name, !want)
		}
	}
	if !version.SameName("V1.0", "1.0") || version.SameName("vault", "ault") || version.SameName("1.0", "1.0.0") {
		t.Error("SameName must ignore a v before a digit, and nothing else")
	}
}

func FuzzMinecraft(f *testing.F) {
	for _, text := range ascending {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if m, err := version.ParseMinecraft(text); err == nil && (mc(t, m.String()) != m || m.Final() < m) {
			t.Errorf("%q is read as %s", text, m)
		}
	})
}

func FuzzRanges(f *testing.F) {
	for _, text := range []string{"latest", "1.21.11-build-132", "1.21.x", ">=1.20, <26.2 || ^27", "v2.20.1 GA"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if selector, err := version.ParseSelector(text); err == nil {
			again, err := version.ParseSelector(selector.String())
			if err != nil || among(t, again.Matches) != among(t, selector.Matches) {
				t.Errorf("%q does not survive being written as %q", text, selector)
			}
		}
		if span := version.ParseList(strings.Fields(text)); span.Lowest > span.Highest {
			t.Errorf("%q spans %s", text, span)
		}
		if constraint, err := version.ParseConstraint(text); err == nil &&
			constraint.Allows(new(version.ParseName("v1.2", version.Span{}))) != constraint.Allows(new(version.ParseName("1.2", version.Span{}))) {
			t.Errorf("%q minds a leading v", text)
		}
	})
}
