package kube

import (
	"context"
	"errors"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
)

// ErrMissing marks a Secret, ConfigMap or key that a spec names and that is not there.
var ErrMissing = errors.New("does not exist")

// Get reads from the cache. That holds only the metadata of Secrets and ConfigMaps, so the content of one
// is fetched when it is first asked for, and again after it has changed.
func (c *Client) Get(ctx context.Context, key client.ObjectKey, object client.Object, options ...client.GetOption) error {
	switch into := object.(type) {
	case *corev1.Secret:
		return content(ctx, c, c.secrets, SecretMetadata(), key, into)
	case *corev1.ConfigMap:
		return content(ctx, c, c.configMaps, ConfigMapMetadata(), key, into)
	}
	return c.Client.Get(ctx, key, object, options...)
}

func content[T any, P interface {
	*T
	client.Object
	DeepCopy() P
	DeepCopyInto(out P)
}](ctx context.Context, c *Client, known map[types.NamespacedName]P, watched *metav1.PartialObjectMetadata, key client.ObjectKey, into P) error {
	if err := c.Client.Get(ctx, key, watched, client.UnsafeDisableDeepCopy); err != nil {
		return err
	}
	c.mu.Lock()
	last, ok := known[key]
	c.mu.Unlock()
	if ok && last.GetResourceVersion() == watched.ResourceVersion {
		last.DeepCopyInto(into)
		return nil
	}
	if err := c.Live.Get(ctx, key, into); err != nil {
		return err
	}
	into.SetManagedFields(nil)
	c.mu.Lock()
	defer c.mu.Unlock()
	known[key] = into.DeepCopy()
	if secret, ok := any(known[key]).(*corev1.Secret); ok {
		c.shareLock(secret)
	}
	return nil
}

// Remember spares the next Get of a Secret that the operator has just written.
func (c *Client) Remember(secret *corev1.Secret) {
	kept := secret.DeepCopy()
	kept.ManagedFields = nil
	c.mu.Lock()
	defer c.mu.Unlock()
	c.shareLock(kept)
	c.secrets[client.ObjectKeyFromObject(secret)] = kept
}

// SecretValue reads one key of a Secret.
func (c *Client) SecretValue(ctx context.Context, namespace string, ref v1alpha1.KeyRef) ([]byte, error) {
	secret, err := Find[corev1.Secret](ctx, c, namespace, ref.Name)
	if secret == nil {
		return nil, missingObject("Secret", ref, err)
	}
	if value, ok := secret.Data[ref.Key]; ok {
		return value, nil
	}
	return nil, missingKey("Secret", ref)
}

// ConfigMapValue reads one key of a ConfigMap.
func (c *Client) ConfigMapValue(ctx context.Context, namespace string, ref v1alpha1.KeyRef) ([]byte, error) {
	configMap, err := Find[corev1.ConfigMap](ctx, c, namespace, ref.Name)
	if configMap == nil {
		return nil, missingObject("ConfigMap", ref, err)
	}
	if value, ok := configMap.Data[ref.Key]; ok {
		return []byte(value), nil
	}
	if value, ok := configMap.BinaryData[ref.Key]; ok {
		return value, nil
	}
	return nil, missingKey("ConfigMap", ref)
}

func missingObject(kind string, ref v1alpha1.KeyRef, readErr error) error {
	if readErr != nil {
		return readErr
	}
	return fmt.Errorf("%s %q %w in this namespace: create it with the key %q, or correct the name", kind, ref.Name, ErrMissing, ref.Key)
}

func missingKey(kind string, ref v1alpha1.KeyRef) error {
	return fmt.Errorf("the key %q %w in %s %q: add it, or correct the key", ref.Key, ErrMissing, kind, ref.Name)
}
