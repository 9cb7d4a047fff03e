package agentapi

import "net/url"

// Variables of the agent's containers. They are outside the revision, since they change while it runs.
const (
	// WorldVersionVariable is Expected.Minecraft.
	WorldVersionVariable = "WORLD_VERSION"
	// NewWorldVariable is "true" for Expected.AllowNew.
	NewWorldVariable = "ALLOW_NEW_WORLD"
	// SubPathVariable is the server's folder on the volume that CommandInspect reads.
	SubPathVariable = "SUB_PATH"
)

// Expected is what the manager knows of a world when its pod is made.
type Expected struct {
	// Minecraft is the world's version, or empty if it knows of no world. It is below the lock's only during
	// an upgrade, and that alone lets the agent open a world with a newer Minecraft.
	Minecraft string
	// AllowNew lets the game make a world where one has gone missing or lies elsewhere.
	AllowNew bool
}

// Location is where a spec puts the world. A nil field leaves that to the files on the volume.
type Location struct {
	LevelName, Container *string
}

// Query encodes a location for RouteReport.
func (l Location) Query() url.Values {
	query := url.Values{}
	if l.LevelName != nil {
		query.Set(ParamLevelName, *l.LevelName)
	}
	if l.Container != nil {
		query.Set(ParamContainer, *l.Container)
	}
	return query
}

// LocationOf is the reverse of Query.
func LocationOf(query url.Values) (l Location) {
	if name := query.Get(ParamLevelName); name != "" {
		l.LevelName = &name
	}
	if query.Has(ParamContainer) {
		l.Container = new(query.Get(ParamContainer))
	}
	return l
}

// World is what is on the volume.
type World struct {
	// Dir is the folder that the game would open.
	Dir string `json:"dir,omitempty"`
	// Minecraft is the newest version that has opened it, or empty if there is no world.
	Minecraft string `json:"minecraft,omitempty"`
	// Build is the Paper build that last ran that version, where Paper has recorded it.
	Build int `json:"build,omitempty"`
	// Unreadable says why a world that exists could not be read.
	Unreadable string `json:"unreadable,omitempty"`
	// Lost is true if there is no world, although the volume has held one in Dir.
	Lost bool `json:"lost,omitempty"`
}

// Survey is what an inspection finds on a volume that has no world where the game would look.
type Survey struct {
	// Worlds are those that lie elsewhere, nearest to the top first.
	Worlds []OtherWorld `json:"worlds,omitempty"`
	// Entries are the first few names at the top of the volume.
	Entries []string `json:"entries,omitempty"`
}

// OtherWorld is a folder with a level.dat. Its paths are relative to the top of the volume, which is ".".
type OtherWorld struct {
	Dir string `json:"dir"`
	// Server is the nearest folder above it that has a server.properties, or else its parent.
	Server string `json:"server"`
}
