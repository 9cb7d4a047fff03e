package install

import (
	"io/fs"

	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
	"mc.k8s.lex.la/minecraft-operator/internal/core/lock"
)

// revision is what the volume should become.
type revision struct {
	lock    *lock.Lock
	encoded []byte
	setup   agentapi.Setup
	// contents holds the files of setup under their keys.
	contents fs.FS
}

// readLock reads a revision that is nothing but its jars.
func readLock(dir fs.FS) (*revision, error) {
	r := &revision{contents: dir}
	var err error
	if r.encoded, err = fs.ReadFile(dir, agentapi.LockKey); err != nil {
		return nil, err
	}
	r.lock, err = lock.Decode(r.encoded)
	return r, err
}

func readRevision(dir fs.FS) (*revision, error) {
	r, err := readLock(dir)
	if err != nil {
		return nil, err
	}
	setup, err := fs.ReadFile(dir, agentapi.SetupKey)
	if err != nil {
		return nil, err
	}
	r.setup, err = agentapi.DecodeSetup(setup)
	return r, err
}
