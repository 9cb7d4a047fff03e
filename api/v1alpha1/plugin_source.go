package v1alpha1

// PluginSource is where a plugin's releases come from.
// +kubebuilder:validation:XValidation:rule="self.type == 'url' || has(self.project)",message="name the project by its slug or id (owner/repo for github)",fieldPath=".project"
// +kubebuilder:validation:XValidation:rule="self.type != 'url' || has(self.url)",message="type url needs the jar's address in url",fieldPath=".url"
// +kubebuilder:validation:XValidation:rule="self.type == 'url' || !(has(self.url) || has(self.checksum))",message="url and checksum belong to type url: remove them, or set type: url"
// +kubebuilder:validation:XValidation:rule="self.type != 'url' || !(has(self.project) || has(self.file))",message="type url has no project or file: remove them, or choose another type"
type PluginSource struct {
	// Type is the kind of repository.
	Type SourceType `json:"type"`

	// Project is the slug or id on Hangar or Modrinth, the resource's number on SpigotMC, or owner/repo on GitHub.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=200
	// +optional
	Project string `json:"project,omitempty"`

	// File is a glob that picks one of a release's files. By default it is the primary file, else the
	// plugin jar with the shortest name.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=200
	// +optional
	File string `json:"file,omitempty"`

	// URL is the jar's address, for type `url`. It is shown in status, so keep secrets in credentialsSecret.
	// +kubebuilder:validation:MaxLength=2048
	// +kubebuilder:validation:Pattern=`^https?://`
	// +optional
	URL string `json:"url,omitempty"`

	// Checksum is the hash that the jar at url must have: `sha256:<hex>` or `sha512:<hex>`.
	// +kubebuilder:validation:MaxLength=135
	// +kubebuilder:validation:Pattern=`^(sha256:[0-9a-fA-F]{64}|sha512:[0-9a-fA-F]{128})$`
	// +optional
	Checksum string `json:"checksum,omitempty"`

	// CredentialsSecret holds the repository's API token or, for type `url`, the whole value of the
	// Authorization header.
	// +optional
	CredentialsSecret *KeyRef `json:"credentialsSecret,omitempty"`
}

// SourceType is a kind of repository.
// +kubebuilder:validation:Enum=hangar;modrinth;spigot;github;url
type SourceType string

// Source types.
const (
	SourceHangar   SourceType = "hangar"
	SourceModrinth SourceType = "modrinth"
	SourceSpigot   SourceType = "spigot"
	SourceGitHub   SourceType = "github"
	SourceURL      SourceType = "url"
)
