package solver_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
	"mc.k8s.lex.la/minecraft-operator/internal/resolve/solver"
)

func TestOrder(t *testing.T) {
	// A release is name@age in days, and perhaps @the Minecraft version that it lists.
	for name, c := range map[string]struct{ published, want string }{
		"a backport":                  {"3.1.0@90, 4.0.0@60, 3.1.1@30", "4.0.0, 3.1.1, 3.1.0"},
		"backports for half a year":   {"3.1@300, 4.0@200, 3.1.1@150, 3.1.2@90, 3.1.3@10", "4.0, 3.1.3, 3.1.2, 3.1.1, 3.1"},
		"an archive, a day at a time": {"6.0@700, 1.0@9, 2.0@8, 3.0@7, 4.0@6, 5.0@5", "6.0, 5.0, 4.0, 3.0, 2.0, 1.0"},
		"an old patch":                {"6.0.9@50, 6.0.2@5", "6.0.9, 6.0.2"},
		"an old candidate":            {"6.0@50, 6.0-rc2@5", "6.0, 6.0-rc2"},
		"builds of one number":        {"6.0-b9@9, 6.0-rc1@8, 6.0@7, 6.0-hotfix@6", "6.0-hotfix, 6.0, 6.0-rc1, 6.0-b9"},
		"four parts":                  {"0.9.1.10@9, 0.9.1.9@8", "0.9.1.10, 0.9.1.9"},
		"a line that was left":        {"7.2@900, 8.0@850, 7.3@600, 7.4@400, 7.5@200", "7.5, 7.4, 7.3, 8.0, 7.2"},
		"and seldom updated":          {"7.2@900, 8.0@850, 7.3@400, 7.4@20", "7.4, 7.3, 8.0, 7.2"},
		"and taken up again":          {"7.2@900, 8.0@850, 7.3@600, 7.4@400, 7.5@200, 8.1@9", "8.1, 7.5, 7.4, 7.3, 8.0, 7.2"},
		"a line for old servers":      {"7.2@900@1.20, 8.0@850@26.2, 7.3@600@1.20, 7.4@400@1.20, 7.5@9@1.20", "8.0, 7.5, 7.4, 7.3, 7.2"},
		"a fresh start":               {"12.0@500, 1.0@200, 1.1@100", "1.1, 1.0, 12.0"},
		"one for each Minecraft":      {"1.21.8-9.4@50@1.21.8, 26.2-1.0@40@26.2", "26.2-1.0, 1.21.8-9.4"},
		"from years to numbers":       {"2021.5@90, 1.0@89, 1.1@88", "1.1, 1.0, 2021.5"},
		"out of beta":                 {"Beta 1.7@90, 1.0@40", "1.0, Beta 1.7"},
		"a mistyped number":           {"1.4@9, 1.50@8, 1.6@7", "1.6, 1.50, 1.4"},
		"names without a number":      {"first@9, 1.0@8, hotfix@7, 1.0.1@6, 44@5", "44, 1.0.1, hotfix, 1.0, first"},
		"a late port":                 {"2.0+1.21.8@90, 2.1+1.21.8@60, 2.0+26.2@5", "2.1+1.21.8, 2.0+26.2, 2.0+1.21.8"},
	} {
		var project release.Project
		for text := range strings.SplitSeq(c.published, ", ") {
			parts := strings.Split(text+"@", "@")
			project.Releases = append(project.Releases, rel(parts[0], must(strconv.Atoi(parts[1])), parts[2]))
		}
		var got []string
		for _, r := range solver.Order(&project) {
			got = append(got, r.Name)
		}
		if strings.Join(got, ", ") != c.want {
			t.Errorf("%s: got %q, want %s", name, got, c.want)
		}
	}
}

func TestMovesToALowerNumber(t *testing.T) {
	numbered := func(build int) tweak { return func(r *release.Release) { r.ID, r.Build = fmt.Sprint(build), build } }
	left := chatWorld(rel("7.2", 900, "26.2"), rel("8.0", 850, "26.2"), rel("7.3", 600, "26.2"), rel("7.4", 400, "26.2"), rel("7.5", 9, "26.2"))
	const on = "26.2 @ 26.2-build-61 "
	check(t, []rule{
		{name: "come with a note", world: left, plugins: chat(P{}), server: on + "Chat=8.0", want: "26.2-build-61 Chat=7.5 | Downgrade:chat"},
		{name: "are none within the line", world: left, plugins: chat(P{}), server: on + "Chat=7.4", want: "26.2-build-61 Chat=7.5"},
		{name: "are not made for a late upload", world: chatWorld(rel("8.0", 90, "26.2"), rel("5.5", 9, "26.2")), plugins: chat(P{}),
			server: on + "Chat=8.0", want: "26.2-build-61 Chat=8.0"},
		{name: "follow numbered builds", world: chatWorld(rel("3.0", 9, "26.2", numbered(7)), rel("2.9", 8, "26.2", numbered(8)), rel("2.9", 8, "26.2", numbered(9))),
			plugins: chat(P{}), server: on + "Chat=7", want: "26.2-build-61 Chat=9 | Downgrade:chat"},
	})
}
