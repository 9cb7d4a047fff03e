package dashboard

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/fleet"
)

// mostRows keeps a page of a large fleet quick. The filter reaches the rest.
const mostRows = 200

type fleetView struct {
	Filter                                  string
	Total, Running, Troubled, Pending, Held int
	// Servers and Plugins have the troubled ones first.
	Servers                  []fleet.Server
	Plugins                  []fleet.Plugin
	MoreServers, MorePlugins int
}

func fleetPage(r *http.Request, all fleet.Fleet) page {
	view := &fleetView{Filter: strings.TrimSpace(r.URL.Query().Get("q")), Total: len(all.Servers)}
	matches := func(texts ...string) bool {
		return strings.Contains(strings.ToLower(strings.Join(texts, " ")), strings.ToLower(view.Filter))
	}
	for _, server := range all.Servers {
		view.Running += count(server.Phase == v1alpha1.PhaseRunning)
		view.Troubled += count(server.Health == fleet.Troubled)
		view.Pending += count(server.Update != nil)
		view.Held += count(len(server.Holds) > 0)
		if matches(server.Namespace+"/"+server.Name, string(server.Phase), server.PaperVersion, server.HoldSummary()) {
			view.Servers = append(view.Servers, server)
		}
	}
	for _, plugin := range all.Plugins {
		if matches(plugin.Namespace+"/"+plugin.Name, plugin.Source, plugin.Project) {
			view.Plugins = append(view.Plugins, plugin)
		}
	}
	view.Servers, view.MoreServers = troubledFirst(view.Servers, func(s fleet.Server) bool { return s.Health == fleet.Troubled })
	view.Plugins, view.MorePlugins = troubledFirst(view.Plugins, func(p fleet.Plugin) bool {
		return p.Problem != nil || p.Repository == v1alpha1.RepositoryOrphaned
	})
	return page{Title: "Fleet", Fleet: view}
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
	*fleet.Server
	Matrix  matrix
	Drawing drawing
}

func serverPage(r *http.Request, all fleet.Fleet) page {
	namespace, name := r.PathValue("namespace"), r.PathValue("name")
	at := slices.IndexFunc(all.Servers, func(s fleet.Server) bool { return s.Namespace == namespace && s.Name == name })
	if at < 0 {
		return page{Title: "No such server", Missing: "There is no server " + namespace + "/" + name + " in view. If it appears, this page shows it."}
	}
	server := &all.Servers[at]
	own := slices.DeleteFunc(all.Plugins, func(plugin fleet.Plugin) bool {
		return plugin.Namespace != namespace || !slices.ContainsFunc(server.Plugins, func(p fleet.ServerPlugin) bool { return p.Resource == plugin.Name })
	})
	return page{Title: name, Server: &serverView{Server: server, Matrix: newMatrix(all.Servers[at:at+1], own), Drawing: draw(server.Graph())}}
}

// compatibilityView is of one namespace, since a Plugin concerns no other.
type compatibilityView struct {
	Namespace  string
	Namespaces []string
	Matrix     matrix
}

func compatibilityPage(r *http.Request, all fleet.Fleet) page {
	view := &compatibilityView{Namespace: r.URL.Query().Get("namespace")}
	for _, plugin := range all.Plugins {
		view.Namespace, view.Namespaces = cmp.Or(view.Namespace, plugin.Namespace), append(view.Namespaces, plugin.Namespace)
	}
	view.Namespaces = slices.Compact(view.Namespaces)
	view.Matrix = newMatrix(
		slices.DeleteFunc(all.Servers, func(s fleet.Server) bool { return s.Namespace != view.Namespace }),
		slices.DeleteFunc(all.Plugins, func(p fleet.Plugin) bool { return p.Namespace != view.Namespace }),
	)
	return page{Title: "Compatibility", Compatibility: view}
}

func missingPage(*http.Request, fleet.Fleet) page {
	return page{Title: "No such page", Missing: "There is nothing at this address."}
}
