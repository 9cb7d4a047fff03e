package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"mc.k8s.lex.la/minecraft-operator/internal/cli/output"
	"mc.k8s.lex.la/minecraft-operator/internal/manifest"
	"mc.k8s.lex.la/minecraft-operator/internal/planner"
	"mc.k8s.lex.la/minecraft-operator/internal/settings"
)

type planCommand struct {
	env    Env
	input  manifest.Options
	now    string
	format output.Format
}

func newPlan(env Env) *cobra.Command {
	p := planCommand{env: env, input: manifest.Options{Stdin: env.In}}
	cmd := &cobra.Command{
		Use:   "plan -f FILE|DIR|-",
		Short: "Show the Paper build and the plugin releases that each server would get",
		Long: `Show the Paper build and the plugin releases that each server would get, and what holds it back.

It reads manifests and asks the repositories. It needs no cluster and changes nothing. A server
counts as running if its manifest has status.currentPaperVersion.

Exit status: 0 if every server has a plan, 1 if one must wait, 2 if the input is refused.`,
		Example: `  kubectl mc plan -f servers/
  kubectl get papermcservers,plugins -o yaml | kubectl mc plan -f -
  kubectl mc plan -f survival.yaml -f plugins.yaml --now 2027-01-03T04:00:00Z -o json`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 0 {
				return fmt.Errorf("unexpected argument %q: put -f before each file or folder", args[0])
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, _ []string) error { return p.run(cmd.Context()) },
	}
	flags := cmd.Flags()
	flags.StringArrayVarP(&p.input.Paths, "filename", "f", nil, "A file, a folder, or - for standard input; may be repeated")
	flags.BoolVarP(&p.input.Recursive, "recursive", "R", false, "Read the subfolders of each folder too")
	flags.StringVar(&p.now, "now", "", "The time at which to judge the age of releases, in RFC 3339 (default: the present)")
	p.format.AddFlag(cmd)
	return cmd
}

func (p *planCommand) run(ctx context.Context) error {
	if len(p.input.Paths) == 0 {
		return errors.New("no manifests given: add -f FILE, -f DIR, or -f - for standard input")
	}
	now, err := p.moment()
	if err != nil {
		return err
	}
	configured, err := settings.Parse(p.env.Environ)
	if err != nil {
		return err
	}
	p.input.Namespace = cmp.Or(p.env.kube.NamespaceFlag(), "default")
	set, err := manifest.Load(p.input)
	if err != nil {
		return err
	}
	if len(set.Servers) == 0 {
		p.env.say("warning", "the manifests have no PaperMCServer, so there is nothing to plan")
	}
	report, err := planAll(ctx, configured, p.requests(set, now))
	if err != nil {
		return err
	}
	if err := p.format.Print(p.env.Out, report, report.printText); err != nil {
		return err
	}
	if slices.ContainsFunc(report.Servers, serverReport.waits) {
		return errUnmet
	}
	return nil
}

func (p *planCommand) moment() (time.Time, error) {
	if p.now == "" {
		return time.Now(), nil
	}
	now, err := time.Parse(time.RFC3339, p.now)
	if err != nil {
		return now, fmt.Errorf("--now: %q is not an RFC 3339 time: write it as 2027-01-03T04:00:00Z", p.now)
	}
	return now, nil
}

// requests returns one request for each namespace that has a server, sorted by namespace.
func (p *planCommand) requests(set *manifest.Set, now time.Time) []planner.Request {
	byNamespace := map[string]planner.Request{}
	for _, server := range set.Servers {
		request := byNamespace[server.Namespace]
		request.Namespace, request.Now = server.Namespace, now
		request.Servers = append(request.Servers, planner.Server{Object: server, World: server.Status.WorldVersion, FromStatus: true})
		byNamespace[server.Namespace] = request
	}
	for _, object := range set.Plugins {
		request, ok := byNamespace[object.Namespace]
		if !ok {
			p.env.say("warning", fmt.Sprintf("Plugin %s selects nothing: the manifests have no PaperMCServer in its namespace, %s", object.Name, object.Namespace))
			continue
		}
		plugin := planner.Plugin{Object: object}
		if ref := object.Spec.Source.CredentialsSecret; ref != nil {
			plugin.Token, plugin.TokenError = set.SecretValue(object.Namespace, *ref)
			if errors.Is(plugin.TokenError, manifest.ErrNoSecret) {
				plugin.TokenError = nil
				p.env.say("warning", fmt.Sprintf("Plugin %s is looked up without credentials: add the Secret %s to the input to use them", object.Name, ref.Name))
			}
		}
		request.Plugins = append(request.Plugins, plugin)
		byNamespace[object.Namespace] = request
	}
	var requests []planner.Request
	for _, namespace := range slices.Sorted(maps.Keys(byNamespace)) {
		requests = append(requests, byNamespace[namespace])
	}
	return requests
}

func planAll(ctx context.Context, configured settings.Settings, requests []planner.Request) (planReport, error) {
	shared := planner.New(configured, planner.Options{})
	defer shared.Close()
	parts := make([][]serverReport, len(requests))
	var group errgroup.Group
	for i, request := range requests {
		group.Go(func() error {
			result, err := shared.Await(ctx, request)
			if err == nil {
				parts[i] = reportServers(request, result)
			}
			return err
		})
	}
	err := group.Wait()
	return planReport{Servers: append([]serverReport{}, slices.Concat(parts...)...)}, err
}
