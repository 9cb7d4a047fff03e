package v1alpha1

// PluginSource is where a plugin's releases come from.
// +kubebuilder:validation:XValidation:rule="self.type in ['url', 'jenkins'] || has(self.project)",message="name the project by its slug or id (owner/repo for github)",fieldPath=".project"
// +kubebuilder:validation:XValidation:rule="self.type != 'url' || has(self.url)",message="type url needs the jar's address in url",fieldPath=".url"
// +kubebuilder:validation:XValidation:rule="self.type != 'jenkins' || has(self.url)",message="type jenkins needs the job's address in url, such as https://ci.example.com/job/Kit",fieldPath=".url"
// +kubebuilder:validation:XValidation:rule="self.type in ['url', 'jenkins'] || !has(self.url)",message="url belongs to the types url and jenkins: remove it, or set one of those"
// +kubebuilder:validation:XValidation:rule="self.type == 'url' || !has(self.checksum)",message="checksum belongs to type url: remove it, or set type: url"
// +kubebuilder:validation:XValidation:rule="!(self.type in ['url', 'jenkins']) || !has(self.project)",message="the types url and jenkins have no project: remove it, or choose another type"
// +kubebuilder:validation:XValidation:rule="self.type != 'geysermc' || !has(self.credentialsSecret)",message="type geysermc takes no credentials: remove credentialsSecret"
type PluginSource struct {
	// Type is the kind of repository.
	Type SourceType `json:"type"`

	// Project is the slug or id on Hangar, Modrinth or CurseForge, the resource's number on SpigotMC, owner/repo
	// on GitHub, or `geyser` or `floodgate` on GeyserMC.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=200
	// +optional
	Project string `json:"project,omitempty"`

	// File is a glob that picks one of a release's jars, also within a zip. By default it is the jar that suits
	// the server.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=200
	// +optional
	File string `json:"file,omitempty"`

	// URL is the address of the jar or zip for type `url`, and of the job for type `jenkins`. It is
	// shown in status, so keep secrets in credentialsSecret.
	// +kubebuilder:validation:MaxLength=2048
	// +kubebuilder:validation:Pattern=`^https?://`
	// +optional
	URL string `json:"url,omitempty"`

	// Checksum is the hash that the file at url must have: `sha256:<hex>` or `sha512:<hex>`.
	// +kubebuilder:validation:MaxLength=135
	// +kubebuilder:validation:Pattern=`^(sha256:[0-9a-fA-F]{64}|sha512:[0-9a-fA-F]{128})$`
	// +optional
	Checksum string `json:"checksum,omitempty"`

	// CredentialsSecret holds the repository's API token or key, `user:token` for type `jenkins`, or for type
	// `url` the whole value of the Authorization header. CurseForge always needs one.
	// +optional
	CredentialsSecret *KeyRef `json:"credentialsSecret,omitempty"`
}

// SourceType is a kind of repository.
// +kubebuilder:validation:Enum=hangar;modrinth;spigot;github;url;jenkins;geysermc;curseforge
type SourceType string

// Source types.
const (
	SourceHangar     SourceType = "hangar"
	SourceModrinth   SourceType = "modrinth"
	SourceSpigot     SourceType = "spigot"
	SourceGitHub     SourceType = "github"
	SourceURL        SourceType = "url"
	SourceJenkins    SourceType = "jenkins"
	SourceGeyserMC   SourceType = "geysermc"
	SourceCurseForge SourceType = "curseforge"
)
