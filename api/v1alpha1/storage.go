package v1alpha1

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
)

// Storage is the volume that holds the world.
// +kubebuilder:validation:XValidation:rule="!has(self.existingClaim) || !(has(self.dataSource) || has(self.storageClassName))",message="existingClaim is used as it is: remove dataSource and storageClassName, or remove existingClaim"
// +kubebuilder:validation:XValidation:rule="!has(self.fromBackup) || !(has(self.dataSource) || has(self.existingClaim))",message="fromBackup fills a new, empty claim: remove dataSource and existingClaim, or remove fromBackup"
type Storage struct {
	// Size of the claim `<server>-data`. It can grow if the storage class allows that, and never shrinks.
	// +kubebuilder:default="10Gi"
	// +kubebuilder:validation:XValidation:rule="type(self) == int || size(self) <= 32 && !self.matches('[eE][-+]?([0-9]{3}|[0-9]*[.])')",message="is too long, or has too large an exponent: write a size such as 3Gi"
	// +optional
	Size *resource.Quantity `json:"size,omitempty"`

	// StorageClassName is the class of a new claim. By default it is the cluster's.
	// +kubebuilder:validation:MaxLength=253
	// +optional
	StorageClassName *string `json:"storageClassName,omitempty"`

	// ExistingClaim names a claim that holds a server's folder. The world keeps its Minecraft version.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=253
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$`
	// +optional
	ExistingClaim string `json:"existingClaim,omitempty"`

	// SubPath is the server's folder on the claim. By default it is the claim's root.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=512
	// +optional
	SubPath string `json:"subPath,omitempty"`

	// DataSource fills a new claim from a VolumeSnapshot, another claim, or a volume populator such as VolSync's
	// ReplicationDestination. The world keeps its Minecraft version.
	// +optional
	DataSource *corev1.TypedLocalObjectReference `json:"dataSource,omitempty"`

	// FromBackup fills a new claim from backup.repository. The server starts on the Paper build and the plugins that
	// the backup holds. A claim that exists is left as it is.
	// +optional
	FromBackup *BackupSource `json:"fromBackup,omitempty"`

	// AllowNewWorld lets the game make a new world although the server's has gone, or one lies elsewhere on the
	// volume. Otherwise the server waits. Remove it once the new world is there.
	// +optional
	AllowNewWorld bool `json:"allowNewWorld,omitempty"`
}
