package view

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
)

// Plugin is a Plugin resource.
type Plugin struct {
	// Context is the kubeconfig context, where several clusters are shown together.
	Context   string `json:"context,omitempty"`
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	Source    string `json:"source"`
	Project   string `json:"project,omitempty"`
	// Version is the newest release that one of its servers gets.
	Version    string                    `json:"version,omitempty"`
	Servers    int                       `json:"servers"`
	Repository v1alpha1.RepositoryStatus `json:"repository,omitempty"`
	// Problem is why the Plugin is not ready.
	Problem *Reason `json:"problem,omitempty"`

	Object *v1alpha1.Plugin `json:"-"`
}

func viewPlugin(object *v1alpha1.Plugin) Plugin {
	return Plugin{
		Namespace: object.Namespace, Name: object.Name, Object: object,
		Source: string(object.Spec.Source.Type), Project: object.Spec.Source.Project,
		Version: object.Status.ResolvedVersion, Servers: int(object.Status.MatchedCount), Repository: object.Status.RepositoryStatus,
		Problem: reasonIf(object.Status.Conditions, v1alpha1.ConditionReady, metav1.ConditionFalse),
	}
}
