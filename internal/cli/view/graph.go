package view

import "slices"

// Graph is which of a server's plugins need which. It may have cycles.
type Graph struct {
	// Nodes has each plugin once. Every name in a node's Requires is a node.
	Nodes []ServerPlugin `json:"nodes"`
	// Roots names the nodes from which all others are reached: those that nothing needs, and one of each cycle that is left.
	Roots []string `json:"roots"`
}

// Graph returns the dependencies that the server has after its next update.
func (s *Server) Graph() Graph {
	graph := Graph{Nodes: []ServerPlugin{}, Roots: []string{}}
	index := map[string]int{}
	for _, plugin := range s.Plugins {
		// Two Plugins may ask for one jar.
		if _, listed := index[plugin.Name]; !listed {
			index[plugin.Name], graph.Nodes = len(graph.Nodes), append(graph.Nodes, plugin)
		}
	}
	needed := map[string]bool{}
	for i := range graph.Nodes {
		node := &graph.Nodes[i]
		node.Requires = slices.DeleteFunc(slices.Clone(node.Requires), func(name string) bool {
			_, known := index[name]
			return !known || name == node.Name
		})
		for _, name := range node.Requires {
			needed[name] = true
		}
	}

	reached := map[string]bool{}
	var reach func(name string)
	reach = func(name string) {
		if !reached[name] {
			reached[name] = true
			for _, next := range graph.Nodes[index[name]].Requires {
				reach(next)
			}
		}
	}
	for _, inCycle := range []bool{false, true} {
		for _, node := range graph.Nodes {
			if needed[node.Name] == inCycle && !reached[node.Name] {
				graph.Roots = append(graph.Roots, node.Name)
				reach(node.Name)
			}
		}
	}
	return graph
}

// Node returns the node with a name, or nil.
func (g *Graph) Node(name string) *ServerPlugin {
	if at := slices.IndexFunc(g.Nodes, func(node ServerPlugin) bool { return node.Name == name }); at >= 0 {
		return &g.Nodes[at]
	}
	return nil
}
