package docs_test

import (
	"io"
	"regexp"
	"strings"
	"testing"

	"mc.k8s.lex.la/minecraft-operator/internal/cli/verbs"
)

var (
	commandLine = regexp.MustCompile("kubectl mc ([a-z]+(?: [a-z]+)?)([^`|>#\n]*)")
	flag        = regexp.MustCompile(` (--?[a-zA-Z][a-z-]*)`)
	listedVerb  = regexp.MustCompile(`(?m)^  ([a-z]+)  +[A-Z]`)
)

func help(t *testing.T, args ...string) (string, bool) {
	t.Helper()
	var out strings.Builder
	code := verbs.Run(t.Context(), append(args, "--help"), verbs.Env{Out: &out, Err: io.Discard})
	return out.String(), code == verbs.ExitOK
}

func TestCommandsInTheManualExist(t *testing.T) {
	for path, text := range pages(t) {
		for _, line := range commandLine.FindAllStringSubmatch(text, -1) {
			usage, known := help(t, strings.Fields(line[1])...)
			if !known {
				t.Errorf("%s: %q names no verb", path, line[0])
				continue
			}
			own, _, _ := strings.Cut(line[2], " -- ")
			for _, used := range flag.FindAllStringSubmatch(own, -1) {
				if !regexp.MustCompile(` ` + used[1] + `[ ,]`).MatchString(usage) {
					t.Errorf("%s: %q has no flag %s", path, line[0], used[1])
				}
			}
		}
	}
}

func TestEveryVerbIsInTheManual(t *testing.T) {
	usage, _ := help(t)
	listed, page := listedVerb.FindAllStringSubmatch(usage, -1), pages(t)["docs/cli.md"]
	if len(listed) == 0 {
		t.Fatalf("no verbs in %s", usage)
	}
	for _, verb := range listed {
		if verb[1] != "help" && !strings.Contains(page, "`"+verb[1]) {
			t.Errorf("docs/cli.md lacks %s", verb[1])
		}
	}
}
