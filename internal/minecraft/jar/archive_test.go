package jar

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"testing"

	"mc.k8s.lex.la/minecraft-operator/test/standin/repositories"
)

// crowd returns a plugin with empty entries, named by a format that takes a number.
func crowd(format string, count int) []byte {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for i := range count {
		_, _ = archive.CreateRaw(&zip.FileHeader{Name: fmt.Sprintf(format, i)})
	}
	descriptor, _ := archive.Create(bukkitDescriptor)
	_, _ = io.WriteString(descriptor, minimal)
	_ = archive.Close()
	return out.Bytes()
}

// recounted rewrites the number of entries that a large archive says it has.
func recounted(data []byte, count uint64) []byte {
	data = slices.Clone(data)
	binary.LittleEndian.PutUint64(data[bytes.LastIndex(data, zip64Signature)+32:], count)
	return data
}

// overlapping returns a plugin whose directory lists one class many times. The class is a long run of empty blocks.
func overlapping(count int) []byte {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	descriptor, _ := archive.Create(bukkitDescriptor)
	_, _ = io.WriteString(descriptor, minimal)
	blocks := bytes.Repeat([]byte{0, 0, 0, 0xFF, 0xFF}, 100_000)
	content, _ := archive.CreateRaw(&zip.FileHeader{Name: "A.class", Method: zip.Deflate, CompressedSize64: uint64(len(blocks)), UncompressedSize64: 8})
	_, _ = content.Write(blocks)
	_ = archive.Close()

	data := out.Bytes()
	last, end := bytes.LastIndex(data, entrySignature), bytes.LastIndex(data, []byte("PK\x05\x06"))
	copies, record := bytes.Repeat(data[last:end], count), slices.Clone(data[end:])
	binary.LittleEndian.PutUint16(record[10:], uint16(2+count))
	binary.LittleEndian.PutUint32(record[12:], binary.LittleEndian.Uint32(record[12:])+uint32(len(copies)))
	return slices.Concat(data[:end], copies, record)
}

func described(text string) []byte {
	return repositories.Zip(entries{bukkitDescriptor: []byte(minimal + text)})
}

func TestBombsAreRefusedByName(t *testing.T) {
	crowded := crowd("%x", 300_000)
	var names strings.Builder
	for i := range MaxNames {
		fmt.Fprintf(&names, "%0100d,", i)
	}
	wordy := described("depend: [" + names.String() + "]")
	for name, c := range map[string]struct {
		data  []byte
		cause string
	}{
		"many entries":         {crowded, "limit of 150000 entries"},
		"more than it claims":  {recounted(crowded, 300_001%(1<<16)), "limit of 150000 entries"},
		"fewer than it claims": {recounted(crowd("%x", 70_000), 1<<40), "limit of 150000 entries"},
		"many in a zip":        {repositories.Zip(entries{"a.jar": crowded}), `"a.jar": it is over the limit of 150000 entries`},
		"overlapping entries":  {overlapping(50_000), "overlap"},
		"an unused list":       {described("x: [" + strings.Repeat("1,", 500_000) + "]"), "limit of 20000 keys"},
		"one in UTF-16":        {repositories.Zip(entries{bukkitDescriptor: []byte("\xff\xfe" + strings.Repeat("-\x00\n\x00", 200_000))}), "limit of 20000 keys"},
		"a tag's prefix":       {repositories.Zip(entries{bukkitDescriptor: []byte("%TAG ! long\n---\n" + minimal)}), "%TAG"},
		"names in many jars":   {repositories.Zip(entries{"a.jar": wordy, "b.jar": wordy, "c.jar": wordy}), "limit of 64 KiB"},
	} {
		if _, err := pluginsOf(c.data); !errors.Is(err, ErrNotPlugin) || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("%s: got %v, want %q", name, err, c.cause)
		}
	}
	if allocations := testing.AllocsPerRun(1, func() { _, _ = pluginsOf(crowded) }); allocations > 100 {
		t.Errorf("a jar that owns up to its entries took %v allocations", allocations)
	}
}

// turnReader fails the test if much of a directory is read while no inspection has the turn for that.
type turnReader struct {
	*testing.T
	io.ReaderAt
	read int
}

func (r *turnReader) ReadAt(p []byte, offset int64) (int, error) {
	if r.read > smallDirectory && large.TryLock() {
		large.Unlock()
		r.Errorf("%d bytes were read out of turn", r.read)
	}
	r.read += len(p)
	return r.ReaderAt.ReadAt(p, offset)
}

func TestALargePluginIsReadInItsTurn(t *testing.T) {
	data := crowd("com/example/plugin/libs/kotlin/reflect/Class%d.class", 80_000)
	found, err := Plugins(&turnReader{T: t, ReaderAt: bytes.NewReader(data)}, int64(len(data)))
	if err != nil || found[0].Jar.Name != "A" {
		t.Errorf("got %+v, %v", found, err)
	}
	if !large.TryLock() {
		t.Fatal("the turn was not given back")
	}
	defer large.Unlock()
	if _, err := pluginsOf(described("")); err != nil {
		t.Errorf("a small plugin, which needs no turn: %v", err)
	}
}

// Whatever a download is found to hold must be what the agent then extracts and reads.
func FuzzPlugins(f *testing.F) {
	f.Add(described("depend: [B]"))
	f.Add(crowd("%d.class", 3))
	f.Add(repositories.Zip(entries{"a.jar": described(""), "b.jar": nil}))
	f.Fuzz(func(t *testing.T, data []byte) {
		found, err := pluginsOf(data)
		if (err == nil) == (len(found) == 0) || err != nil && !errors.Is(err, ErrNotPlugin) {
			t.Fatalf("got %+v, %v", found, err)
		}
		for _, plugin := range found {
			content := bytes.NewBuffer(data)
			if plugin.Entry.Path != "" {
				content = new(bytes.Buffer)
				if err := Extract(bytes.NewReader(data), int64(len(data)), plugin.Entry, content); err != nil {
					t.Fatal(err)
				}
			}
			if facts, err := Read(bytes.NewReader(content.Bytes()), int64(content.Len())); err != nil || facts.Name != plugin.Jar.Name {
				t.Errorf("found %+v, and then read %+v, %v", plugin, facts, err)
			}
		}
	})
}

// BenchmarkAtTheLimits inspects eight of the costliest files that the limits let through, at once.
func BenchmarkAtTheLimits(b *testing.B) {
	for name, build := range map[string]func() []byte{
		"entries":    func() []byte { return crowd("%058d.class", MaxEntries-100) },
		"descriptor": func() []byte { return described("x: {" + strings.Repeat("a,", MaxDescriptorEntries-10) + "}") },
	} {
		b.Run(name, func(b *testing.B) {
			data := build()
			b.ReportAllocs()
			for b.Loop() {
				var all sync.WaitGroup
				for range 8 {
					all.Go(func() {
						if _, err := pluginsOf(data); err != nil {
							b.Error(err)
						}
					})
				}
				all.Wait()
			}
		})
	}
}
