package server

import (
	"context"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"mc.k8s.lex.la/minecraft-operator/internal/controller/state"
	"mc.k8s.lex.la/minecraft-operator/internal/controller/store"
	"mc.k8s.lex.la/minecraft-operator/internal/workload"
)

// tidy deletes the revisions that nothing names any more, and takes back those that a restore left without an owner.
func (p *pass) tidy(ctx context.Context) error {
	if err := p.endInspection(ctx); err != nil {
		return err
	}
	secrets, err := p.Store.RevisionSecrets(ctx, p.server)
	if err != nil || state.Committed(p.status) {
		return err
	}
	named := []string{p.status.Revisions.Current, p.status.Revisions.Next, p.read.Revisions.Current, p.read.Revisions.Next, p.pod.Revision}
	if p.set != nil {
		named = append(named, p.set.Spec.Template.Annotations[workload.AnnotationRevision])
	}
	for i := range secrets {
		secret := &secrets[i]
		secret.TypeMeta = store.SecretMetadata().TypeMeta
		switch owner := metav1.GetControllerOf(secret); {
		case owner == nil:
			patch := client.MergeFromWithOptions(secret.DeepCopy(), client.MergeFromWithOptimisticLock{})
			secret.OwnerReferences = append(secret.OwnerReferences, workload.Owner(p.server))
			err = p.Store.Patch(ctx, secret, patch)
		case owner.UID == p.server.UID && !slices.Contains(named, secret.Name):
			if err = p.Store.Confirm(ctx, p.server); err == nil {
				err = store.DeleteExactly(ctx, p.Store, secret)
			}
		}
		if client.IgnoreNotFound(err) != nil {
			return err
		}
	}
	return nil
}
