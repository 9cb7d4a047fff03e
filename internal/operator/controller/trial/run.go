package trial

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
	"mc.k8s.lex.la/minecraft-operator/internal/core/lock"
	"mc.k8s.lex.la/minecraft-operator/internal/core/schedule"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/status"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/workload"
	"mc.k8s.lex.la/minecraft-operator/internal/operator/kube"
)

// drive returns the result of the trial that a server needs, or nil while there is none. It then says in
// the status how the trial stands.
func (p *pass) drive(ctx context.Context, s *subject, found *assessment) (*v1alpha1.TrialResult, error) {
	name := workload.TrialName(found.key)
	running := func() {
		found.status.Phase, found.status.Message = v1alpha1.TrialRunning, found.status.Message+" See pod "+name+"."
	}
	pod := p.pods[name]
	turn, err := p.slots.hasTurn(ctx, p.namespace)
	_, created := p.slots.unseen[client.ObjectKey{Namespace: p.namespace, Name: name}]
	switch plan := p.Plans.For(s.server); {
	case err != nil:
		return nil, err
	case pod != nil && pod.DeletionTimestamp == nil:
		running()
		return p.examine(s, pod, found.need), nil
	case pod != nil && p.now.After(pod.DeletionTimestamp.Add(status.Grace)):
		found.status.Message += " The earlier pod " + name + " does not end, so its node may be down."
	case created:
		running()
	case !turn:
		found.status.Message += " As many trials are running as MC_MAX_CONCURRENT_TRIALS allows, and this one follows."
		p.queued = true
	case pod == nil && plan != nil:
		if refused, err := p.start(ctx, s.server, found.need, plan.Credentials); refused != "" || err != nil {
			return notRun(refused).result, err
		}
		running()
	}
	p.pollAfter = poll
	return nil, nil
}

func (p *pass) examine(s *subject, pod *corev1.Pod, tried *lock.Lock) *v1alpha1.TrialResult {
	timeout := status.ParseTiming(&s.server.Spec).Startup
	seen := observePod(pod, tried, nil, timeout, p.now)
	if kind := seen.call; kind != "" {
		p.pollAfter = poll
		password := func(ctx context.Context) ([]byte, error) {
			return p.Kube.SecretValue(ctx, pod.Namespace, v1alpha1.KeyRef{Name: pod.Name, Key: workload.PasswordKey})
		}
		answered := p.calls.Poll(client.ObjectKeyFromObject(pod), string(kind)+" "+string(pod.UID), poll, func(ctx context.Context) answer {
			return makeCall(ctx, kind, pod.Status.PodIP, password)
		})
		seen = observePod(pod, tried, answered, timeout, p.now)
	}
	p.wakeAt = schedule.Earliest(p.wakeAt, seen.recheckAt)
	return seen.result
}

// start makes a trial's Secret and pod, or says why the cluster will not have them.
func (p *pass) start(ctx context.Context, server *v1alpha1.PaperMCServer, tried *lock.Lock, credentials map[string]agentapi.Credential) (refused string, err error) {
	// A stale status may lack the result of a pod that has just gone.
	if err := p.Kube.Confirm(ctx, server); err != nil {
		return "", err
	}
	access := p.Environment.Access
	access.Credentials = map[string]agentapi.Credential{}
	for i := range tried.Plugins {
		if credential, ok := credentials[tried.Plugins[i].Resource]; ok {
			access.Credentials[tried.Plugins[i].Resource] = credential
		}
	}
	secret, secretErr := workload.TrialSecret(server, tried, access, rand.Text())
	pod, podErr := workload.TrialPod(server, tried, p.Environment)
	if err := errors.Join(secretErr, podErr); err != nil {
		return err.Error(), nil //nolint:nilerr // It goes into the status.
	}
	// The pod comes from the spec as it is now, which the server's controller may have yet to refuse.
	for _, pull := range pod.Spec.ImagePullSecrets {
		if err := p.Kube.CheckSecret(ctx, server.Namespace, pull.Name); errors.Is(err, kube.ErrNotUsable) {
			return "Its pod is refused: " + err.Error(), nil
		} else if err != nil {
			return "", err
		}
	}
	// A Secret that is there already may belong to a pod that the cache has yet to show, and must not change under it.
	if err = client.IgnoreAlreadyExists(p.Kube.Create(ctx, secret)); err == nil {
		err = client.IgnoreAlreadyExists(p.Kube.Create(ctx, pod))
	}
	switch {
	case kube.IsRefusal(err):
		return "The cluster refuses it: " + agentapi.Text(err.Error()), nil
	case err != nil:
		return "", fmt.Errorf("starting %s: %w", pod.Name, err)
	}
	p.slots.take(pod)
	return "", nil
}

// tidy deletes the pods and Secrets that no server waits for.
func (p *pass) tidy(ctx context.Context) error {
	secrets := &metav1.PartialObjectMetadataList{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "SecretList"}}
	if err := p.Kube.List(ctx, secrets, client.InNamespace(p.namespace), ofTrials); err != nil {
		return fmt.Errorf("listing the Secrets of trials: %w", err)
	}
	var objects []client.Object
	for _, pod := range p.pods {
		objects = append(objects, pod)
	}
	for i := range secrets.Items {
		secrets.Items[i].TypeMeta = kube.SecretMetadata().TypeMeta
		objects = append(objects, &secrets.Items[i])
	}
	for _, object := range objects {
		if slices.Contains(p.needed, object.GetName()) {
			continue
		}
		p.calls.Forget(client.ObjectKeyFromObject(object))
		if object.GetDeletionTimestamp() != nil {
			continue
		}
		if err := kube.DeleteExactly(ctx, p.Kube, object); err != nil {
			return err
		}
	}
	return nil
}
