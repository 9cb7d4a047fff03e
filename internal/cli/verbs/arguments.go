package verbs

import (
	"fmt"

	"github.com/spf13/cobra"

	"mc.k8s.lex.la/minecraft-operator/internal/cli/cluster"
)

// arguments checks their number, and answers a mistake with the command's usage line.
func arguments(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) < least:
			return fmt.Errorf("an argument is missing: use `%s`", cmd.UseLine())
		case len(args) > most:
			return fmt.Errorf("unexpected argument %q: use `%s`", args[most], cmd.UseLine())
		case len(args) > 0 && args[0] == "":
			return fmt.Errorf("the first argument is empty: use `%s`", cmd.UseLine())
		}
		return nil
	}
}

func addAllNamespaces(cmd *cobra.Command, all *bool) {
	cmd.Flags().BoolVarP(all, "all-namespaces", "A", false, "Look in every namespace")
}

// scope is the namespace to list, which is empty for all.
func scope(kube *cluster.Client, all bool) string {
	if all {
		return ""
	}
	return kube.Namespace
}
