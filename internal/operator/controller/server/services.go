package server

import (
	"context"
	"maps"
	"net"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"mc.k8s.lex.la/minecraft-operator/internal/desired/revision"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/status"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/workload"
	"mc.k8s.lex.la/minecraft-operator/internal/operator/kube"
)

// These list the keys that the operator set on a Service, so that it can remove them and leave everybody else's.
const (
	annotationOwnLabels      = "mc.k8s.lex.la/own-labels"
	annotationOwnAnnotations = "mc.k8s.lex.la/own-annotations"
)

func (p *pass) keepServices(ctx context.Context) error {
	game := workload.GameService(p.server, revision.LiveOf(&p.server.Spec).Service, p.current.Ports)
	if p.sleeperAnswers {
		game.Spec.Selector = workload.Selector(p.key.Name, workload.ComponentSleeper)
	}
	game, err := p.keepService(ctx, game)
	if err != nil {
		return err
	}
	p.status.Address = address(game, p.pod.HostIP)

	internal := workload.InternalService(p.server, p.current.Ports)
	if len(internal.Spec.Ports) > 0 {
		_, err = p.keepService(ctx, internal)
		return err
	}
	unwanted, err := kube.Find[corev1.Service](ctx, p.Kube, p.key.Namespace, internal.Name)
	if unwanted == nil || !metav1.IsControlledBy(unwanted, p.server) {
		return err
	}
	if err := p.Kube.Confirm(ctx, p.server); err != nil {
		return err
	}
	return kube.DeleteExactly(ctx, p.Kube, unwanted)
}

func (p *pass) keepService(ctx context.Context, want *corev1.Service) (*corev1.Service, error) {
	service, err := keep(ctx, p, child[*corev1.Service]{
		blank:    &corev1.Service{ObjectMeta: workload.Meta(p.server, want.Name, workload.ComponentServer)},
		upToDate: func(service *corev1.Service) bool { return !applyService(service.DeepCopy(), want) },
		update:   func(service *corev1.Service) error { applyService(service, want); return nil },
	})
	return service, refusal(status.ReasonObjectRefused, err)
}

// applyService sets the operator's fields, keeps what the cluster has assigned, and reports whether anything changed.
func applyService(service, want *corev1.Service) bool {
	before := service.DeepCopy()
	service.Labels = overlay(service.Labels, want.Labels, service.Annotations[annotationOwnLabels])
	service.Annotations = overlay(service.Annotations, want.Annotations, service.Annotations[annotationOwnAnnotations])
	service.Annotations[annotationOwnLabels] = strings.Join(slices.Sorted(maps.Keys(want.Labels)), ",")
	service.Annotations[annotationOwnAnnotations] = strings.Join(slices.Sorted(maps.Keys(want.Annotations)), ",")

	spec := &service.Spec
	spec.Type, spec.Selector, spec.ExternalTrafficPolicy = want.Spec.Type, want.Spec.Selector, want.Spec.ExternalTrafficPolicy
	spec.Ports = slices.Clone(want.Spec.Ports)
	for i := range spec.Ports {
		port := &spec.Ports[i]
		old := slices.IndexFunc(before.Spec.Ports, func(old corev1.ServicePort) bool { return old.Name == port.Name })
		if old >= 0 && port.NodePort == 0 && spec.Type != corev1.ServiceTypeClusterIP {
			port.NodePort = before.Spec.Ports[old].NodePort
		}
	}
	return !maps.Equal(before.Labels, service.Labels) || !maps.Equal(before.Annotations, service.Annotations) ||
		before.Spec.Type != spec.Type || before.Spec.ExternalTrafficPolicy != spec.ExternalTrafficPolicy ||
		!maps.Equal(before.Spec.Selector, spec.Selector) || !slices.Equal(before.Spec.Ports, spec.Ports)
}

// overlay replaces the keys that were ours with those that now are.
func overlay(present, ours map[string]string, formerKeys string) map[string]string {
	merged := map[string]string{}
	maps.Copy(merged, present)
	for key := range strings.SplitSeq(formerKeys, ",") {
		delete(merged, key)
	}
	maps.Copy(merged, ours)
	return merged
}

// address is the most public address that a Service has so far.
func address(service *corev1.Service, nodeIP string) string {
	game := service.Spec.Ports[0]
	host, port := service.Name+"."+service.Namespace+".svc", game.Port
	if ingress := service.Status.LoadBalancer.Ingress; len(ingress) > 0 {
		if host = ingress[0].Hostname; host == "" {
			host = ingress[0].IP
		}
	} else if game.NodePort != 0 && nodeIP != "" {
		host, port = nodeIP, game.NodePort
	}
	return net.JoinHostPort(host, strconv.Itoa(int(port)))
}
