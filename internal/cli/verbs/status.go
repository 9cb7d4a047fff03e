package verbs

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/cli/cluster"
	"mc.k8s.lex.la/minecraft-operator/internal/cli/output"
	"mc.k8s.lex.la/minecraft-operator/internal/cli/view"
)

type statusCommand struct {
	env                        Env
	allNamespaces, allContexts bool
	format                     output.Format
	// name is the one server to show, or empty.
	name string
}

// statusReport is the output of `status`. Programs read it: fields may be added, and never change.
type statusReport struct {
	view.Fleet  `json:",inline"`
	Unreachable []unreachable `json:"unreachable,omitempty"`
}

type unreachable struct {
	Context string `json:"context"`
	Error   string `json:"error"`
}

func newStatus(env Env) *cobra.Command {
	s := statusCommand{env: env}
	cmd := &cobra.Command{
		Use:   "status [SERVER]",
		Short: "Show what runs, what changes next, and what holds a server back",
		Long: `Show what runs, what changes at the next window, and what holds a server back: for the fleet,
or for one server in depth.

With --all-contexts, a cluster that does not answer is listed, and the exit status is 1.`,
		Example: `  kubectl mc status -A
  kubectl mc status survival
  kubectl mc status -A --all-contexts -o json`,
		Args:              arguments(0, 1),
		ValidArgsFunction: env.kubeconfig.CompleteServer,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) > 0 {
				s.name = args[0]
			}
			return s.run(cmd.Context())
		},
	}
	addAllNamespaces(cmd, &s.allNamespaces)
	cmd.Flags().BoolVar(&s.allContexts, "all-contexts", false, "Show the cluster of every context in the kubeconfig")
	s.format.AddFlag(cmd)
	return cmd
}

func (s *statusCommand) run(ctx context.Context) error {
	gather := s.fromOne
	if s.allContexts {
		gather = s.fromAll
	}
	report, err := gather(ctx)
	if err != nil {
		return err
	}
	if err := s.remarkOnEmpty(report); err != nil {
		return err
	}
	if err := s.format.Print(s.env.Out, report, func(w io.Writer) error { return s.page(report, time.Now()).Print(w) }); err != nil {
		return err
	}
	if len(report.Unreachable) > 0 {
		return errUnmet
	}
	return nil
}

func (s *statusCommand) remarkOnEmpty(report statusReport) error {
	switch {
	case len(report.Servers) > 0 || len(report.Unreachable) > 0:
	case s.name != "":
		return fmt.Errorf("no server is named %q: `kubectl mc status -A` lists all", s.name)
	case s.allNamespaces:
		s.env.say("note", "there are no servers")
	default:
		s.env.say("note", "this namespace has no servers: add -A to look in all")
	}
	return nil
}

func (s *statusCommand) fromOne(ctx context.Context) (statusReport, error) {
	kube, err := s.env.kubeconfig.Connect()
	if err != nil {
		return statusReport{}, err
	}
	if s.name == "" || s.allNamespaces {
		seen, err := s.list(ctx, kube)
		return statusReport{Fleet: seen}, err
	}
	server, err := kube.Server(ctx, s.name)
	if err != nil {
		return statusReport{}, err
	}
	return statusReport{Fleet: view.View([]v1alpha1.PaperMCServer{*server}, nil)}, nil
}

func (s *statusCommand) list(ctx context.Context, kube *cluster.Client) (view.Fleet, error) {
	servers, plugins, err := kube.Resources(ctx, scope(kube, s.allNamespaces))
	if s.name != "" {
		servers, plugins = slices.DeleteFunc(servers, func(server v1alpha1.PaperMCServer) bool { return server.Name != s.name }), nil
	}
	return view.View(servers, plugins), err
}

func (s *statusCommand) fromAll(ctx context.Context) (statusReport, error) {
	report := statusReport{Fleet: view.View(nil, nil)}
	contexts, err := s.env.kubeconfig.Contexts()
	if err != nil {
		return report, err
	} else if len(contexts) == 0 {
		return report, cluster.ErrNoCluster
	}
	fleets, errs := make([]view.Fleet, len(contexts)), make([]error, len(contexts))
	var group sync.WaitGroup
	for i, name := range contexts {
		group.Go(func() { fleets[i], errs[i] = s.fromContext(ctx, name) })
	}
	group.Wait()
	for i, name := range contexts {
		if errors.Is(errs[i], cluster.ErrNotInstalled) {
			s.env.say("note", "context "+name+" does not have the operator")
		} else if errs[i] != nil {
			report.Unreachable = append(report.Unreachable, unreachable{name, errs[i].Error()})
		}
		for _, server := range fleets[i].Servers {
			server.Context = name
			report.Servers = append(report.Servers, server)
		}
		for _, plugin := range fleets[i].Plugins {
			plugin.Context = name
			report.Plugins = append(report.Plugins, plugin)
		}
	}
	return report, ctx.Err()
}

// fromContext keeps to its time also where a context cannot end the wait, as with a credential plugin that hangs.
func (s *statusCommand) fromContext(ctx context.Context, name string) (view.Fleet, error) {
	kube, err := s.env.kubeconfig.ConnectTo(name)
	if err != nil {
		return view.Fleet{}, err
	}
	type answer struct {
		fleet view.Fleet
		err   error
	}
	answered := make(chan answer, 1)
	go func() {
		seen, err := s.list(ctx, kube)
		answered <- answer{seen, err}
	}()
	select {
	case got := <-answered:
		return got.fleet, got.err
	case <-time.After(kube.Config.Timeout):
		return view.Fleet{}, fmt.Errorf("no answer within %s: raise --request-timeout to wait longer", kube.Config.Timeout)
	case <-ctx.Done():
		return view.Fleet{}, ctx.Err()
	}
}

func (s *statusCommand) page(report statusReport, now time.Time) *output.Page {
	page := &output.Page{}
	if s.name == "" {
		fleetPage{page, now, s.allContexts, s.allNamespaces}.write(report.Fleet)
	} else {
		for i := range report.Servers {
			writeServer(page, &report.Servers[i], now)
		}
	}
	if len(report.Unreachable) > 0 {
		page.Section("Unreachable")
	}
	for _, unreachable := range report.Unreachable {
		page.Item("  ", unreachable.Context+": "+unreachable.Error)
	}
	return page
}
