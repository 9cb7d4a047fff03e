package jar

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
	"mc.k8s.lex.la/minecraft-operator/test/standin/repositories"
)

type entries = map[string][]byte

func class(java byte, names ...string) []byte {
	return append([]byte{0xCA, 0xFE, 0xBA, 0xBE, 0, 0, 0, classVersionOffset + java}, strings.Join(names, "\x01")...)
}

func pluginsOf(data []byte) ([]Plugin, error) {
	return Plugins(bytes.NewReader(data), int64(len(data)))
}

func TestWhatTheRemapperAndTheLoaderSee(t *testing.T) {
	const mapped = "Manifest-Version: 1.0\r\npaperweight-mappings-names\r\n pace: mojang\r\n"
	for name, c := range map[string]struct {
		content entries
		want    string
	}{
		"a class that is never loaded": {entries{bukkitDescriptor: []byte(minimal), "META-INF/versions/25/B.class": class(25)}, "25 false 0 false"},
		"Mojang's names":               {entries{bukkitDescriptor: []byte(minimal), "META-INF/MANIFEST.MF": []byte(mapped)}, "17 true 0 false"},
		"said of one entry only":       {entries{bukkitDescriptor: []byte(minimal), "META-INF/MANIFEST.MF": []byte("A: b\n\n" + mapped)}, "17 false 0 false"},
		"a Paper plugin":               {entries{paperDescriptor: []byte(minimalPaper + "loader: a.L\nlibraries: [x]\n")}, "17 true 0 true"},
		"one with Spigot's names": {
			entries{paperDescriptor: []byte(minimalPaper), "META-INF/MANIFEST.MF": []byte("paperweight-mappings-namespace: spigot\n")}, "17 false 0 false",
		},
		"libraries": {entries{bukkitDescriptor: []byte(minimal + "libraries: ['a:b:1', 'a:c:1']\n")}, "17 false 2 false"},
	} {
		c.content["a/Main.class"] = class(17)
		found, err := pluginsOf(repositories.Zip(c.content))
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if j := found[0].Jar; j.Java != 17 || fmt.Sprint(j.MaxJava, j.MojangMapped, j.Libraries, j.HasLoader) != c.want {
			t.Errorf("%s: got %+v", name, j)
		}
	}
}

func TestAZipGivesUpItsPlugins(t *testing.T) {
	inner := repositories.PluginJar(repositories.Descriptor{Name: "Inner", Version: "1"})
	data := repositories.Zip(entries{
		"../plugins/Inner.JAR": inner, "__MACOSX/._Inner.jar": inner, "lib/guava.jar": repositories.Zip(entries{"G.class": class(8)}),
		"deeper.zip": repositories.Zip(entries{"Deep.jar": inner}), "README": nil,
	})
	found, err := pluginsOf(data)
	if err != nil || len(found) != 1 || found[0].Jar.Name != "Inner" {
		t.Fatalf("got %+v, %v", found, err)
	}
	extract := func(entry release.Entry, w io.Writer) error {
		return Extract(bytes.NewReader(data), int64(len(data)), entry, w)
	}
	var out bytes.Buffer
	entry := found[0].Entry
	if err := extract(entry, &out); err != nil || !bytes.Equal(out.Bytes(), inner) {
		t.Errorf("extracted %d bytes, %v", out.Len(), err)
	}
	for _, wrong := range []release.Entry{{Path: "a", Hash: entry.Hash, Size: entry.Size}, {Path: entry.Path, Hash: "sha256:0", Size: entry.Size}, {Path: entry.Path, Hash: entry.Hash, Size: 1}} {
		if err := extract(wrong, io.Discard); !errors.Is(err, ErrEntry) {
			t.Errorf("%+v: got %v", wrong, err)
		}
	}
}

// claiming returns a zip whose one jar says that it unpacks to a size.
func claiming(t *testing.T, size uint64) []byte {
	t.Helper()
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	entry, err := archive.CreateRaw(&zip.FileHeader{Name: "a.jar", CompressedSize64: 100, UncompressedSize64: size})
	if err == nil {
		_, err = entry.Write(make([]byte, 100))
	}
	if err = errors.Join(err, archive.Close()); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func TestDownloadsThatHoldNoPlugin(t *testing.T) {
	inner, crowded := repositories.PluginJar(repositories.Descriptor{Name: "Inner", Version: "1"}), entries{}
	for i := range MaxZippedJars + 1 {
		crowded[fmt.Sprint(i, ".jar")] = inner
	}
	for _, c := range []struct {
		data  []byte
		cause string
	}{
		{repositories.Zip(crowded), "over the limit"},
		{claiming(t, 1<<63), "over the limit"},
		{claiming(t, 10), "damaged"},
		{repositories.Zip(entries{"README": nil}), "holds no jar"},
		{repositories.Zip(entries{"Mod.class": class(21), "META-INF/jars/inner.jar": inner}), "no plugin.yml"},
		{repositories.Zip(entries{bukkitDescriptor: []byte(minimal), "a/Main.class": class(17, "net/md_5/bungee/api/plugin/Plugin")}), "for BungeeCord"},
	} {
		if _, err := pluginsOf(c.data); !errors.Is(err, ErrNotPlugin) || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("got %v, want %q", err, c.cause)
		}
	}
}
