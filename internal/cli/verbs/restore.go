package verbs

import (
	"context"
	"errors"
	"fmt"

	snapshotv1 "github.com/kubernetes-csi/external-snapshotter/client/v8/apis/volumesnapshot/v1"
	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/util/validation"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/cli/cluster"
	"mc.k8s.lex.la/minecraft-operator/internal/cli/output"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/workload"
)

const maxServerName = 52

type restoreCommand struct {
	env    Env
	dryRun bool
	kube   *cluster.Client
}

func newRestore(env Env) *cobra.Command {
	r := &restoreCommand{env: env}
	cmd := &cobra.Command{
		Use:   "restore SNAPSHOT NEW-SERVER",
		Short: "Make a new server from a snapshot",
		Long: `Make a new server from a VolumeSnapshot that the operator took. It runs the Paper build and the plugins
that the world had then, and takes no update until you ask. Nothing is overwritten, and the original
server need not exist any more.`,
		Example: `  kubectl get volumesnapshots -l mc.k8s.lex.la/server=survival
  kubectl mc restore survival-20260301-040102-9f3c survival-old`,
		Args: arguments(2, 2),
		ValidArgsFunction: func(cmd *cobra.Command, args []string, prefix string) ([]cobra.Completion, cobra.ShellCompDirective) {
			if len(args) > 0 {
				return nil, cobra.ShellCompDirectiveNoFileComp
			}
			return env.kubeconfig.CompleteNames(cmd.Context(), snapshotv1.SchemeGroupVersion.WithKind("VolumeSnapshot"), prefix)
		},
		RunE: func(cmd *cobra.Command, args []string) error { return r.run(cmd.Context(), args[0], args[1]) },
	}
	cmd.Flags().BoolVar(&r.dryRun, "dry-run", false, "Print the server as YAML, and create nothing")
	return cmd
}

func (r *restoreCommand) run(ctx context.Context, from, name string) (err error) {
	if len(name) > maxServerName || len(validation.IsDNS1035Label(name)) > 0 {
		return fmt.Errorf("%q cannot name a server: use at most %d lower-case letters, digits and hyphens, starting with a letter", name, maxServerName)
	}
	if r.kube, err = r.env.kubeconfig.Connect(); err != nil {
		return err
	}
	snapshot, err := r.snapshot(ctx, from)
	if err != nil {
		return err
	}
	_, plugins, err := r.kube.Resources(ctx, r.kube.Namespace)
	if err != nil {
		return err
	}
	server, warnings, err := workload.RestoredServer(name, snapshot, plugins)
	if err != nil {
		return fmt.Errorf("cannot restore %s: %w", from, err)
	}
	if err := r.checkFree(ctx, server); err != nil {
		return err
	}
	if snapshot.Annotations[workload.AnnotationQuiet] == "false" {
		warnings = append(warnings, unsavedWorld)
	}
	for _, warning := range warnings {
		r.env.say("warning", warning)
	}
	if r.dryRun {
		manifest, err := yaml.Marshal(server)
		if err == nil {
			_, err = r.env.Out.Write(manifest)
		}
		return err
	}
	return r.create(ctx, server)
}

func (r *restoreCommand) snapshot(ctx context.Context, name string) (*snapshotv1.VolumeSnapshot, error) {
	var snapshot snapshotv1.VolumeSnapshot
	switch err := r.kube.Get(ctx, client.ObjectKey{Namespace: r.kube.Namespace, Name: name}, &snapshot); {
	case meta.IsNoMatchError(err):
		return nil, errors.New("this cluster has no VolumeSnapshot API, and so no snapshots: choose another with --context")
	case apierrors.IsNotFound(err):
		return nil, fmt.Errorf("namespace %s has no VolumeSnapshot %q: `kubectl get volumesnapshots` lists them, and -n chooses a namespace", r.kube.Namespace, name)
	case err != nil:
		return nil, err
	case !workload.SnapshotUsable(&snapshot):
		return nil, fmt.Errorf("the VolumeSnapshot %s is not ready to use: see `kubectl describe volumesnapshot %[1]s`", name)
	}
	return &snapshot, nil
}

// checkFree also refuses the claim of a deleted server, which the new one would take over in place of the snapshot.
func (r *restoreCommand) checkFree(ctx context.Context, server *v1alpha1.PaperMCServer) error {
	err := r.kube.Get(ctx, client.ObjectKeyFromObject(server), &v1alpha1.PaperMCServer{})
	if err == nil {
		return fmt.Errorf("server %s exists, and a restore overwrites nothing: choose another name", server.Name)
	} else if !apierrors.IsNotFound(err) {
		return err
	}
	claim := workload.ClaimName(server)
	if err = r.kube.Get(ctx, client.ObjectKey{Namespace: server.Namespace, Name: claim}, &corev1.PersistentVolumeClaim{}); err == nil {
		return fmt.Errorf("the claim %s exists and may hold a world, and a restore overwrites nothing: choose another name", claim)
	}
	return client.IgnoreNotFound(err)
}

func (r *restoreCommand) create(ctx context.Context, server *v1alpha1.PaperMCServer) error {
	if err := r.kube.Create(ctx, server, client.FieldOwner("kubectl-mc")); err != nil {
		return fmt.Errorf("creating server %s: %w", server.Name, err)
	}
	var page output.Page
	page.Line(fmt.Sprintf("Server %s has been created on %s. `kubectl mc status %[1]s` follows its start.", server.Name, server.Spec.PaperVersion))
	page.Line(fmt.Sprintf("It takes no update until you remove its annotation %s, and keeps its Paper until you edit paperVersion.", v1alpha1.AnnotationAutoUpdate))
	return page.Print(r.env.Out)
}
