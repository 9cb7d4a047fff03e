package verbs

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"mc.k8s.lex.la/minecraft-operator/internal/cli/output"
	"mc.k8s.lex.la/minecraft-operator/internal/cli/view"
)

const (
	formatTree output.Format = "tree"
	formatDOT  output.Format = "dot"
)

// graphReport is the output of `graph`. Programs read it: fields may be added, and never change.
type graphReport struct {
	Servers []serverGraph `json:"servers"`
}

type serverGraph struct {
	Namespace  string `json:"namespace"`
	Name       string `json:"name"`
	view.Graph `json:",inline"`
}

func newGraph(env Env) *cobra.Command {
	s := statusCommand{env: env}
	cmd := &cobra.Command{
		Use:   "graph [SERVER]",
		Short: "Show which plugins need which",
		Example: `  kubectl mc graph survival
  kubectl mc graph -o dot | dot -Tsvg >plugins.svg`,
		Args:              arguments(0, 1),
		ValidArgsFunction: env.kubeconfig.CompleteServer,
		RunE: func(cmd *cobra.Command, args []string) error {
			s.name = strings.Join(args, "")
			return runGraph(cmd.Context(), &s)
		},
	}
	addAllNamespaces(cmd, &s.allNamespaces)
	s.format.AddFlagOf(cmd, formatTree, formatDOT, output.JSON, output.YAML)
	return cmd
}

func runGraph(ctx context.Context, s *statusCommand) error {
	seen, err := s.fromOne(ctx)
	if err == nil {
		err = s.remarkOnEmpty(seen)
	}
	if err != nil {
		return err
	}
	report := graphReport{Servers: []serverGraph{}}
	for i := range seen.Servers {
		server := &seen.Servers[i]
		report.Servers = append(report.Servers, serverGraph{server.Namespace, server.Name, server.Graph()})
	}
	if s.format == formatDOT {
		return report.printDOT(s.env.Out)
	}
	return s.format.Print(s.env.Out, report, report.printTree)
}

func (r graphReport) printTree(w io.Writer) error {
	var page output.Page
	for _, server := range r.Servers {
		page.Section(server.Namespace + "/" + server.Name)
		if len(server.Roots) == 0 {
			page.Line("(no plugins)")
		}
		server.writeBranches(&page, "", server.Roots, map[string]bool{})
	}
	return page.Print(w)
}

// writeBranches opens each plugin once, which ends cycles and keeps the tree no longer than the list of edges.
func (g *serverGraph) writeBranches(page *output.Page, indent string, names []string, opened map[string]bool) {
	for i, name := range names {
		fork, rail := "├── ", "│   "
		if i == len(names)-1 {
			fork, rail = "└── ", "    "
		}
		node := g.Node(name)
		remarks := remarksOn(node)
		again := opened[name] && len(node.Requires) > 0
		if again {
			remarks = append(remarks, "see above")
		}
		line := indent + fork + name + " " + versionOf(*node)
		if len(remarks) > 0 {
			line = strings.TrimRight(line, " ") + " [" + strings.Join(remarks, ", ") + "]"
		}
		page.Line(line)
		if opened[name] = true; !again {
			g.writeBranches(page, indent+rail, node.Requires, opened)
		}
	}
}

func remarksOn(node *view.ServerPlugin) []string {
	var remarks []string
	if node.Added {
		remarks = append(remarks, "added")
	}
	if node.State != view.PluginOK {
		remarks = append(remarks, string(node.State))
	}
	return remarks
}

// printDOT numbers the nodes, so that outside text appears in labels only.
func (r graphReport) printDOT(w io.Writer) error {
	var page output.Page
	page.Line("digraph plugins {")
	page.Line("  rankdir=LR;")
	page.Line("  node [shape=box];")
	for i, server := range r.Servers {
		page.Line(fmt.Sprintf("  subgraph cluster_%d {", i))
		page.Line("    label=" + dotLabel(server.Namespace+"/"+server.Name) + ";")
		ids := map[string]string{}
		for j, node := range server.Nodes {
			ids[node.Name] = fmt.Sprintf("n%d_%d", i, j)
			page.Line(fmt.Sprintf("    %s [%s];", ids[node.Name], dotAttributes(node)))
		}
		for _, node := range server.Nodes {
			for _, needed := range node.Requires {
				page.Line(fmt.Sprintf("    %s -> %s;", ids[node.Name], ids[needed]))
			}
		}
		page.Line("  }")
	}
	page.Line("}")
	return page.Print(w)
}

func dotAttributes(node view.ServerPlugin) string {
	lines := []string{node.Name, versionOf(node)}
	if node.State != view.PluginOK {
		lines = append(lines, string(node.State))
	}
	if node.Added {
		return "label=" + dotLabel(lines...) + ", style=dashed"
	}
	return "label=" + dotLabel(lines...)
}

// dotEscaper covers & too, since Graphviz reads entities in plain labels.
var dotEscaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`, `&`, `&amp;`)

func dotLabel(lines ...string) string {
	for i, line := range lines {
		lines[i] = dotEscaper.Replace(line)
	}
	return `"` + strings.Join(lines, `\n`) + `"`
}
