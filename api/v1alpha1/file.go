package v1alpha1

// File is a file in the server's folder whose content comes from a ConfigMap or a Secret.
// +kubebuilder:validation:XValidation:rule="has(self.configMapKeyRef) != has(self.secretKeyRef)",message="set exactly one of configMapKeyRef and secretKeyRef"
type File struct {
	// Path is relative to the server's folder, such as `plugins/dynmap/configuration.txt`.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=512
	Path string `json:"path"`

	// ConfigMapKeyRef takes the content from a ConfigMap.
	// +optional
	ConfigMapKeyRef *KeyRef `json:"configMapKeyRef,omitempty"`

	// SecretKeyRef takes the content from a Secret.
	// +optional
	SecretKeyRef *KeyRef `json:"secretKeyRef,omitempty"`

	// Mode is `replace` to overwrite the file, `create` to write it only if it is missing, or `merge` to
	// set its keys in a YAML, JSON or properties file and keep the others.
	// +kubebuilder:default=replace
	// +optional
	Mode FileMode `json:"mode,omitempty"`
}

// FileMode says how a file is combined with the one on the volume.
// +kubebuilder:validation:Enum=replace;create;merge
type FileMode string

// File modes.
const (
	FileReplace FileMode = "replace"
	FileCreate  FileMode = "create"
	FileMerge   FileMode = "merge"
)
