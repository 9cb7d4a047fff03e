package docs_test

import (
	"io"
	"regexp"
	"strings"
	"testing"

	"mc.k8s.lex.la/minecraft-operator/internal/cli"
)

var (
	commandLine = regexp.MustCompile("kubectl mc ([a-z]+(?: [a-z]+)?)([^`|>#\n]*)")
	flag        = regexp.MustCompile(` (--?[a-zA-Z][a-z-]*)`)
	listedVerb  = regexp.MustCompile(`(?m)^  ([a-z]+)  +[A-Z]`)
)

func help(t *testing.T, args ...string) (string, bool) {
	t.Helper()
	var out strings.Builder
	code := cli.Run(t.Context(), append(args, "--help"), cli.Env{Out: &out, Err: io.Discard})
	return out.String(), code == cli.ExitOK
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
	verbs, page := listedVerb.FindAllStringSubmatch(usage, -1), pages(t)["docs/cli.md"]
	if len(verbs) == 0 {
		t.Fatalf("no verbs in %s", usage)
	}
	for _, verb := range verbs {
		if verb[1] != "help" && !strings.Contains(page, "`"+verb[1]) {
			t.Errorf("docs/cli.md lacks %s", verb[1])
		}
	}
}
