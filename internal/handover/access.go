package handover

// Access is how the agent reaches the repositories. It replaces the settings in the agent's environment,
// which are as old as the pod.
type Access struct {
	AllowedHosts []string `json:"allowedHosts,omitempty"`
	Contact      string   `json:"contact,omitempty"`
	HTTPProxy    string   `json:"httpProxy,omitempty"`
	HTTPSProxy   string   `json:"httpsProxy,omitempty"`
	NoProxy      string   `json:"noProxy,omitempty"`
	// Credentials are keyed by the name of the Plugin resource.
	Credentials map[string]Credential `json:"credentials,omitempty"`
}

// Credential is an Authorization header, and the only origin that may see it.
type Credential struct {
	// Origin is scheme://host[:port]. It comes from the Plugin's spec, never from a lock.
	Origin        string `json:"origin"`
	Authorization string `json:"authorization"`
}
