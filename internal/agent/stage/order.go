package stage

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
)

// order is the content of the staging folder. A missing file is nil.
type order struct {
	lock, access []byte
}

func (o order) equal(other order) bool {
	return bytes.Equal(o.lock, other.lock) && bytes.Equal(o.access, other.access)
}

// ReadAccess returns the access in a staging folder, or fallback if it has none.
func ReadAccess(dir string, fallback agentapi.Access) (agentapi.Access, error) {
	data, err := readOptional(filepath.Join(dir, agentapi.AccessKey))
	if err != nil {
		return fallback, err
	}
	return decodeAccess(data, fallback)
}

func decodeAccess(data []byte, fallback agentapi.Access) (agentapi.Access, error) {
	if len(data) == 0 {
		return fallback, nil
	}
	var access agentapi.Access
	if json.Unmarshal(data, &access) != nil {
		// The decoder's message could quote a credential.
		return fallback, fmt.Errorf("%s is malformed", agentapi.AccessKey)
	}
	return access, nil
}

func readOptional(name string) ([]byte, error) {
	data, err := os.ReadFile(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return data, err
}

// watcher follows the staging folder at the cost of two stat calls a look. The kubelet swaps a link to
// change it, which gives each file a new identity.
type watcher struct {
	dir   string
	files [2]struct {
		info fs.FileInfo
		data []byte
	}
}

func (w *watcher) look() order {
	for i, key := range []string{agentapi.LockKey, agentapi.AccessKey} {
		name, file := filepath.Join(w.dir, key), &w.files[i]
		info, _ := os.Stat(name)
		if sameFile(info, file.info) {
			continue
		}
		if data, err := readOptional(name); err == nil {
			file.info, file.data = info, data
		}
	}
	return order{lock: w.files[0].data, access: w.files[1].data}
}

func sameFile(a, b fs.FileInfo) bool {
	if a == nil || b == nil {
		return a == nil && b == nil
	}
	return os.SameFile(a, b) && a.Size() == b.Size() && a.ModTime().Equal(b.ModTime())
}
