package verbs

import (
	"context"
	"time"

	"github.com/spf13/cobra"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
)

func newSnapshot(env Env) *cobra.Command {
	s := &steering{env: env}
	return s.command(&cobra.Command{
		Use:   "snapshot SERVER",
		Short: "Take a VolumeSnapshot of a server's saved world",
		Long: `Have the operator save the world, take a VolumeSnapshot of it, and turn saving on again. Players stay online.
The snapshot is kept until you delete it. Interrupting the command does not call it off.

Exit status: 0 if the snapshot is ready, 1 if it failed.`,
		Example: `  kubectl mc snapshot survival
  kubectl mc backups survival`,
	}, time.Hour, s.runSnapshot)
}

func (s *steering) runSnapshot(ctx context.Context) error {
	if err := s.kube.Request(ctx, s.server, v1alpha1.AnnotationSnapshotNow); err != nil {
		return err
	}
	s.tell("A snapshot of %s has been requested.", s.server.Name)
	if !s.wait {
		return nil
	}
	// A later request, if it comes before this one has been taken up, answers for both.
	asked := map[string]bool{}
	var attempt *v1alpha1.SnapshotAttempt
	err := s.follow(ctx, func() bool {
		asked[s.server.Annotations[v1alpha1.AnnotationSnapshotNow]] = true
		if progress := s.condition(v1alpha1.ConditionSnapshotReady, metav1.ConditionUnknown); progress != nil {
			s.step(*progress)
		}
		attempt = s.server.Status.Snapshot.Attempt
		return attempt != nil && asked[attempt.Request] && !attempt.Active()
	})
	switch {
	case err != nil:
		return err
	case attempt.Step != v1alpha1.SnapshotReady:
		return s.fail("no snapshot was taken. %s", attempt.Message)
	case !attempt.Quiet:
		s.env.say("warning", unsavedWorld)
	}
	s.tell("VolumeSnapshot %s is ready.", attempt.Name)
	s.tell("To start a server from it: kubectl mc restore %s NEW-SERVER", attempt.Name)
	return nil
}

const unsavedWorld = "the game could not be told to save, so the restore point holds the world as after a power cut"
