package instance

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/hosting"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/status"
	"mc.k8s.lex.la/minecraft-operator/internal/operator/kube"
)

// finalizer holds an instance until its namespace is gone.
const finalizer = "mc.k8s.lex.la/namespace"

func (p *pass) keepNamespace(ctx context.Context, namespace *corev1.Namespace) (status.Verdict, error) {
	want := hosting.Namespace(p.instance)
	switch {
	case namespace == nil:
		if verdict, err := p.createNamespace(ctx, want); err != nil || !verdict.IsTrue() {
			return verdict, err
		}
	case !hosting.Owns(p.instance, namespace):
		p.pollAfter = retryLater
		p.status.Namespace, p.status.Address, p.status.Usage = "", "", v1alpha1.QuotaUsage{}
		return falsef(reasonNamespaceTaken, "The namespace %s exists and was not made for this instance, so the operator will never touch it: delete this instance and choose another name.", p.namespace), nil
	case namespace.DeletionTimestamp != nil:
		return falsef("NamespaceDeleted", "The namespace %s is being deleted, and the world with it. The instance begins again once it is gone.", p.namespace), nil
	default:
		if repaired := namespace.DeepCopy(); addLabels(repaired, want) {
			// The lock keeps a stale copy from marking a namespace that is no longer ours.
			if err := p.Kube.Patch(ctx, repaired, client.MergeFromWithOptions(namespace, client.MergeFromWithOptimisticLock{})); err != nil {
				return status.Verdict{}, err
			}
		}
	}
	p.status.Namespace = p.namespace
	return status.True("Active", ""), nil
}

func (p *pass) createNamespace(ctx context.Context, namespace *corev1.Namespace) (status.Verdict, error) {
	if p.status.Claim != "" || p.status.Replacement != nil {
		// The loss is recorded first, or the status would name a claim that the new namespace never had.
		p.status.Claim, p.status.Replacement = "", nil
		p.status.Namespace, p.status.Address, p.status.Usage = "", "", v1alpha1.QuotaUsage{}
		return waitingFor("a new namespace"), nil
	}
	if p.template == nil {
		return waitingFor("the template"), nil
	}
	if err := p.confirmInstance(ctx); err != nil {
		return status.Verdict{}, err
	}
	err := p.Kube.Create(ctx, namespace)
	if apierrors.IsAlreadyExists(err) {
		err = kube.ErrStale
	}
	return status.True("Created", ""), err
}

func (p *pass) addFinalizer(ctx context.Context) error {
	before := p.instance.DeepCopy()
	if !controllerutil.AddFinalizer(p.instance, finalizer) {
		return nil
	}
	return p.patchFinalizers(ctx, before)
}

func (p *pass) patchFinalizers(ctx context.Context, before *v1alpha1.ServerInstance) error {
	err := p.Kube.Patch(ctx, p.instance, client.MergeFromWithOptions(before, client.MergeFromWithOptimisticLock{}))
	if apierrors.IsNotFound(err) {
		return kube.ErrStale
	}
	return err
}

// finalize deletes the namespace, if it is the instance's own, and waits for it to go. It asks nothing of
// the server, whose pod gets SIGTERM and its grace period like any other.
func (p *pass) finalize(ctx context.Context) error {
	p.warnings.Forget(p.key)
	if !controllerutil.ContainsFinalizer(p.instance, finalizer) {
		return nil
	}
	namespace, err := kube.Find[corev1.Namespace](ctx, p.Kube.Live, "", p.namespace)
	if err != nil {
		return err
	}
	if namespace == nil || !hosting.Owns(p.instance, namespace) {
		before := p.instance.DeepCopy()
		controllerutil.RemoveFinalizer(p.instance, finalizer)
		return p.patchFinalizers(ctx, before)
	}
	if namespace.DeletionTimestamp == nil {
		err := p.Kube.Delete(ctx, namespace, client.Preconditions{UID: &namespace.UID, ResourceVersion: &namespace.ResourceVersion})
		if client.IgnoreNotFound(err) != nil {
			return fmt.Errorf("deleting namespace %s: %w", namespace.Name, err)
		}
	}
	p.pollAfter = retryLater
	message := "Waiting for namespace " + p.namespace + " to be deleted."
	for _, condition := range namespace.Status.Conditions {
		if condition.Status == corev1.ConditionTrue {
			message += " " + agentapi.Text(condition.Message) + "."
		}
	}
	return p.writeStatus(ctx, v1alpha1.PhaseDeleting, status.False(status.ReasonDeleting, message))
}
