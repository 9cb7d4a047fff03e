package verbs

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/cli/output"
	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
	"mc.k8s.lex.la/minecraft-operator/internal/core/settings"
	"mc.k8s.lex.la/minecraft-operator/internal/source"
)

// maxImportedName leaves room for a number that tells equal names apart.
const maxImportedName = 58

var notInName = regexp.MustCompile(`[^a-z0-9]+`)

type importCommand struct {
	env      Env
	pin      bool
	selector string
	format   output.Format
}

func newImport(env Env) *cobra.Command {
	i := importCommand{env: env}
	cmd := &cobra.Command{
		Use:   "import DIR",
		Short: "Print Plugin manifests for the jars in a plugins folder",
		Long: `Print a Plugin manifest for each jar in a plugins folder that Modrinth knows by its hash, and
list the others on standard error. DIR may also be the server's folder.

It needs no cluster, changes nothing, and sends Modrinth only the hashes.

Exit status: 0 if Modrinth answered for every plugin, known or not; 1 if it did not.`,
		Example: `  kubectl mc import ./plugins >plugins.yaml
  kubectl mc import /srv/minecraft --pin -l server=survival | kubectl apply -f -`,
		Args: arguments(1, 1),
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
			return nil, cobra.ShellCompDirectiveFilterDirs
		},
		RunE: func(cmd *cobra.Command, args []string) error { return i.run(cmd.Context(), args[0]) },
	}
	cmd.Flags().BoolVar(&i.pin, "pin", false, "Pin each Plugin to the release in the folder, instead of following new ones")
	cmd.Flags().StringVarP(&i.selector, "selector", "l", "", "The labels of the servers that get the plugins (default: all of the namespace)")
	i.format.AddFlagOf(cmd, output.YAML, output.JSON)
	return cmd
}

func (i *importCommand) run(ctx context.Context, folder string) error {
	selector, err := metav1.ParseToLabelSelector(i.selector)
	if err != nil {
		return fmt.Errorf("--selector: %w: write it as server=survival", err)
	}
	configured, err := settings.Parse(i.env.Environ)
	if err != nil {
		return err
	}
	sources := source.New(configured)
	defer sources.Close()
	jars, err := identifyFolder(ctx, sources, folder)
	if err != nil {
		return err
	}
	placed := slices.DeleteFunc(slices.Clone(jars), func(jar foundJar) bool { return jar.unplaced != "" })
	if err := i.print(placed, i.manifests(placed, *selector)); err != nil {
		return err
	}
	summarize(jars, len(placed), i.env.Err)
	if slices.ContainsFunc(jars, func(jar foundJar) bool { return jar.unanswered }) {
		return errUnmet
	}
	return nil
}

func (i *importCommand) manifests(jars []foundJar, selector metav1.LabelSelector) []v1alpha1.Plugin {
	plugins, taken := make([]v1alpha1.Plugin, len(jars)), map[string]bool{}
	for at, jar := range jars {
		plugin := &plugins[at]
		plugin.APIVersion, plugin.Kind = v1alpha1.GroupVersion.String(), "Plugin"
		plugin.Name, plugin.Namespace = freeName(jar.facts.Name, taken), i.env.kubeconfig.NamespaceFlag()
		plugin.Spec.InstanceSelector = selector
		plugin.Spec.Source = v1alpha1.PluginSource{Type: v1alpha1.SourceModrinth, Project: jar.ref.Project, File: jar.ref.File}
		plugin.Spec.Channel = map[release.Channel]v1alpha1.Channel{release.Beta: v1alpha1.ChannelBeta, release.Alpha: v1alpha1.ChannelAlpha}[jar.release.Channel]
		if i.pin {
			plugin.Spec.VersionPolicy, plugin.Spec.PinnedVersion = v1alpha1.VersionPolicyPinned, jar.release.Name
		}
	}
	return plugins
}

// freeName makes a resource's name of a plugin's, and marks it as taken.
func freeName(plugin string, taken map[string]bool) string {
	stem := notInName.ReplaceAllString(strings.ToLower(plugin), "-")
	stem = cmp.Or(strings.Trim(stem[:min(len(stem), maxImportedName)], "-"), "plugin")
	name := stem
	for n := 2; taken[name]; n++ {
		name = fmt.Sprint(stem, "-", n)
	}
	taken[name] = true
	return name
}

func (i *importCommand) print(jars []foundJar, plugins []v1alpha1.Plugin) error {
	if i.format == output.JSON {
		return i.format.Print(i.env.Out, struct {
			metav1.TypeMeta `json:",inline"`
			Items           []v1alpha1.Plugin `json:"items"`
		}{metav1.TypeMeta{APIVersion: "v1", Kind: "List"}, plugins}, nil)
	}
	for at, jar := range jars {
		var page output.Page
		page.Line("---")
		page.Line(fmt.Sprintf("# %s is release %s.", jar.file, jar.release.Name))
		if err := page.Print(i.env.Out); err != nil {
			return err
		}
		if err := i.format.Print(i.env.Out, plugins[at], nil); err != nil {
			return err
		}
	}
	return nil
}

func summarize(jars []foundJar, placed int, w io.Writer) {
	var page output.Page
	page.Line(fmt.Sprintf("Placed %d of %d jars.", placed, len(jars)))
	if placed < len(jars) {
		page.Section("Not placed")
		for _, jar := range jars {
			if jar.unplaced != "" {
				page.Item("  ", jar.file+": "+jar.unplaced)
			}
		}
		page.Line("")
		page.Paragraph("", "Write a Plugin with a hangar, spigot, github or url source for each, or leave its jar on the volume, where it stays as it is.")
	}
	_ = page.Print(w)
}
