package view

import (
	"cmp"
	"slices"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
)

// Fleet is the servers and Plugins of one cluster, each sorted by namespace and name.
type Fleet struct {
	Servers []Server `json:"servers"`
	Plugins []Plugin `json:"plugins"`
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
