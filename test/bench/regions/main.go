// Command regions prints a tar archive of files that are laid out as Minecraft's regions are: a header, then chunks that
// are padded to whole sectors. Real chunks are compressed, so these are random.
package main

import (
	"archive/tar"
	"encoding/binary"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"time"
)

const (
	sector          = 4096
	chunks          = 1024
	headerSectors   = 2
	sectorsPerChunk = 2
)

func main() {
	seed := flag.Uint64("seed", 1, "Another seed gives other content under the same names.")
	files := flag.Int("files", 1, "How many files, of 8 MiB each.")
	flag.Parse()
	var key [32]byte
	binary.BigEndian.PutUint64(key[:], *seed)
	source, archive := rand.NewChaCha8(key), tar.NewWriter(os.Stdout)
	for i := range *files {
		content := region(source)
		must(archive.WriteHeader(&tar.Header{Name: fmt.Sprintf("r.%d.0.mca", i), Mode: 0o644, Size: int64(len(content)), ModTime: time.Now()}))
		_, err := archive.Write(content)
		must(err)
	}
	must(archive.Close())
}

func region(source *rand.ChaCha8) []byte {
	content := make([]byte, (headerSectors+chunks*sectorsPerChunk)*sector)
	for i := range uint32(chunks) {
		at, length := headerSectors+i*sectorsPerChunk, sector+rand.New(source).Uint32N(sector-4)
		binary.BigEndian.PutUint32(content[4*i:], at<<8|sectorsPerChunk)
		binary.BigEndian.PutUint32(content[at*sector:], length)
		_, _ = source.Read(content[at*sector+4:][:length])
	}
	return content
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
