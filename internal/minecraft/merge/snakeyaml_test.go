//go:build snakeyaml

package merge

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

var (
	java      = flag.String("java", "java", "the java of a JDK")
	snakeYAML = flag.String("snakeyaml", "/usr/share/java/snakeyaml.jar", "SnakeYAML's jar")
)

func TestSnakeYAMLReadsWhatWasMeant(t *testing.T) {
	all := randomMerges(t, 5000)
	for _, word := range words {
		for _, pair := range [][2]string{{"a: %s", "a: '%s'"}, {"a: '%s'", "a: %s"}} {
			base, patch := fmt.Sprintf(pair[0], word), fmt.Sprintf(pair[1], word)
			merged, err := Apply("a.yml", []byte(base), []byte(patch))
			if err != nil {
				t.Fatal(err)
			}
			all = append(all, merging{base: base, patch: patch, want: string(merged)})
		}
	}
	var texts []string
	for _, m := range all {
		texts = append(texts, m.base, m.patch, m.want)
	}
	file := filepath.Join(t.TempDir(), "merges")
	if err := os.WriteFile(file, []byte(strings.Join(texts, "\x00")), 0o600); err != nil {
		t.Fatal(err)
	}
	report, err := exec.CommandContext(t.Context(), *java, "-cp", *snakeYAML, "testdata/Compare.java", file).CombinedOutput()
	if err != nil || string(report) != fmt.Sprintf("%d right\n", len(all)) {
		t.Errorf("%v\n%.4000s", err, report)
	}
}
