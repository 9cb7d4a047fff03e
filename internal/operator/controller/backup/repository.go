package backup

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"strings"
	"sync"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/status"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/workload"
	"mc.k8s.lex.la/minecraft-operator/internal/operator/kube"
)

// labelOpens is the workload.Repository.Key of the repository that a pod may create.
const labelOpens = "mc.k8s.lex.la/opens"

var errNotOurTurn = errors.New("another pod is opening the repository")

// openers lets one pod at a time open a repository. Two that create one at once leave it damaged for good.
type openers struct {
	mu sync.Mutex
	// recent holds the pods that the cache may not show yet.
	recent map[string]client.ObjectKey
}

func (o *openers) create(ctx context.Context, c *kube.Client, key string, pod *corev1.Pod) error {
	o.mu.Lock()
	defer o.mu.Unlock()
	var cached corev1.PodList
	if err := c.List(ctx, &cached, client.MatchingLabels{labelOpens: key}, client.UnsafeDisableDeepCopy); err != nil {
		return fmt.Errorf("listing pods: %w", err)
	}
	if len(cached.Items) > 0 {
		return errNotOurTurn
	}
	if last, known := o.recent[key]; known {
		live, err := kube.Find[corev1.Pod](ctx, c.Live, last.Namespace, last.Name)
		if err != nil {
			return err
		} else if live != nil && live.Labels[labelOpens] == key {
			return errNotOurTurn
		}
	}
	if o.recent == nil {
		o.recent = map[string]client.ObjectKey{}
	}
	o.recent[key], pod.Labels[labelOpens] = client.ObjectKeyFromObject(pod), key
	return c.Create(ctx, pod)
}

// forget drops a pod that the cache has shown.
func (o *openers) forget(pod *corev1.Pod) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if key := pod.Labels[labelOpens]; o.recent[key] == client.ObjectKeyFromObject(pod) && pod.DeletionTimestamp == nil {
		delete(o.recent, key)
	}
}

// readyRepository checks what a pod needs to reach a repository. It may make the claim and the password of a default one.
func (p *pass) readyRepository(ctx context.Context, repository workload.Repository, create bool) error {
	if repository.Claim != "" {
		claim, err := kube.Find[corev1.PersistentVolumeClaim](ctx, p.Kube.Live, p.key.Namespace, repository.Claim)
		switch {
		case err != nil:
			return err
		case claim == nil && !create:
			return failed(agentapi.RepositoryMissing, "There is no claim %s with backups in this namespace: correct the server's name, or set backup.repository.", repository.Claim)
		case claim == nil:
			if err := refusal(p.Kube.Create(ctx, workload.RepositoryClaim(p.server, repository, p.claim))); err != nil {
				return err
			}
		}
	}
	secret, err := kube.Find[corev1.Secret](ctx, p.Kube.Live, p.key.Namespace, repository.Secret)
	if err != nil {
		return err
	}
	if secret == nil && repository.Claim != "" && create {
		return refusal(p.Kube.Create(ctx, workload.RepositorySecret(p.server, repository, rand.Text())))
	}
	return p.checkSecret(ctx, repository, secret)
}

func (p *pass) checkSecret(ctx context.Context, repository workload.Repository, secret *corev1.Secret) error {
	generated := secret != nil && repository.Claim != "" && secret.Labels[v1alpha1.LabelManagedBy] == v1alpha1.ManagedBy && isOurs(secret)
	if !generated {
		if err := p.Kube.CheckSecret(ctx, p.key.Namespace, repository.Secret); errors.Is(err, kube.ErrNotUsable) {
			return failed(status.ReasonSecretNotUsable, "spec.backup.repository: %v.", err)
		} else if err != nil {
			return err
		}
	}
	var missing []string
	for _, key := range repository.NeededKeys() {
		if secret == nil || strings.TrimRight(string(secret.Data[key]), "\r\n") == "" {
			missing = append(missing, key)
		}
	}
	switch {
	case secret == nil:
		return failed(status.ReasonMissingObject, "The repository's Secret %q does not exist in this namespace: create it with %s.", repository.Secret, status.List(missing))
	case len(missing) > 0:
		return failed(status.ReasonMissingObject, "The repository's Secret %q lacks %s: add that.", repository.Secret, status.List(missing))
	}
	return nil
}
