package verbs

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"mc.k8s.lex.la/minecraft-operator/internal/cli/view"
)

func newRollback(env Env) *cobra.Command {
	r := &replacing{steering: steering{env: env}}
	cmd := r.command(&cobra.Command{
		Use:   "rollback SERVER",
		Short: "Undo a server's last update",
		Long: `Put a server back to the backup or snapshot from just before its last update: the world, Paper and the plugins.
It says how much play will be lost, and asks. The update is not applied again until you ask for it.

Exit status: 0 if the server has been restored, 1 if that failed or was declined.`,
		Example: `  kubectl mc rollback survival
  kubectl mc rollback survival --yes`,
	}, 0, r.rollBack)
	r.addYes(cmd)
	return cmd
}

func (r *replacing) rollBack(ctx context.Context) error {
	before := view.RollbackPoint(&r.server.Status)
	if before == nil {
		return fmt.Errorf("server %s has no restore point from before its last update, or has been restored since: choose one from `kubectl mc backups %[1]s`, for `kubectl mc restore POINT --in-place`", r.server.Name)
	}
	point, err := findPoint(ctx, r.kube, *before)
	if err != nil {
		return fmt.Errorf("the restore point from before the last update cannot be used: %w", err)
	}
	return r.replace(ctx, point)
}
