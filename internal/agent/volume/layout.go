package volume

import (
	"path"
	"strings"

	"mc.k8s.lex.la/minecraft-operator/internal/handover"
	"mc.k8s.lex.la/minecraft-operator/internal/lock"
)

// The agent's own files.
const (
	InstalledLock = handover.StateDir + "/lock.json"
	PreviousLock  = handover.StateDir + "/previous.json"
	Ledger        = handover.StateDir + "/ledger.json"
	worldRecord   = handover.StateDir + "/world.json"
	StoreDir      = handover.StateDir + "/store"
	DisplacedDir  = handover.StateDir + "/displaced"
	partialDir    = handover.StateDir + "/partial"
)

// Paper's files.
const (
	PluginsDir = "plugins"
	UpdateDir  = "plugins/update"
	CacheDir   = "cache"
	Properties = "server.properties"
	EULA       = "eula.txt"
	LatestLog  = "logs/latest.log"
	// SessionLock is in a world's folder.
	SessionLock = "session.lock"
)

// MaxProperties bounds server.properties.
const MaxProperties = 1 << 20

// PluginJar is where a plugin of a valid lock is installed. The hash in its name keeps it clear of
// the jars that people put there.
func PluginJar(name, hash string) string {
	_, digits, _ := strings.Cut(hash, ":")
	return path.Join(PluginsDir, name+"-"+digits[:12]+".jar")
}

// ReadLock returns InstalledLock or PreviousLock with its stored form, or nil if it is missing or invalid.
func (v *Volume) ReadLock(name string) (*lock.Lock, []byte) {
	encoded, err := v.Read(name, lock.MaxSize)
	if err != nil {
		return nil, nil
	}
	decoded, err := lock.Decode(encoded)
	if err != nil {
		return nil, nil
	}
	return decoded, encoded
}
