package cluster

import (
	"context"
	"time"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
)

// completionTimeout keeps a cluster that is down from freezing a shell.
const completionTimeout = 3 * time.Second

// CompleteServer completes a command's first argument with the names of the namespace's servers.
func (f *Flags) CompleteServer(cmd *cobra.Command, args []string, prefix string) ([]cobra.Completion, cobra.ShellCompDirective) {
	if len(args) > 0 {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	return f.CompleteNames(cmd.Context(), v1alpha1.GroupVersion.WithKind("PaperMCServer"), prefix)
}

// CompleteNames completes the names of a kind's objects. A shell has no place for errors, so they complete nothing.
func (f *Flags) CompleteNames(ctx context.Context, kind schema.GroupVersionKind, prefix string) ([]cobra.Completion, cobra.ShellCompDirective) {
	*f.config.Timeout = completionTimeout.String()
	var list metav1.PartialObjectMetadataList
	list.SetGroupVersionKind(kind)
	var names []string
	if cluster, err := f.Connect(); err == nil && cluster.List(ctx, &list, client.InNamespace(cluster.Namespace)) == nil {
		for i := range list.Items {
			names = append(names, list.Items[i].Name)
		}
	}
	return startingWith(prefix, names)
}

func (f *Flags) completeNamespaces(cmd *cobra.Command, _ []string, prefix string) ([]cobra.Completion, cobra.ShellCompDirective) {
	return f.CompleteNames(cmd.Context(), corev1.SchemeGroupVersion.WithKind("Namespace"), prefix)
}

func (f *Flags) completeContexts(_ *cobra.Command, _ []string, prefix string) ([]cobra.Completion, cobra.ShellCompDirective) {
	names, _ := f.Contexts()
	return startingWith(prefix, names)
}
