package kube

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	toolscache "k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/core/settings"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/hosting"
)

// ErrNotUsable marks a Secret that a spec may not name. One that does not exist gets the same error.
var ErrNotUsable = errors.New("may not be named in this namespace")

// SecretRule says where a spec may name only labelled Secrets. It is set before the manager starts.
type SecretRule struct {
	Scope settings.SecretLabelScope
	// seesInstances is false for an installation with no right to read ServerInstances, which hosts nothing.
	seesInstances bool
	listeners     []func(namespace string)
}

// OnChange registers a function that hears of each namespace whose exempt Secrets have changed.
func (r *SecretRule) OnChange(listener func(namespace string)) {
	r.listeners = append(r.listeners, listener)
}

// WatchInstances has the rule take in the hosted namespaces.
func (r *SecretRule) WatchInstances(ctx context.Context, informers cache.Informers) error {
	r.seesInstances = true
	informer, err := informers.GetInformer(ctx, &v1alpha1.ServerInstance{})
	if err == nil {
		_, err = informer.AddEventHandler(toolscache.ResourceEventHandlerFuncs{UpdateFunc: func(old, current any) {
			before, after := old.(*v1alpha1.ServerInstance), current.(*v1alpha1.ServerInstance)
			if after.Status.Namespace == "" || reflect.DeepEqual(before.Status.Secrets, after.Status.Secrets) {
				return
			}
			for _, listener := range r.listeners {
				listener(after.Status.Namespace)
			}
		}})
	}
	if err != nil {
		return fmt.Errorf("watching the Secrets of instances: %w", err)
	}
	return nil
}

// CheckSecret returns ErrNotUsable unless the specs of a namespace may name a Secret.
func (c *Client) CheckSecret(ctx context.Context, namespace, name string) error {
	if needed, err := c.needsLabel(ctx, namespace, name); !needed {
		return err
	}
	// A podTemplate may hold any text, which must not get into a command that an administrator will paste.
	if len(validation.IsDNS1123Subdomain(name)) > 0 {
		return fmt.Errorf("the Secret %.64q %w, since no Secret can have that name: correct it", name, ErrNotUsable)
	}
	secret, err := Find[corev1.Secret](ctx, c, namespace, name, client.UnsafeDisableDeepCopy)
	if err != nil || secret != nil && secret.Labels[v1alpha1.LabelUsable] == "true" {
		return err
	}
	return fmt.Errorf("the Secret %q %w unless it exists and is labelled: have someone who manages Secrets run "+
		"`kubectl label secret %[1]s %[3]s=true --overwrite -n %[4]s`", name, ErrNotUsable, v1alpha1.LabelUsable, namespace)
}

// NamedSecretValue reads one key of a Secret that a spec names, if it may.
func (c *Client) NamedSecretValue(ctx context.Context, namespace string, ref v1alpha1.KeyRef) ([]byte, error) {
	if err := c.CheckSecret(ctx, namespace, ref.Name); err != nil {
		return nil, err
	}
	return c.SecretValue(ctx, namespace, ref)
}

func (c *Client) needsLabel(ctx context.Context, namespace, name string) (bool, error) {
	scope := c.SecretRule.Scope
	if scope == settings.SecretLabelNever {
		return false, nil
	}
	exempt, err := c.instanceSecrets(ctx, namespace)
	switch {
	case err != nil:
		return false, err
	case exempt == nil:
		return scope == settings.SecretLabelAlways, nil
	case slices.Contains(exempt.FromTemplate, name):
		return false, nil
	}
	return scope == settings.SecretLabelAlways || !slices.Contains(exempt.Inherited, name), nil
}

// instanceSecrets is nil for a namespace that is not hosted. It goes by the instance's status, which is out of the
// reach of any role within the namespace.
func (c *Client) instanceSecrets(ctx context.Context, namespace string) (*v1alpha1.InstanceSecrets, error) {
	name, prefixed := hosting.InstanceName(namespace)
	if !prefixed || !c.SecretRule.seesInstances {
		return nil, nil
	}
	instance, err := Find[v1alpha1.ServerInstance](ctx, c, "", name, client.UnsafeDisableDeepCopy)
	if instance == nil {
		return nil, err
	}
	return instance.Status.Secrets, nil
}
