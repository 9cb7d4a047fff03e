package update

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/status"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/workload"
	"mc.k8s.lex.la/minecraft-operator/internal/operator/kube"
)

func (r *reconciler) observe(ctx context.Context, server *v1alpha1.PaperMCServer) (observation, *corev1.Pod, error) {
	st := &server.Status
	seen := observation{
		now: r.Clock.Now(), server: server, timing: status.ParseTiming(&server.Spec), slotFree: true,
		planned: st.ObservedGeneration == server.Generation && r.Plans.For(server) != nil,
	}
	if st.Soak != nil {
		seen.timing.Idle = 0 // A canary that slept would prove nothing to its followers.
	}
	var currentErr, nextErr error
	seen.current, currentErr = r.Kube.Summary(ctx, server, st.Revisions.Current)
	seen.next, nextErr = r.Kube.Summary(ctx, server, st.Revisions.Next)
	if err := errors.Join(currentErr, nextErr); err != nil {
		return seen, nil, err
	}

	// The step that deletes a pod trusts no cache.
	var reader client.Reader = r.Kube
	if status.InStep(st, v1alpha1.StepStopping) {
		reader = r.Kube.Live
		set, err := kube.Find[appsv1.StatefulSet](ctx, reader, server.Namespace, server.Name)
		if err != nil {
			return seen, nil, err
		}
		seen.switched = set != nil && set.Status.ObservedGeneration >= set.Generation &&
			set.Spec.Template.Annotations[workload.AnnotationRevision] == st.Revisions.Current
	}
	pod, err := kube.Pod(ctx, reader, server)
	if err != nil {
		return seen, nil, err
	}
	if sleeper, err := kube.Sleeper(ctx, r.Kube, server); err != nil {
		return seen, nil, err
	} else if sleeper != nil && sleeper.DeletionTimestamp == nil {
		seen.sleeperIP = sleeper.Status.PodIP
	}
	seen.pod = status.ObservePod(pod, server, seen.timing.Startup, seen.now)
	if seen.running, err = r.Kube.Summary(ctx, server, seen.pod.Revision); err != nil && !errors.Is(err, kube.ErrRevisionLost) {
		return seen, nil, err
	}

	var pluginsErr, slotErr error
	if status.Updating(st) || status.Broken(st) {
		seen.pluginGenerations, pluginsErr = r.pluginGenerations(ctx, server.Namespace)
	}
	if !status.Committed(st) && (st.Update != nil || seen.next != nil) {
		seen.slotFree, slotErr = r.slots.free(ctx, client.ObjectKeyFromObject(server))
	}
	return seen, pod, errors.Join(pluginsErr, slotErr)
}

func (r *reconciler) pluginGenerations(ctx context.Context, namespace string) (map[string]int64, error) {
	var plugins v1alpha1.PluginList
	if err := r.Kube.List(ctx, &plugins, client.InNamespace(namespace), client.UnsafeDisableDeepCopy); err != nil {
		return nil, fmt.Errorf("listing Plugins: %w", err)
	}
	generations := map[string]int64{}
	for i := range plugins.Items {
		generations[plugins.Items[i].Name] = plugins.Items[i].Generation
	}
	return generations, nil
}

func (r *reconciler) interview(seen observation) interview {
	return interview{
		podIP: seen.pod.IP, sleeperIP: seen.sleeperIP, saveTimeout: seen.timing.Shutdown,
		login: r.Kube.Login(seen.server, cmp.Or(seen.running, seen.current).Name, seen.pod.IP),
	}
}
