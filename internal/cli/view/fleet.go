// Package view is how servers and Plugins look to an administrator: what runs, what changes next, and what
// holds a server back. It is pure, and shared by `kubectl mc` and the dashboard so that they use the same words.
//
// Its JSON is the output of `kubectl mc status -o json`: fields may be added, and never change. Its strings
// come from repositories, jars and logs, so whoever shows them must escape them.
package view

import (
	"cmp"
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
)

// Fleet is the servers and Plugins of one cluster, each sorted by namespace and name.
type Fleet struct {
	Servers []Server `json:"servers"`
	Plugins []Plugin `json:"plugins"`
}

// Reason is a cause, as a word for programs and a sentence for people.
type Reason struct {
	Reason  string `json:"reason"`
	Message string `json:"message,omitempty"`
}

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

// View describes resources. The result points into them, and modifies nothing.
func View(servers []v1alpha1.PaperMCServer, plugins []v1alpha1.Plugin) Fleet {
	fleet := Fleet{Servers: make([]Server, len(servers)), Plugins: make([]Plugin, len(plugins))}
	for i := range servers {
		fleet.Servers[i] = OfServer(&servers[i])
	}
	for i := range plugins {
		fleet.Plugins[i] = viewPlugin(&plugins[i])
	}
	slices.SortFunc(fleet.Servers, func(a, b Server) int {
		return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name))
	})
	slices.SortFunc(fleet.Plugins, func(a, b Plugin) int {
		return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name))
	})
	return fleet
}

func viewPlugin(object *v1alpha1.Plugin) Plugin {
	return Plugin{
		Namespace: object.Namespace, Name: object.Name, Object: object,
		Source: string(object.Spec.Source.Type), Project: object.Spec.Source.Project,
		Version: object.Status.ResolvedVersion, Servers: int(object.Status.MatchedCount), Repository: object.Status.RepositoryStatus,
		Problem: reasonIf(object.Status.Conditions, v1alpha1.ConditionReady, metav1.ConditionFalse),
	}
}

// reasonIf returns a condition's reason if it has the status, and else nil.
func reasonIf(conditions []metav1.Condition, conditionType string, status metav1.ConditionStatus) *Reason {
	if found := meta.FindStatusCondition(conditions, conditionType); found != nil && found.Status == status {
		return &Reason{found.Reason, found.Message}
	}
	return nil
}
