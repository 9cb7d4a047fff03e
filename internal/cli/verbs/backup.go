package verbs

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/cli/cluster"
	"mc.k8s.lex.la/minecraft-operator/internal/cli/view"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/workload"
)

func newBackup(env Env) *cobra.Command {
	s := &steering{env: env}
	return s.command(&cobra.Command{
		Use:   "backup SERVER",
		Short: "Back a server up now, and follow it",
		Long: `Have the operator copy a server's saved world, its plugins and their data to its repository. Players stay online.
The backup is kept as backup.keep says. Interrupting the command does not call it off.

Exit status: 0 if the backup is complete, 1 if it failed.`,
		Example: `  kubectl mc backup survival
  kubectl mc backups survival`,
	}, 0, s.runBackup)
}

func (s *steering) runBackup(ctx context.Context) error {
	if s.server.Spec.Backup == nil {
		return fmt.Errorf(`server %s has no spec.backup: add it, for example with kubectl patch papermcserver %[1]s -n %s --type merge -p '{"spec":{"backup":{}}}'`,
			s.server.Name, s.server.Namespace)
	}
	backup := &v1alpha1.ServerBackup{ObjectMeta: s.requestMeta(), Spec: v1alpha1.ServerBackupSpec{ServerName: s.server.Name}}
	if err := s.create(ctx, backup); err != nil {
		return err
	}
	s.tell("ServerBackup %s has been requested.", backup.Name)
	if !s.wait {
		return nil
	}
	status := &backup.Status
	err := followRun(ctx, s, backup, &v1alpha1.ServerBackupList{}, func() run { return run{status.Phase, status.Percent, status.Conditions} })
	switch {
	case err != nil:
		return err
	case status.Phase != v1alpha1.RunCompleted:
		return s.fail("no backup was made. %s", readiness(status.Conditions).Message)
	case !status.Quiet:
		s.env.say("warning", unsavedWorld)
	}
	s.tell("ServerBackup %s is complete, with %s of files.", backup.Name, status.Size)
	return nil
}

// requestMeta names a new backup or restore. Its labels let the operator delete a ServerBackup once its data has expired.
func (s *steering) requestMeta() metav1.ObjectMeta {
	return metav1.ObjectMeta{
		Namespace: s.server.Namespace, GenerateName: s.server.Name + time.Now().UTC().Format("-20060102-150405-"),
		Labels: workload.Labels(s.server.Name, workload.ComponentBackup),
	}
}

func (s *steering) create(ctx context.Context, object client.Object) error {
	err := s.kube.Create(ctx, object, client.FieldOwner("kubectl-mc"))
	if meta.IsNoMatchError(err) {
		return fmt.Errorf("this cluster's operator knows no backups and restores: upgrade it (%w)", err)
	}
	return err
}

// run is how a backup or a restore stands.
type run struct {
	phase      v1alpha1.RunPhase
	percent    int32
	conditions []metav1.Condition
}

// followRun shows the progress of a backup or a restore until it has ended, and then reads the server again.
func followRun[T any, P cluster.Object[T]](ctx context.Context, s *steering, object P, list client.ObjectList, standing func() run) error {
	err := s.inTime(ctx, func(ctx context.Context) error {
		return cluster.Follow(ctx, s.kube, object, list, func() bool {
			now := standing()
			step := readiness(now.conditions)
			if now.percent > 0 {
				step.Message = fmt.Sprintf("%d%%", now.percent)
			}
			if !now.phase.Ended() {
				s.step(step)
			}
			return now.phase.Ended()
		})
	})
	if latest, readErr := s.kube.Server(ctx, s.server.Name); readErr == nil {
		s.server = latest
	}
	return err
}

func readiness(conditions []metav1.Condition) view.Reason {
	if ready := meta.FindStatusCondition(conditions, v1alpha1.ConditionReady); ready != nil {
		return view.Reason{Reason: ready.Reason, Message: ready.Message}
	}
	return view.Reason{}
}
