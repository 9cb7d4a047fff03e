package revision

import (
	"k8s.io/apimachinery/pkg/runtime"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/core/lock"
	"mc.k8s.lex.la/minecraft-operator/internal/core/schedule"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/workload"
)

// Settings are digests of what the user asked for, never of what the operator rendered from it. That is
// why a new operator, which may render differently, finds no update. How they are taken must never change.
type Settings struct {
	Pod        string `json:"pod"`
	Properties string `json:"properties"`
	Files      string `json:"files"`
	RCON       string `json:"rcon"`
	Service    string `json:"service"`
}

// Settings digests the inputs, which is far cheaper than building them.
func (in Inputs) Settings() Settings {
	spec := &in.Server.Spec
	// Build reports a malformed timeout.
	grace, _ := schedule.ParseDuration(string(spec.GracefulShutdown.Timeout))
	pod := struct {
		Template *runtime.RawExtension `json:"template,omitempty"`
		JVM      v1alpha1.JVM          `json:"jvm"`
		Grace    int64                 `json:"grace"`
		Ports    []v1alpha1.PluginPort `json:"ports,omitempty"`
	}{spec.PodTemplate, spec.JVM, grace.Milliseconds(), in.Ports}
	rcon := struct {
		Port     int32  `json:"port"`
		Password string `json:"password"`
	}{in.rconPort(), in.Password}

	settings := Settings{Pod: digest(pod), RCON: digest(rcon), Service: digest(spec.Service)}
	if len(spec.Properties) > 0 {
		settings.Properties = digest(spec.Properties)
	}
	if len(spec.Files) > 0 {
		// Where a file's content comes from makes no difference to the server.
		var files []string
		for i, file := range spec.Files {
			files = append(files, file.Path, string(file.Mode), lock.Name(in.Contents[i]))
		}
		settings.Files = digest(files)
	}
	return settings
}

// Changed names the settings that differ, as status shows them.
func (s Settings) Changed(other Settings) []string {
	var changed []string
	for _, part := range []struct{ name, ours, theirs string }{
		{"pod", s.Pod, other.Pod},
		{"properties", s.Properties, other.Properties},
		{"files", s.Files, other.Files},
		{"rcon", s.RCON, other.RCON},
		{"service", s.Service, other.Service},
	} {
		if part.ours != part.theirs {
			changed = append(changed, part.name)
		}
	}
	return changed
}

// Satisfies reports whether a server on this revision already runs what the inputs ask for.
func (s *Summary) Satisfies(in Inputs) bool {
	return s.Lock.Files == in.Lock.Files && s.Settings == in.Settings()
}

// BuiltFrom reports whether building the inputs would give this very revision.
func (s *Summary) BuiltFrom(in Inputs, env workload.Environment) bool {
	return s.Lock.Name == in.Lock.Name && s.Settings == in.Settings() && s.Environment == digest(env)
}
