package jar

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"fmt"
	"strings"

	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
)

const (
	classMagic = 0xCAFEBABE
	// classVersionOffset turns a class file's major version into a Java version.
	classVersionOffset = 44
	// maxClassSize is how much of a main class is searched for the names that it uses.
	maxClassSize = 1 << 20
)

// otherBases are the classes that plugins extend on the platforms that read a plugin.yml too.
var otherBases = []struct{ platform, class string }{
	{"BungeeCord", "net/md_5/bungee/api/plugin/Plugin"},
	{"Nukkit", "cn/nukkit/plugin/PluginBase"},
	{"WaterdogPE", "dev/waterdog/waterdogpe/plugin/Plugin"},
}

// readMainClass returns the class's Java version, which is 0 if it is not in the jar: a library or a loader may
// still supply it. It fails for a class that is another platform's plugin.
func readMainClass(archive *archive, name string) (int, error) {
	entry := archive.find(strings.ReplaceAll(name, ".", "/") + ".class")
	if entry == nil {
		return 0, nil
	}
	class, _ := head(entry, maxClassSize)
	for _, base := range otherBases {
		if bytes.Contains(class, []byte(base.class)) && !bytes.Contains(class, []byte("org/bukkit/")) {
			return 0, fmt.Errorf("its main class is a plugin for %s", base.platform)
		}
	}
	return javaVersion(class), nil
}

func javaVersion(class []byte) int {
	if len(class) < 8 || binary.BigEndian.Uint32(class) != classMagic {
		return 0
	}
	return max(int(binary.BigEndian.Uint16(class[6:]))-classVersionOffset, 0)
}

func isClass(entry *zip.File) bool { return strings.HasSuffix(entry.Name, ".class") }

// examine adds to a jar's descriptor what matters to Paper's remapper, which reads every class.
func (i *inspection) examine(archive *archive) (release.Jar, error) {
	facts, err := i.describe(archive)
	if err != nil {
		return release.Jar{}, err
	}
	facts.MaxJava = facts.Java
	for _, entry := range archive.File {
		if isClass(entry) && i.classes < MaxClasses {
			header, _ := head(entry, 8)
			facts.MaxJava, i.classes = max(facts.MaxJava, javaVersion(header)), i.classes+1
		}
	}
	namespace := manifestValue(archive, "paperweight-mappings-namespace")
	facts.MojangMapped = namespace == "mojang" || namespace == "mojang+yarn" || namespace == "" && facts.PaperPlugin
	return facts, archive.source.err
}

// manifestValue reads the main section of the manifest, in which a line that starts with a space continues the one before.
func manifestValue(archive *archive, key string) string {
	entry := archive.find("META-INF/MANIFEST.MF")
	if entry == nil {
		return ""
	}
	text, _ := head(entry, MaxDescriptorSize)
	section, _, _ := strings.Cut(strings.NewReplacer("\r\n ", "", "\n ", "", "\r\n", "\n").Replace(string(text)), "\n\n")
	for line := range strings.Lines(section) {
		if name, value, _ := strings.Cut(line, ":"); strings.EqualFold(name, key) {
			return strings.TrimSpace(value)
		}
	}
	return ""
}
