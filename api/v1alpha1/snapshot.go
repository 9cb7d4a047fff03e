package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

const (
	// AnnotationSnapshotNow takes a snapshot of a server's world, once per new value.
	AnnotationSnapshotNow = "mc.k8s.lex.la/snapshot-now"
	// ConditionSnapshotReady is false if the cluster has no snapshot API or the last snapshot failed, and
	// unknown while one is being taken. A server that takes no snapshots goes without it.
	ConditionSnapshotReady = "SnapshotReady"
	// ReasonSnapshotAPIMissing is the reason of that condition in a cluster without VolumeSnapshots.
	ReasonSnapshotAPIMissing = "SnapshotAPIMissing"
	// ReasonSnapshotFailed is its reason after a failure. Updating has the same one while that holds an update.
	ReasonSnapshotFailed = "SnapshotFailed"
	// DefaultSnapshotTimeout is the default of spec.snapshot.timeout.
	DefaultSnapshotTimeout Duration = "10m"
)

// Snapshot says when the world's volume is snapshotted.
type Snapshot struct {
	// BeforeUpdate is `never`, `minecraft` (before the world moves to a newer Minecraft) or `always`.
	// If the snapshot fails, the update does not happen.
	// +kubebuilder:default=never
	// +optional
	BeforeUpdate SnapshotPolicy `json:"beforeUpdate,omitempty"`

	// VolumeSnapshotClassName is the class of the snapshots. By default it is that of the volume's driver.
	// +kubebuilder:validation:MaxLength=253
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$`
	// +optional
	VolumeSnapshotClassName string `json:"volumeSnapshotClassName,omitempty"`

	// Keep is how many snapshots from before updates are kept. Those taken on request are never deleted.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=100
	// +kubebuilder:default=3
	// +optional
	Keep int32 `json:"keep,omitempty"`

	// Timeout is how long a snapshot may take to become ready. Saving is off for 5 minutes of that at most.
	// +kubebuilder:default="10m"
	// +optional
	Timeout Duration `json:"timeout,omitempty"`
}

// SnapshotPolicy says which updates are preceded by a restore point.
// +kubebuilder:validation:Enum=never;minecraft;always
type SnapshotPolicy string

// Snapshot policies.
const (
	SnapshotNever     SnapshotPolicy = "never"
	SnapshotMinecraft SnapshotPolicy = "minecraft"
	SnapshotAlways    SnapshotPolicy = "always"
)

// Enabled reports whether any update is preceded by a snapshot.
func (p SnapshotPolicy) Enabled() bool { return p == SnapshotMinecraft || p == SnapshotAlways }

// SnapshotStatus is the state of a server's snapshots. It is all that a restarted operator needs to carry on.
type SnapshotStatus struct {
	// Latest is the last snapshot that became ready.
	// +optional
	Latest *TakenSnapshot `json:"latest,omitempty"`

	// Attempt is the snapshot that is being taken, or else the last that was tried.
	// +optional
	Attempt *SnapshotAttempt `json:"attempt,omitempty"`

	// SavingOff identifies the start of the game whose saving may be off. It is written before saving is
	// turned off, and cleared once saving is on again.
	// +optional
	SavingOff string `json:"savingOff,omitempty"`

	// Request is the last value of mc.k8s.lex.la/snapshot-now that was acted on.
	// +optional
	Request string `json:"request,omitempty"`

	// APIMissing is true while the cluster has no VolumeSnapshot API.
	// +optional
	APIMissing bool `json:"apiMissing,omitempty"`

	// UpdateHold keeps an update whose snapshot failed from being tried again at once.
	// +optional
	UpdateHold *SnapshotHold `json:"updateHold,omitempty"`
}

// TakenSnapshot describes a snapshot.
type TakenSnapshot struct {
	// Name of the VolumeSnapshot.
	// +optional
	Name string `json:"name,omitempty"`

	// Trigger is Update or Request.
	Trigger SnapshotTrigger `json:"trigger"`

	// StartedAt is when the operator began to take it.
	StartedAt metav1.Time `json:"startedAt"`

	// PaperVersion is the build that ran on the world.
	// +optional
	PaperVersion string `json:"paperVersion,omitempty"`

	// Quiet is true if the world was saved and nothing wrote to it. Otherwise it is as after a power cut.
	// +optional
	Quiet bool `json:"quiet,omitempty"`
}

// SnapshotAttempt is one try at a snapshot.
type SnapshotAttempt struct {
	TakenSnapshot `json:",inline"`

	// Step is Pending, Saving, Cutting or Finishing, and in the end Ready, Failed or Cancelled.
	Step SnapshotStep `json:"step"`

	// Revision is what the update that waits for the snapshot leads to.
	// +optional
	Revision string `json:"revision,omitempty"`

	// Request is the value of mc.k8s.lex.la/snapshot-now, or of the update's snapshotRequest, that asked for it.
	// +optional
	Request string `json:"request,omitempty"`

	// ErrorSince is since when the driver has reported an error.
	// +optional
	ErrorSince *metav1.Time `json:"errorSince,omitempty"`

	// Message says why it failed or was cancelled.
	// +optional
	Message string `json:"message,omitempty"`

	// Tidied is true once the VolumeSnapshots that its end made surplus have been deleted.
	// +optional
	Tidied bool `json:"tidied,omitempty"`
}

// Active reports whether an attempt, which may be nil, has yet to end.
func (a *SnapshotAttempt) Active() bool {
	return a != nil && a.Step != SnapshotReady && a.Step != SnapshotFailed && a.Step != SnapshotCancelled
}

// Settled reports whether another attempt may take the place of this one, which may be nil.
func (a *SnapshotAttempt) Settled() bool { return a == nil || a.Tidied }

// NeedsQuiet reports whether an attempt, which may be nil, is spoilt by a write to the world.
func (a *SnapshotAttempt) NeedsQuiet() bool {
	return a != nil && a.Quiet && (a.Step == SnapshotSaving || a.Step == SnapshotCutting)
}

// SnapshotTrigger is why a snapshot is taken.
type SnapshotTrigger string

// Triggers.
const (
	TriggerUpdate  SnapshotTrigger = "Update"
	TriggerRequest SnapshotTrigger = "Request"
)

// SnapshotStep is one step of taking a snapshot.
type SnapshotStep string

// Steps, in order, and the three ends. Saving is on again from Finishing.
const (
	SnapshotPending   SnapshotStep = "Pending"
	SnapshotSaving    SnapshotStep = "Saving"
	SnapshotCutting   SnapshotStep = "Cutting"
	SnapshotFinishing SnapshotStep = "Finishing"
	SnapshotReady     SnapshotStep = "Ready"
	SnapshotFailed    SnapshotStep = "Failed"
	SnapshotCancelled SnapshotStep = "Cancelled"
)

// StepSnapshotting is the step of an update, between Saving and Stopping, that waits for its snapshot.
const StepSnapshotting UpdateStep = "Snapshotting"

// SnapshotHold is the pause after a failed snapshot. update-now ends it.
type SnapshotHold struct {
	// Until is when it ends by itself.
	Until metav1.Time `json:"until"`

	// Generation is the server's at the time. Editing the spec ends the pause.
	Generation int64 `json:"generation"`

	// Message says why the snapshot failed.
	Message string `json:"message"`
}
