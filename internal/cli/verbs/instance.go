package verbs

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/cli/cluster"
	"mc.k8s.lex.la/minecraft-operator/internal/cli/output"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/hosting"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/validation"
)

func newInstance(env Env) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "instance",
		Aliases: []string{"instances"},
		Short:   "Hand out servers from a template",
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(newInstanceCreate(env), newInstanceList(env), newInstanceStep(env), newInstanceReset(env), newInstanceDelete(env))
	return cmd
}

func newInstanceCreate(env Env) *cobra.Command {
	var spec v1alpha1.ServerInstanceSpec
	var owners []string
	b := &batch{env: env}
	cmd := b.command(&cobra.Command{
		Use:     "create NAME... --template TEMPLATE",
		Short:   "Create instances, and wait until they run",
		Example: "  kubectl mc instance create desk-1 --template classroom --owner student-1 --owner group:teachers --ttl 8h",
		Args:    arguments(1, math.MaxInt),
	}, func(ctx context.Context, names []string) error {
		for _, owner := range owners {
			spec.Owners = append(spec.Owners, parseOwner(owner))
		}
		for _, name := range names {
			instance := &v1alpha1.ServerInstance{Spec: *spec.DeepCopy()}
			instance.Name = name
			b.instances = append(b.instances, instance)
			if problems := hosting.CheckInstance(instance); len(problems) > 0 {
				return validation.Brief(problems).ToAggregate()
			}
		}
		return b.each("created", func(instance *v1alpha1.ServerInstance) error { return hosting.Create(ctx, b.kube, instance) })
	})
	cmd.ValidArgsFunction = cobra.NoFileCompletions
	cmd.Flags().StringVar(&spec.TemplateRef.Name, "template", "", "The ServerTemplate to use")
	cmd.Flags().StringArrayVar(&owners, "owner", nil, "Who may watch it: USER, group:NAME or serviceaccount:NAMESPACE:NAME. Repeat it for more")
	cmd.Flags().StringVar((*string)(&spec.TTL), "ttl", "", "Delete it, world and all, this long after its creation, such as 8h or 2w")
	cmd.Flags().StringVar((*string)(&spec.Step), "step", "", "The step to start at, if not the first")
	cobra.CheckErr(cmd.MarkFlagRequired("template"))
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("template", completeKind(env, "ServerTemplate")))
	return cmd
}

// parseOwner takes what has no known prefix as a user's name, since those often hold colons.
func parseOwner(text string) v1alpha1.InstanceOwner {
	prefix, rest, found := strings.Cut(text, ":")
	switch prefix = strings.ToLower(prefix); {
	case found && prefix == "group":
		return v1alpha1.InstanceOwner{Kind: rbacv1.GroupKind, Name: rest}
	case found && prefix == "serviceaccount":
		namespace, name, _ := strings.Cut(rest, ":")
		return v1alpha1.InstanceOwner{Kind: rbacv1.ServiceAccountKind, Namespace: namespace, Name: name}
	case found && prefix == "user":
		text = rest
	}
	return v1alpha1.InstanceOwner{Kind: rbacv1.UserKind, Name: text}
}

func newInstanceList(env Env) *cobra.Command {
	var format output.Format
	var template string
	cmd := &cobra.Command{
		Use:               "list",
		Short:             "List instances with their step, address and expiry",
		Args:              arguments(0, 0),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			kube, err := env.kubeconfig.Connect()
			if err != nil {
				return err
			}
			var list v1alpha1.ServerInstanceList
			if err := kube.List(cmd.Context(), &list); err != nil {
				return cluster.Explain(err)
			}
			list.Items = slices.DeleteFunc(list.Items, func(instance v1alpha1.ServerInstance) bool {
				return template != "" && instance.Spec.TemplateRef.Name != template
			})
			return printInstances(env, format, hosting.SummarizeList(&list))
		},
	}
	format.AddFlag(cmd)
	cmd.Flags().StringVar(&template, "template", "", "Only the instances of this ServerTemplate")
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("template", completeKind(env, "ServerTemplate")))
	return cmd
}

func newInstanceStep(env Env) *cobra.Command {
	b := &batch{env: env}
	return b.command(&cobra.Command{
		Use:   "step NAME... STEP",
		Short: "Replace the worlds of instances with that of a step",
		Long:  "Replace the worlds of instances with that of a step. What players have built is lost. An instance that is at the step already stays as it is.",
		Args:  arguments(2, math.MaxInt),
	}, func(ctx context.Context, args []string) error {
		var patch struct {
			Spec struct {
				Step v1alpha1.StepName `json:"step"`
			} `json:"spec"`
		}
		patch.Spec.Step = v1alpha1.StepName(args[len(args)-1])
		err := b.load(ctx, args[:len(args)-1], func(instance *v1alpha1.ServerInstance) error {
			instance.Spec.Step = patch.Spec.Step
			return checkReplaceable(ctx, b.kube, instance)
		})
		if err != nil {
			return err
		}
		return b.each("moves to "+string(patch.Spec.Step), func(instance *v1alpha1.ServerInstance) error { return b.kube.MergePatch(ctx, instance, patch) })
	})
}

func newInstanceReset(env Env) *cobra.Command {
	b := &batch{env: env}
	return b.command(&cobra.Command{
		Use:   "reset NAME...",
		Short: "Put the worlds of instances back to the start of their step",
		Long:  "Put the worlds of instances back to the start of their step, or generate new ones if the template has no steps. What players have built is lost.",
		Args:  arguments(1, math.MaxInt),
	}, func(ctx context.Context, names []string) error {
		if err := b.load(ctx, names, func(instance *v1alpha1.ServerInstance) error { return checkReplaceable(ctx, b.kube, instance) }); err != nil {
			return err
		}
		return b.each("is being reset", func(instance *v1alpha1.ServerInstance) error {
			return b.kube.Request(ctx, instance, v1alpha1.AnnotationReset)
		})
	})
}

// checkReplaceable refuses a request that would wait, and then destroy a world when nobody expects it any more.
func checkReplaceable(ctx context.Context, kube *cluster.Client, instance *v1alpha1.ServerInstance) error {
	if instance.Spec.Paused {
		return fmt.Errorf("instance %s is paused, so the operator would not act: set spec.paused to false first", instance.Name)
	}
	return hosting.CheckReferences(ctx, kube, instance)
}

func newInstanceDelete(env Env) *cobra.Command {
	b := &batch{env: env, deleting: true}
	return b.command(&cobra.Command{
		Use:   "delete NAME...",
		Short: "Delete instances, with their namespaces and worlds",
		Args:  arguments(1, math.MaxInt),
	}, func(ctx context.Context, names []string) error {
		if err := b.load(ctx, names, func(*v1alpha1.ServerInstance) error { return nil }); err != nil {
			return err
		}
		return b.each("is being deleted", func(instance *v1alpha1.ServerInstance) error {
			if err := b.kube.Delete(ctx, instance, client.Preconditions{UID: &instance.UID}); !apierrors.IsNotFound(err) {
				return err
			}
			return nil
		})
	})
}

func completeKind(env Env, kind string) cobra.CompletionFunc {
	return func(cmd *cobra.Command, _ []string, prefix string) ([]cobra.Completion, cobra.ShellCompDirective) {
		return env.kubeconfig.CompleteNames(cmd.Context(), v1alpha1.GroupVersion.WithKind(kind), prefix)
	}
}
