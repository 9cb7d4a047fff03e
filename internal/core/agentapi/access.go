package agentapi

// Access is how the agent reaches the repositories. It replaces the settings in the agent's environment,
// which are as old as the pod.
type Access struct {
	AllowedHosts []string `json:"allowedHosts,omitempty"`
	Contact      string   `json:"contact,omitempty"`
	HTTPProxy    string   `json:"httpProxy,omitempty"`
	HTTPSProxy   string   `json:"httpsProxy,omitempty"`
	NoProxy      string   `json:"noProxy,omitempty"`
	// CABundle holds PEM certificates to trust beside the system's roots.
	CABundle string `json:"caBundle,omitempty"`
	// Credentials are keyed by the name of the Plugin resource.
	Credentials map[string]Credential `json:"credentials,omitempty"`
}

// Credential is what a repository wants to see in a request's headers, and the only origins that may see it.
type Credential struct {
	// Origin is scheme://host[:port]. It comes from the Plugin's spec, never from a lock.
	Origin        string `json:"origin"`
	Authorization string `json:"authorization"`
	// APIKey is sent as x-api-key.
	APIKey string `json:"apiKey,omitempty"`
	// CDNOrigins are trusted like Origin. They are built into the manager.
	CDNOrigins []string `json:"cdnOrigins,omitempty"`
}
