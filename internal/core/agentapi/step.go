package agentapi

// Commands of the agent in the pod that copies a step's world. That world's image may hold no program at all.
const (
	// CommandLend copies the agent to LentAgent, for a container of another image to run.
	CommandLend = "lend"
	// CommandSeed makes SeedDir a copy of its own image's DataDir. On failure it says why in its termination log.
	CommandSeed = "seed"
)

// Paths in that pod. A server's pod has LendDir too, for CommandLaunch and the backup hooks, with LockKey beside the agent.
const (
	LendDir   = "/.minecraft-operator-agent"
	LentAgent = LendDir + "/agent"
	// SeedDir is the new volume, which must not hide the image's DataDir.
	SeedDir = "/.minecraft-operator-volume"
)
