package v1alpha1

import corev1 "k8s.io/api/core/v1"

// Service is how players reach the server.
// +kubebuilder:validation:XValidation:rule="self.type != 'ClusterIP' || !(has(self.nodePort) || has(self.externalTrafficPolicy))",message="nodePort and externalTrafficPolicy need type NodePort or LoadBalancer: change the type, or remove them"
type Service struct {
	// Type of the Service.
	// +kubebuilder:validation:Enum=ClusterIP;NodePort;LoadBalancer
	// +kubebuilder:default=ClusterIP
	// +optional
	Type corev1.ServiceType `json:"type,omitempty"`

	// Port that players connect to.
	// +kubebuilder:default=25565
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=65535
	// +optional
	Port int32 `json:"port,omitempty"`

	// NodePort fixes the port on each node. By default the cluster picks one.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=65535
	// +optional
	NodePort int32 `json:"nodePort,omitempty"`

	// ExternalTrafficPolicy `Local` lets the server see its players' addresses.
	// +kubebuilder:validation:Enum=Cluster;Local
	// +optional
	ExternalTrafficPolicy corev1.ServiceExternalTrafficPolicy `json:"externalTrafficPolicy,omitempty"`

	// Labels to put on the Service.
	// +kubebuilder:validation:MaxProperties=64
	// +optional
	Labels map[string]string `json:"labels,omitempty"`

	// Annotations to put on the Service.
	// +kubebuilder:validation:MaxProperties=64
	// +optional
	Annotations map[string]string `json:"annotations,omitempty"`
}
