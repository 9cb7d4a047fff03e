package verbs

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/cli/cluster"
	"mc.k8s.lex.la/minecraft-operator/internal/cli/output"
	"mc.k8s.lex.la/minecraft-operator/internal/cli/view"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/hosting"
)

const instancePoll = 500 * time.Millisecond

// batch is what the verbs share that ask something of several instances, and then wait for all of them.
type batch struct {
	env      Env
	deleting bool
	format   output.Format
	wait     bool
	timeout  time.Duration

	kube      *cluster.Client
	instances []*v1alpha1.ServerInstance
}

func (b *batch) command(cmd *cobra.Command, act func(ctx context.Context, args []string) error) *cobra.Command {
	cmd.ValidArgsFunction = completeKind(b.env, "ServerInstance")
	cmd.Flags().BoolVar(&b.wait, "wait", true, "Wait until the operator has finished")
	cmd.Flags().DurationVar(&b.timeout, "timeout", 15*time.Minute, "How long to wait; 0 means for ever")
	if !b.deleting {
		b.format.AddFlag(cmd)
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if b.kube, err = b.env.kubeconfig.Connect(); err != nil {
			return err
		}
		if err := act(cmd.Context(), args); err != nil {
			return cluster.Explain(err)
		}
		if b.wait {
			err = b.await(cmd.Context())
		}
		if b.deleting {
			return err
		}
		var list hosting.SummaryList
		for _, instance := range b.instances {
			list.Instances = append(list.Instances, hosting.Summarize(instance))
		}
		return cmp.Or(printInstances(b.env, b.format, list), err)
	}
	return cmd
}

// load reads and checks every instance first, so that one mistyped name changes none.
func (b *batch) load(ctx context.Context, names []string, check func(*v1alpha1.ServerInstance) error) error {
	for _, name := range names {
		var instance v1alpha1.ServerInstance
		if err := b.kube.Get(ctx, client.ObjectKey{Name: name}, &instance); apierrors.IsNotFound(err) {
			return fmt.Errorf("there is no instance %q: `kubectl mc instance list` shows them", name)
		} else if err != nil {
			return err
		}
		if err := check(&instance); err != nil {
			return err
		}
		b.instances = append(b.instances, &instance)
	}
	return nil
}

// each stops at the first failure. What it has said by then tells which instances were changed.
func (b *batch) each(done string, act func(*v1alpha1.ServerInstance) error) error {
	for _, instance := range b.instances {
		if err := act(instance); err != nil {
			return err
		}
		b.env.say(instance.Name, done)
	}
	return nil
}

func (b *batch) await(ctx context.Context) error {
	if b.timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, b.timeout)
		defer cancel()
	}
	var outcome error
	for _, instance := range b.instances {
		var trouble string
		err := wait.PollUntilContextCancel(ctx, instancePoll, true, func(ctx context.Context) (done bool, err error) {
			done, trouble, err = b.look(ctx, instance)
			return done, err
		})
		if ctx.Err() != nil && err != nil {
			trouble = "the operator has not finished, and the request stands. " + hosting.Summarize(instance).Message
		} else if err != nil {
			return err
		}
		if trouble != "" {
			b.env.say("error", "instance "+instance.Name+": "+trouble)
			outcome = errUnmet
		}
	}
	return outcome
}

// look brings an instance up to date, and reports whether waiting is over. It outlasts an API server that is away.
func (b *batch) look(ctx context.Context, instance *v1alpha1.ServerInstance) (done bool, trouble string, err error) {
	var seen v1alpha1.ServerInstance
	err = b.kube.Get(ctx, client.ObjectKeyFromObject(instance), &seen)
	gone := apierrors.IsNotFound(err) || (err == nil && seen.UID != instance.UID)
	switch {
	case gone && b.deleting:
		return true, "", nil
	case gone:
		return true, "it has been deleted", nil
	case apierrors.IsForbidden(err) || apierrors.IsUnauthorized(err):
		return false, "", fmt.Errorf("the request stands, but cannot be followed (pass --wait=false): %w", err)
	case err != nil:
		return false, "", nil
	}
	*instance = seen
	summary := hosting.Summarize(instance)
	if summary.Stalled {
		return true, summary.Message, nil
	}
	return summary.Ready, "", nil
}

func printInstances(env Env, format output.Format, list hosting.SummaryList) error {
	return format.Print(env.Out, list, func(w io.Writer) error {
		var page output.Page
		if len(list.Instances) == 0 {
			page.Line("There are no instances.")
			return page.Print(w)
		}
		rows := [][]string{{"NAME", "TEMPLATE", "PHASE", "STEP", "ADDRESS", "EXPIRES"}}
		for _, instance := range list.Instances {
			expires := "never"
			if instance.ExpiresAt != nil {
				expires = view.Relative(instance.ExpiresAt.Time, time.Now())
			} else if instance.TTL != "" {
				expires = "-"
			}
			rows = append(rows, []string{
				instance.Name, instance.Template, string(instance.Phase), cmp.Or(string(instance.CurrentStep), "-"), cmp.Or(instance.Address, "-"), expires,
			})
		}
		page.Table("", rows)
		for _, instance := range list.Instances {
			if instance.Stalled {
				page.Line("")
				page.Paragraph("", instance.Name+": "+instance.Message)
			}
		}
		return page.Print(w)
	})
}
