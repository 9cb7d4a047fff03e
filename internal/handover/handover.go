// Package handover is the contract between the manager and the agent: the files that the manager mounts
// into a pod, and the report that the agent serves. A pod keeps its agent across operator upgrades, so
// everything here may gain fields but never changes meaning.
package handover

// Ports in a server's pod.
const (
	GamePort  = 25565
	AgentPort = 25580
)

// Folders in a server's pod.
const (
	// DataDir is the server's volume and working directory.
	DataDir = "/data"
	// StateDir is the agent's own folder, relative to DataDir.
	StateDir = ".minecraft-operator"
	// PaperJar is the jar that the game container runs, relative to DataDir.
	PaperJar = StateDir + "/paper.jar"
	// RevisionDir holds the current revision: LockKey, SetupKey and one key per file.
	RevisionDir = "/etc/minecraft-operator/revision"
	// StagingDir changes under a running pod. It may hold AccessKey, and LockKey for the lock to stage.
	StagingDir = "/etc/minecraft-operator/staging"
)

// Files in RevisionDir and StagingDir.
const (
	LockKey   = "lock.json"
	SetupKey  = "setup.json"
	AccessKey = "access.json"
)

// Commands of the agent.
const (
	// CommandInstall makes the volume match the revision and exits. On failure it writes a Failure to its termination log.
	CommandInstall = "install"
	// CommandServe runs beside the game: it stages, answers probes and reports.
	CommandServe = "serve"
	// CommandInspect reports on a volume that is mounted read-only, with no revision and no game.
	CommandInspect = "inspect"
)

// Routes of the agent, all GET.
const (
	// RouteReady answers 200 while the game answers a server list ping.
	RouteReady = "/ready"
	// RouteReport serves a Report.
	RouteReport = "/v1/report"
	// ParamLevelName, in RouteReport's query, names the world to report on in place of the one in server.properties.
	ParamLevelName = "level-name"
	// RouteLock serves the lock that is installed on the volume, byte for byte, or 404.
	RouteLock = "/v1/lock"
)

// Setup is what a revision writes to the volume besides jars.
type Setup struct {
	// Properties are merged into server.properties, after Files. They include the operator's own keys.
	Properties map[string]string `json:"properties"`
	Files      []File            `json:"files,omitempty"`
}

// File is one file to write.
type File struct {
	// Path is relative to DataDir.
	Path string `json:"path"`
	// Key names the content in RevisionDir.
	Key  string `json:"key"`
	Mode Mode   `json:"mode"`
}

// Mode says how a file is combined with the one on the volume.
type Mode string

// Modes.
const (
	Replace Mode = "replace"
	Create  Mode = "create"
	Merge   Mode = "merge"
)
