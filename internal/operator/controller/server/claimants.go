package server

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/status"
	"mc.k8s.lex.la/minecraft-operator/internal/operator/kube"
)

// checkClaimants lets one of the servers that name a claim have it. A look at its pods is not enough: a
// server has none while it restarts or sleeps, and two new ones would both find it free.
func (p *pass) checkClaimants(ctx context.Context) error {
	servers, err := p.Kube.ServersUsing(ctx, "PersistentVolumeClaim", p.claim)
	if err != nil {
		return err
	}
	for i := range servers {
		other := &servers[i]
		if other.Name == p.key.Name {
			continue
		}
		// The cache may lack a StatefulSet that the other's reconcile has only just made.
		set, err := kube.Find[appsv1.StatefulSet](ctx, p.Kube.Live, other.Namespace, other.Name)
		if err != nil {
			return err
		}
		runs := set != nil && *set.Spec.Replicas > 0 || other.Status.Stopped == v1alpha1.StoppedIdle
		// Of two that want to start, the older goes first. One that has been asleep has kept its place.
		wants := !other.Spec.Suspend && kube.ByAge(other, p.server) < 0 && p.sleeperIP == ""
		if runs || wants {
			return blockedBy(status.ReasonClaimInUse, "Server %s uses the claim %s too. This one starts once that is suspended or deleted.", other.Name, p.claim.Name).retry(retrySoon)
		}
	}
	return nil
}
