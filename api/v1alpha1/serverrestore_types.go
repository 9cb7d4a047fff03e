package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// ServerRestore puts a server back to a backup or a snapshot, once. What it replaces is kept as a restore point.
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:shortName=mcr,categories=minecraft
// +kubebuilder:printcolumn:name="Server",type=string,JSONPath=`.spec.serverName`
// +kubebuilder:printcolumn:name="Phase",type=string,JSONPath=`.status.phase`
// +kubebuilder:printcolumn:name="Step",type=string,JSONPath=`.status.step`
// +kubebuilder:printcolumn:name="Replaced state in",type=string,JSONPath=`.status.replacedStateIn`
// +kubebuilder:printcolumn:name="Message",type=string,priority=1,JSONPath=`.status.conditions[?(@.type=="Ready")].message`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +operator-sdk:csv:customresourcedefinitions:displayName="Server Restore",resources={{Pod,v1,""}}
type ServerRestore struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec names the server and the restore point.
	// +kubebuilder:validation:XValidation:rule="self == oldSelf",message="cannot change, since a restore runs once: create another ServerRestore"
	Spec ServerRestoreSpec `json:"spec"`

	// Status says how far the restore has come.
	// +optional
	// +kubebuilder:default={observedGeneration:-1,phase:Pending}
	Status ServerRestoreStatus `json:"status,omitzero"`
}

// ServerRestoreList is a list of ServerRestores.
// +kubebuilder:object:root=true
type ServerRestoreList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []ServerRestore `json:"items"`
}

// ServerRestoreSpec names the server and the restore point.
// +kubebuilder:validation:XValidation:rule="[has(self.backupName), has(self.snapshotName), has(self.id)].exists_one(given, given)",message="name the restore point with one of backupName, snapshotName and id"
type ServerRestoreSpec struct {
	// ServerName is the PaperMCServer of this namespace whose files are replaced.
	// +kubebuilder:validation:MaxLength=52
	// +kubebuilder:validation:Pattern=`^[a-z]([-a-z0-9]*[a-z0-9])?$`
	// +operator-sdk:csv:customresourcedefinitions:type=spec
	ServerName string `json:"serverName"`

	// BackupName is a ServerBackup of that server.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=253
	// +optional
	// +operator-sdk:csv:customresourcedefinitions:type=spec
	BackupName string `json:"backupName,omitempty"`

	// SnapshotName is a VolumeSnapshot that the operator took of that server.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=253
	// +optional
	// +operator-sdk:csv:customresourcedefinitions:type=spec
	SnapshotName string `json:"snapshotName,omitempty"`

	// ID is `latest`, or at least 8 digits of the id of a backup in the server's repository.
	// +kubebuilder:validation:Pattern=`^(latest|[0-9a-f]{8,64})$`
	// +kubebuilder:validation:MaxLength=64
	// +optional
	// +operator-sdk:csv:customresourcedefinitions:type=spec
	ID string `json:"id,omitempty"`

	// Paths are the only files and folders to restore, such as `plugins/Essentials`. The server keeps its versions.
	// +kubebuilder:validation:MaxItems=64
	// +kubebuilder:validation:items:MaxLength=512
	// +listType=atomic
	// +optional
	// +operator-sdk:csv:customresourcedefinitions:type=spec
	Paths []string `json:"paths,omitempty"`
}

// ServerRestoreStatus says how far a restore has come.
type ServerRestoreStatus struct {
	// ObservedGeneration is that of the spec, once the operator has seen it.
	// +optional
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`

	// Phase is Pending, Running, Completed or Failed.
	// +optional
	// +operator-sdk:csv:customresourcedefinitions:type=status,xDescriptors="urn:alm:descriptor:io.kubernetes.phase"
	Phase RunPhase `json:"phase,omitempty"`

	// Step is Preparing, Replacing or Finishing, while it is running.
	// +optional
	Step RestoreStep `json:"step,omitempty"`

	// Percent is how much of the files has been copied, while it is preparing.
	// +optional
	Percent int32 `json:"percent,omitempty"`

	// ReplacedStateIn names the ServerBackup that holds what was replaced or, for a server without backups, the VolumeSnapshot.
	// +optional
	// +operator-sdk:csv:customresourcedefinitions:type=status
	ReplacedStateIn string `json:"replacedStateIn,omitempty"`

	// Lock is the restore point's lock, from when it has been read until the restore ends.
	// +optional
	Lock string `json:"lock,omitempty"`

	// Conditions are Ready, and Stalled after a failure.
	// +listType=map
	// +listMapKey=type
	// +optional
	// +operator-sdk:csv:customresourcedefinitions:type=status,xDescriptors="urn:alm:descriptor:io.kubernetes.conditions"
	Conditions []metav1.Condition `json:"conditions,omitempty"`
}
