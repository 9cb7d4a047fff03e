package v1alpha1

// Idle puts a server to sleep while nobody plays on it.
type Idle struct {
	// SuspendAfter is how long the server must be empty before it saves and stops. The server list then shows
	// it as sleeping, and a player who tries to join wakes it. Without this it never sleeps.
	// +optional
	SuspendAfter Duration `json:"suspendAfter,omitempty"`
}

// StoppedIdle means that the server is asleep.
const StoppedIdle StopCause = "Idle"
