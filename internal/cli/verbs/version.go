package verbs

import (
	"fmt"
	"io"
	"runtime"

	"github.com/spf13/cobra"

	"mc.k8s.lex.la/minecraft-operator/internal/cli/output"
	"mc.k8s.lex.la/minecraft-operator/internal/core/settings"
)

type versionReport struct {
	Version   string `json:"version"`
	GoVersion string `json:"goVersion"`
	Platform  string `json:"platform"`
}

func newVersion(env Env) *cobra.Command {
	var format output.Format
	cmd := &cobra.Command{
		Use:   "version",
		Short: "Print the version of this program",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			report := versionReport{settings.Version, runtime.Version(), runtime.GOOS + "/" + runtime.GOARCH}
			return format.Print(env.Out, report, func(w io.Writer) error {
				_, err := fmt.Fprintf(w, "kubectl-mc %s (%s, %s)\n", report.Version, report.GoVersion, report.Platform)
				return err
			})
		},
	}
	format.AddFlag(cmd)
	return cmd
}
