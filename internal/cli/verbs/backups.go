package verbs

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	snapshotv1 "github.com/kubernetes-csi/external-snapshotter/client/v8/apis/volumesnapshot/v1"
	"github.com/spf13/cobra"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/cli/cluster"
	"mc.k8s.lex.la/minecraft-operator/internal/cli/output"
	"mc.k8s.lex.la/minecraft-operator/internal/cli/view"
)

// pointList is the output of `backups` for programs.
type pointList struct {
	// Points are newest first.
	Points []view.RestorePoint `json:"points"`
}

func newBackups(env Env) *cobra.Command {
	var format output.Format
	cmd := &cobra.Command{
		Use:   "backups SERVER",
		Short: "List a server's backups and snapshots",
		Long:  `List a server's restore points, newest first. The server need not exist any more.`,
		Example: `  kubectl mc backups survival
  kubectl mc backups survival -o json`,
		Args: arguments(1, 1), ValidArgsFunction: env.kubeconfig.CompleteServer,
		RunE: func(cmd *cobra.Command, args []string) error {
			kube, err := env.kubeconfig.Connect()
			if err != nil {
				return err
			}
			points, err := listPoints(cmd.Context(), env, kube, args[0])
			if err != nil {
				return err
			}
			return format.Print(env.Out, pointList{points}, func(w io.Writer) error { return writePoints(w, args[0], points, time.Now()) })
		},
	}
	format.AddFlag(cmd)
	return cmd
}

func listPoints(ctx context.Context, env Env, kube *cluster.Client, name string) ([]view.RestorePoint, error) {
	var backups v1alpha1.ServerBackupList
	var snapshots snapshotv1.VolumeSnapshotList
	for _, list := range []client.ObjectList{&backups, &snapshots} {
		switch err := kube.List(ctx, list, client.InNamespace(kube.Namespace)); {
		case apierrors.IsForbidden(err):
			env.say("warning", "some may be missing: "+err.Error())
		case err != nil && !meta.IsNoMatchError(err):
			return nil, err
		}
	}
	points := []view.RestorePoint{}
	for i := range backups.Items {
		points = append(points, view.OfBackup(&backups.Items[i]))
	}
	for i := range snapshots.Items {
		points = append(points, view.OfSnapshot(&snapshots.Items[i]))
	}
	points = slices.DeleteFunc(points, func(point view.RestorePoint) bool { return point.Server != name })
	slices.SortFunc(points, func(a, b view.RestorePoint) int {
		return cmp.Or(b.TakenAt.Compare(a.TakenAt.Time), cmp.Compare(b.Name, a.Name))
	})
	server, err := kube.Server(ctx, name)
	if err != nil && len(points) == 0 {
		return nil, err
	}
	for i := range points {
		if err == nil {
			rollback := view.RollbackPoint(&server.Status)
			points[i].Rollback = rollback != nil && *rollback == points[i].RestorePoint
		}
	}
	return points, nil
}

func writePoints(w io.Writer, server string, points []view.RestorePoint, now time.Time) error {
	var page output.Page
	if len(points) == 0 {
		page.Line(fmt.Sprintf("%s has no backups or snapshots. `kubectl mc backup %[1]s` makes one.", server))
		return page.Print(w)
	}
	rows := [][]string{{"NAME", "KIND", "TAKEN", "TRIGGER", "PAPER", "SIZE", "NOTES"}}
	for i := range points {
		point, kind, size := &points[i], "backup", "-"
		if point.Kind == v1alpha1.KindVolumeSnapshot {
			kind = "snapshot"
		}
		if point.Size != nil {
			size = point.Size.String()
		}
		rows = append(rows, []string{point.Name, kind, view.Relative(point.TakenAt.Time, now), cmp.Or(point.Trigger, "-"), cmp.Or(point.PaperVersion, "-"), size, remarks(point)})
	}
	page.Table("", rows)
	return page.Print(w)
}

func remarks(point *view.RestorePoint) string {
	switch {
	case point.Problem != nil:
		return "failed: " + point.Problem.Reason
	case point.Phase != v1alpha1.RunCompleted:
		return strings.ToLower(string(point.Phase))
	}
	var all []string
	if point.Rollback {
		all = append(all, "before the last update")
	}
	if point.VerifiedAt != nil {
		all = append(all, "verified")
	}
	if !point.Quiet {
		all = append(all, "not saved first")
	}
	return strings.Join(all, ", ")
}
