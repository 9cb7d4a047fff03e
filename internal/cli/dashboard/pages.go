package dashboard

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/cli/view"
)

// mostRows keeps a page of a large fleet quick. The filter reaches the rest.
const mostRows = 200

type fleetView struct {
	Filter                                  string
	Total, Running, Troubled, Pending, Held int
	// Servers and Plugins have the troubled ones first.
	Servers                  []view.Server
	Plugins                  []view.Plugin
	MoreServers, MorePlugins int
}

func fleetPage(r *http.Request, all view.Fleet) page {
	shown := &fleetView{Filter: strings.TrimSpace(r.URL.Query().Get("q")), Total: len(all.Servers)}
	matches := func(texts ...string) bool {
		return strings.Contains(strings.ToLower(strings.Join(texts, " ")), strings.ToLower(shown.Filter))
	}
	for _, server := range all.Servers {
		shown.Running += count(server.Phase == v1alpha1.PhaseRunning)
		shown.Troubled += count(server.Health == view.Troubled)
		shown.Pending += count(server.Update != nil)
		shown.Held += count(len(server.Holds) > 0)
		if matches(server.Namespace+"/"+server.Name, string(server.Phase), server.PaperVersion, server.HoldSummary()) {
			shown.Servers = append(shown.Servers, server)
		}
	}
	for _, plugin := range all.Plugins {
		if matches(plugin.Namespace+"/"+plugin.Name, plugin.Source, plugin.Project) {
			shown.Plugins = append(shown.Plugins, plugin)
		}
	}
	shown.Servers, shown.MoreServers = troubledFirst(shown.Servers, func(s view.Server) bool { return s.Health == view.Troubled })
	shown.Plugins, shown.MorePlugins = troubledFirst(shown.Plugins, func(p view.Plugin) bool {
		return p.Problem != nil || p.Repository == v1alpha1.RepositoryOrphaned
	})
	return page{Title: "Fleet", Fleet: shown}
}

func troubledFirst[T any](rows []T, troubled func(T) bool) (shown []T, more int) {
	slices.SortStableFunc(rows, func(a, b T) int { return count(troubled(b)) - count(troubled(a)) })
	return rows[:min(len(rows), mostRows)], max(len(rows)-mostRows, 0)
}

func count(is bool) int {
	if is {
		return 1
	}
	return 0
}

type serverView struct {
	*view.Server
	Matrix  matrix
	Drawing drawing
}

func serverPage(r *http.Request, all view.Fleet) page {
	namespace, name := r.PathValue("namespace"), r.PathValue("name")
	at := slices.IndexFunc(all.Servers, func(s view.Server) bool { return s.Namespace == namespace && s.Name == name })
	if at < 0 {
		return page{Title: "No such server", Missing: "There is no server " + namespace + "/" + name + " in view. If it appears, this page shows it."}
	}
	server := &all.Servers[at]
	own := slices.DeleteFunc(all.Plugins, func(plugin view.Plugin) bool {
		return plugin.Namespace != namespace || !slices.ContainsFunc(server.Plugins, func(p view.ServerPlugin) bool { return p.Resource == plugin.Name })
	})
	return page{Title: name, Server: &serverView{Server: server, Matrix: newMatrix(all.Servers[at:at+1], own), Drawing: draw(server.Graph())}}
}

// compatibilityView is of one namespace, since a Plugin concerns no other.
type compatibilityView struct {
	Namespace  string
	Namespaces []string
	Matrix     matrix
}

func compatibilityPage(r *http.Request, all view.Fleet) page {
	shown := &compatibilityView{Namespace: r.URL.Query().Get("namespace")}
	for _, plugin := range all.Plugins {
		shown.Namespace, shown.Namespaces = cmp.Or(shown.Namespace, plugin.Namespace), append(shown.Namespaces, plugin.Namespace)
	}
	shown.Namespaces = slices.Compact(shown.Namespaces)
	shown.Matrix = newMatrix(
		slices.DeleteFunc(all.Servers, func(s view.Server) bool { return s.Namespace != shown.Namespace }),
		slices.DeleteFunc(all.Plugins, func(p view.Plugin) bool { return p.Namespace != shown.Namespace }),
	)
	return page{Title: "Compatibility", Compatibility: shown}
}

func missingPage(*http.Request, view.Fleet) page {
	return page{Title: "No such page", Missing: "There is nothing at this address."}
}
