package jar

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
	"mc.k8s.lex.la/minecraft-operator/test/standin/repositories"
)

const (
	minimal      = "name: A\nversion: 1\nmain: a.Main\n"
	minimalPaper = minimal + "api-version: '1.21'\n"
)

var valid = map[string]struct {
	file, text string
	want       release.Jar
}{
	"numbers stay text": {bukkitDescriptor, "name: 007\nversion: 4.10\nmain: a.Main\napi-version: 1.20\n",
		release.Jar{Name: "007", Version: "4.10", APIVersion: "1.20"}},
	"saved on Windows": {bukkitDescriptor, "\uFEFFname: A\r\nversion: 1\r\nmain: a.Main\r\nauthor: Ren\xe9\r\ndepend:\r\n",
		release.Jar{Name: "A", Version: "1"}},
	"UTF-16":            {bukkitDescriptor, "\xff\xfe" + strings.Join(strings.Split(minimal, ""), "\x00") + "\x00", release.Jar{Name: "A", Version: "1"}},
	"the last key wins": {bukkitDescriptor, minimal + "depend: [X]\nname: B\ndepend: ~\n", release.Jar{Name: "B", Version: "1"}},
	"lists": {bukkitDescriptor, minimal + "depend: [World Edit, Vault, Vault]\nsoftdepend: [X]\nprovides:\n- B\n",
		release.Jar{Name: "A", Version: "1", Depend: []string{"World_Edit", "Vault"}, Provides: []string{"B"}}},
	"aliases and merges": {bukkitDescriptor, "x: &x {version: 2, name: X, <<: *x}\ny: &y [B]\n<<: [*x]\nname: A\nmain: a.Main\ndepend: *y\n",
		release.Jar{Name: "A", Version: "2", Depend: []string{"B"}}},
	"required by default in a map": {paperDescriptor,
		minimalPaper + "depend: [X]\ndependencies:\n  server:\n    C: {load: BEFORE}\n    D: {required: no}\n    E:\n  bootstrap:\n    B: {required: true}\n",
		release.Jar{Name: "A", Version: "1", APIVersion: "1.21", PaperPlugin: true, Depend: []string{"B", "C", "E"}}},
	"optional by default in a list": {paperDescriptor, minimalPaper + "dependencies:\n- {name: B, required: true}\n- {name: C}\n",
		release.Jar{Name: "A", Version: "1", APIVersion: "1.21", PaperPlugin: true, Depend: []string{"B"}}},
}

func readEntries(entries map[string][]byte) (release.Jar, error) {
	data := repositories.Zip(entries)
	return Read(bytes.NewReader(data), int64(len(data)))
}

func TestDescriptors(t *testing.T) {
	for name, c := range valid {
		if got, err := readEntries(map[string][]byte{c.file: []byte(c.text)}); err != nil || !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	bukkit := func(text string) map[string][]byte { return map[string][]byte{bukkitDescriptor: []byte(text)} }
	crowded := bukkit(minimal)
	for i := range 300 {
		crowded[fmt.Sprintf("%060000d", i)] = nil
	}
	for cause, entries := range map[string]map[string][]byte{
		"no plugin.yml":             {"lib/plugin.yml": []byte(minimal)},
		"api-version is missing":    {bukkitDescriptor: []byte(minimal), paperDescriptor: []byte(minimal)},
		"not a YAML map":            bukkit(""),
		"yaml: ":                    bukkit(minimal + "a: [\n"),
		"version is missing":        bukkit("name: A\nmain: a.Main\n"),
		"main must be a single":     bukkit(minimal + "main: [a]\n"),
		"may hold only":             bukkit(minimal + "name: ../A\n"),
		"is reserved":               bukkit(minimal + "name: PAPER\n"),
		"depend must be a list":     bukkit(minimal + "depend: Vault\n"),
		"softdepend must be a list": bukkit(minimal + "softdepend: Vault\n"),
		"limit of 200 bytes":        bukkit(minimal + "version: " + strings.Repeat("1", MaxTextLength+1)),
		"limit of 256 entries":      bukkit(minimal + "depend: [" + strings.Repeat("A,", MaxNames+1) + "]"),
		"limit of 1 MiB":            bukkit(minimal + strings.Repeat("#", MaxDescriptorSize)),
		"limit of 64 levels":        bukkit(minimal + "x: " + strings.Repeat("[", 100) + strings.Repeat("]", 100)),
		"limit of 1000 aliases":     bukkit(minimal + "x: &x a\ny: [" + strings.Repeat("*x,", MaxAliases+1) + "]"),
		"limit of 16 MiB":           crowded,
	} {
		if _, err := readEntries(entries); !errors.Is(err, ErrNotPlugin) || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v", cause, err)
		}
	}
	for cause, size := range map[string]int64{"not a jar": 6, "limit of 512 MiB": MaxSize + 1} {
		if _, err := Read(strings.NewReader("<html>"), size); !errors.Is(err, ErrNotPlugin) || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v", cause, err)
		}
	}
}

func TestJavaComesFromTheMainClassOnly(t *testing.T) {
	class := func(major byte) []byte { return []byte{0xCA, 0xFE, 0xBA, 0xBE, 0, 0, 0, major, 0} }
	for want, main := range map[int][]byte{21: class(65), 8: class(52), 0: []byte("not a class")} {
		got, err := readEntries(map[string][]byte{
			bukkitDescriptor: []byte(minimal), "a/Main.class": main, "a/Other.class": class(69), "META-INF/versions/25/a/Main.class": class(69),
		})
		if err != nil || got.Java != want {
			t.Errorf("got Java %d, %v; want %d", got.Java, err, want)
		}
	}
}

func FuzzDescriptor(f *testing.F) {
	for _, c := range valid {
		f.Add([]byte(c.text), c.file == paperDescriptor)
	}
	f.Fuzz(func(t *testing.T, text []byte, paperPlugin bool) {
		facts, _, err := parseDescriptor(text, paperPlugin)
		if err != nil {
			return
		}
		if facts.Name == "" || facts.Name == ".." || strings.ContainsAny(facts.Name, "/\\ \n\x00") || len(facts.Name) > MaxTextLength {
			t.Errorf("accepted the name %q", facts.Name)
		}
		if len(facts.Depend) > 2*MaxNames || len(facts.Provides) > MaxNames || len(facts.Version) > MaxTextLength {
			t.Errorf("accepted more than the limits: %+v", facts)
		}
	})
}
