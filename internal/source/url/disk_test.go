package url

import (
	"errors"
	"io"
	"testing"

	"golang.org/x/sync/semaphore"

	"mc.k8s.lex.la/minecraft-operator/internal/source/fetch"
)

func TestLargeDownloadsShareTheirRoom(t *testing.T) {
	shared := semaphore.NewWeighted(10)
	first, second := &rationedFile{file: io.Discard, shared: shared, own: 5}, &rationedFile{file: io.Discard, shared: shared, own: 5}
	write := func(file *rationedFile, size int, want error) {
		t.Helper()
		if _, err := file.Write(make([]byte, size)); !errors.Is(err, want) {
			t.Errorf("writing %d bytes: got %v, want %v", size, err, want)
		}
	}
	write(first, 8, nil)
	write(first, 7, nil)
	write(second, 5, nil)
	write(second, 1, fetch.ErrUnavailable)
	first.release()
	write(second, 10, nil)
}
