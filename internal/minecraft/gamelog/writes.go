package gamelog

import (
	"io"
	"regexp"
)

var writeFailed = regexp.MustCompile(`^(?:Failed to write chunk data|Failed to save (?:level|player data)|Couldn't save player|Could not save data)`)

// WriteFailure returns the first line from an offset on that says that part of the world was not saved, if there is one.
func WriteFailure(log io.ReaderAt, from, size int64) (line string) {
	scanFrom(log, from, size, func(r record) {
		if line == "" && r.severe() && writeFailed.MatchString(r.message) {
			line = clean(r.String(), maxText)
		}
	})
	return line
}

// SavedAtStop reports whether, from an offset on, the game has come to the save that ends an orderly stop.
func SavedAtStop(log io.ReaderAt, from, size int64) (saved bool) {
	scanFrom(log, from, size, func(r record) { saved = saved || r.logger == "" && r.message == "Saving worlds" })
	return saved
}

func scanFrom(log io.ReaderAt, from, size int64, each func(record)) {
	if from < 0 || from > size {
		from = 0 // The log has been rotated.
	}
	from = max(from, size-tailSize)
	// What has been read before an error still counts.
	_ = scan(io.NewSectionReader(log, from, size-from), each)
}
