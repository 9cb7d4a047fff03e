package v1alpha1

import (
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// ServerBackup is one backup of a server. Create one to make a backup now. Deleting it leaves the backup in its repository.
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:shortName=mcb,categories=minecraft
// +kubebuilder:printcolumn:name="Server",type=string,JSONPath=`.spec.serverName`
// +kubebuilder:printcolumn:name="Phase",type=string,JSONPath=`.status.phase`
// +kubebuilder:printcolumn:name="Trigger",type=string,JSONPath=`.status.trigger`
// +kubebuilder:printcolumn:name="Paper",type=string,JSONPath=`.status.paperVersion`
// +kubebuilder:printcolumn:name="Size",type=string,JSONPath=`.status.size`
// +kubebuilder:printcolumn:name="Taken",type=date,JSONPath=`.status.takenAt`
// +kubebuilder:printcolumn:name="Message",type=string,priority=1,JSONPath=`.status.conditions[?(@.type=="Ready")].message`
// +operator-sdk:csv:customresourcedefinitions:displayName="Server Backup",resources={{Pod,v1,""}}
type ServerBackup struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec names the server.
	// +kubebuilder:validation:XValidation:rule="self == oldSelf",message="cannot change: create another ServerBackup"
	Spec ServerBackupSpec `json:"spec"`

	// Status says how far the backup has come, and what it holds.
	// +optional
	// +kubebuilder:default={observedGeneration:-1,phase:Pending}
	Status ServerBackupStatus `json:"status,omitzero"`
}

// ServerBackupList is a list of ServerBackups.
// +kubebuilder:object:root=true
type ServerBackupList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []ServerBackup `json:"items"`
}

// ServerBackupSpec names the server.
type ServerBackupSpec struct {
	// ServerName is a PaperMCServer of this namespace that has spec.backup.
	// +kubebuilder:validation:MaxLength=52
	// +kubebuilder:validation:Pattern=`^[a-z]([-a-z0-9]*[a-z0-9])?$`
	// +operator-sdk:csv:customresourcedefinitions:type=spec
	ServerName string `json:"serverName"`
}

// ServerBackupStatus says how far a backup has come, and what it holds.
type ServerBackupStatus struct {
	// ObservedGeneration is that of the spec, once the operator has seen it.
	// +optional
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`

	// Phase is Pending, Running, Completed, Failed, or Expired once the repository no longer holds it.
	// +optional
	// +operator-sdk:csv:customresourcedefinitions:type=status,xDescriptors="urn:alm:descriptor:io.kubernetes.phase"
	Phase RunPhase `json:"phase,omitempty"`

	// Percent is how much of the files has been read, while it is running.
	// +optional
	Percent int32 `json:"percent,omitempty"`

	// ID is that of restic's snapshot.
	// +optional
	// +operator-sdk:csv:customresourcedefinitions:type=status
	ID string `json:"id,omitempty"`

	// Trigger is Schedule, Request, Update, or Restore for the state that a restore replaced.
	// +optional
	Trigger BackupTrigger `json:"trigger,omitempty"`

	// TakenAt is the moment of the world that it holds.
	// +optional
	// +operator-sdk:csv:customresourcedefinitions:type=status
	TakenAt *metav1.Time `json:"takenAt,omitempty"`

	// PaperVersion is the build that ran on the world.
	// +optional
	PaperVersion string `json:"paperVersion,omitempty"`

	// Size is that of its files, rounded up to a MiB. The repository shares what backups have in common.
	// +optional
	Size *resource.Quantity `json:"size,omitempty"`

	// Quiet is true if the world was saved and nothing wrote to it. Otherwise it is as after a power cut.
	// +optional
	Quiet bool `json:"quiet,omitempty"`

	// VerifiedAt is when it was last restored and booted.
	// +optional
	VerifiedAt *metav1.Time `json:"verifiedAt,omitempty"`

	// Conditions are Ready, and Stalled after a failure.
	// +listType=map
	// +listMapKey=type
	// +optional
	// +operator-sdk:csv:customresourcedefinitions:type=status,xDescriptors="urn:alm:descriptor:io.kubernetes.conditions"
	Conditions []metav1.Condition `json:"conditions,omitempty"`
}

// RunPhase is how a backup or a restore stands.
type RunPhase string

// Phases.
const (
	RunPending   RunPhase = "Pending"
	RunRunning   RunPhase = "Running"
	RunCompleted RunPhase = "Completed"
	RunFailed    RunPhase = "Failed"
	RunExpired   RunPhase = "Expired"
)

// Ended reports whether a phase is a final one.
func (p RunPhase) Ended() bool { return p == RunCompleted || p == RunFailed || p == RunExpired }

// BackupTrigger is why a backup is made.
type BackupTrigger string

// Triggers.
const (
	BackupOnSchedule    BackupTrigger = "Schedule"
	BackupOnRequest     BackupTrigger = "Request"
	BackupBeforeUpdate  BackupTrigger = "Update"
	BackupBeforeRestore BackupTrigger = "Restore"
)
