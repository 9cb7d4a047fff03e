package volume

import (
	"encoding/json"
	"fmt"

	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
)

const maxWorldRecord = 8 << 10

// WorldRecord is what the agent remembers of the world. level.dat cannot tell all: it shows a newer
// Minecraft only after that has saved, and nothing once it is gone.
type WorldRecord struct {
	// Dir is where a world was last seen, and Saved the version that its level.dat had then.
	Dir   string `json:"dir,omitempty"`
	Saved string `json:"saved,omitempty"`
	// Permitted is a newer version that an update has installed for that world, and Opened one that has been started on it.
	Permitted string `json:"permitted,omitempty"`
	Opened    string `json:"opened,omitempty"`
}

// For returns the record of the world in dir whose level.dat has a version. What was recorded of another is dropped.
func (r WorldRecord) For(dir, saved string) WorldRecord {
	switch {
	case r.Dir == dir && r.Saved == saved:
		return r
	case saved == "":
		return WorldRecord{}
	}
	return WorldRecord{Dir: dir, Saved: saved}
}

// Version is the newest Minecraft that may have written to the world.
func (r WorldRecord) Version() string {
	if r.Opened != "" {
		return r.Opened
	}
	return r.Saved
}

// ReadWorldRecord is false on a volume that has none, or a damaged one.
func (v *Volume) ReadWorldRecord() (record WorldRecord, found bool) {
	data, err := v.Read(worldRecord, maxWorldRecord)
	if err != nil || json.Unmarshal(data, &record) != nil {
		return WorldRecord{}, false
	}
	return record, true
}

// WriteWorldRecord writes nothing if the volume has that record already.
func (v *Volume) WriteWorldRecord(record WorldRecord) error {
	if known, found := v.ReadWorldRecord(); found && known == record {
		return nil
	}
	return WriteJSON(v, worldRecord, record)
}

// WriteJSON returns once a file with the value is on disk.
func WriteJSON[T any](v *Volume, name string, value T) error {
	data, err := json.Marshal(value)
	if err == nil {
		err = v.Write(name, data)
	}
	if err != nil {
		return fmt.Errorf("writing %s: %w", name, err)
	}
	return v.Sync()
}

// RecordWorld notes the world once the installed Minecraft has saved it, and reports whether that has happened.
// From then on, an older world or none at all in its place is a replacement.
func (v *Volume) RecordWorld() bool {
	installed, _ := v.ReadLock(InstalledLock)
	layout, err := v.Layout(agentapi.Location{})
	if installed == nil || err != nil {
		return false
	}
	saved, _ := v.WorldVersion(layout.World)
	return saved == installed.Minecraft && v.WriteWorldRecord(WorldRecord{Dir: layout.World, Saved: saved}) == nil
}
