package v1alpha1

// Duration is a Go duration that may also use `d` (24 hours) and `w` (7 days): `90s`, `36h`, `1w2d`.
// +kubebuilder:validation:MaxLength=32
// +kubebuilder:validation:Pattern=`^(0|([0-9]+(\.[0-9]+)?(ns|us|µs|ms|s|m|h|d|w))+)$`
type Duration string

// Channel is the least stable kind of release to accept. Each includes those before it.
// +kubebuilder:validation:Enum=stable;beta;alpha
type Channel string

// Channels, most stable first.
const (
	ChannelStable Channel = "stable"
	ChannelBeta   Channel = "beta"
	ChannelAlpha  Channel = "alpha"
)

// KeyRef names one key of a Secret or ConfigMap in the resource's own namespace.
type KeyRef struct {
	// Name of the Secret or ConfigMap.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=253
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$`
	Name string `json:"name"`

	// Key within it.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=253
	Key string `json:"key"`
}

// PluginRef names a Plugin resource.
type PluginRef struct {
	// Name of the Plugin.
	Name string `json:"name"`

	// Namespace of the Plugin, which is always the server's.
	// +optional
	Namespace string `json:"namespace,omitempty"`
}

// Annotations that people set on a PaperMCServer.
const (
	// AnnotationUpdateNow applies the pending update without waiting for the window, once per new value.
	AnnotationUpdateNow = "mc.k8s.lex.la/update-now"
	// AnnotationCheckNow asks the repositories again, once per new value. A Plugin takes it too.
	AnnotationCheckNow = "mc.k8s.lex.la/check-now"
	// AnnotationAutoUpdate holds automatic updates while it is "false".
	AnnotationAutoUpdate = "mc.k8s.lex.la/auto-update"
)

// LabelUsable set to "true" lets servers and Plugins name a Secret where MC_REQUIRE_SECRET_LABEL applies.
const LabelUsable = "mc.k8s.lex.la/usable"

// Labels that the operator puts on the objects it makes.
const (
	// LabelManagedBy marks an object as the operator's when its value is ManagedBy.
	LabelManagedBy = "app.kubernetes.io/managed-by"
	// ManagedBy is the operator's value for LabelManagedBy.
	ManagedBy = "minecraft-operator"
	// LabelServer names the PaperMCServer that an object belongs to.
	LabelServer = "mc.k8s.lex.la/server"
	// LabelComponent says which part of a server an object is.
	LabelComponent = "app.kubernetes.io/component"
)
