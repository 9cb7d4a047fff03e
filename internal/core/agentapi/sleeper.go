package agentapi

import "time"

const (
	// CommandSleep answers on the game's port in place of a sleeping server. It has no volume.
	CommandSleep = "sleep"
	// MOTDVariable holds the sleeping server's message of the day.
	MOTDVariable = "MC_MOTD"
	// RouteJoin serves a Report as soon as a player has tried to join, or after JoinWait.
	RouteJoin = "/v1/join"
	// JoinWait is how long RouteJoin keeps a request waiting.
	JoinWait = 25 * time.Second
)
