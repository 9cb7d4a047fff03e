package instance

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"
	names "k8s.io/apimachinery/pkg/util/validation"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/hosting"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/workload"
)

// maxInherited keeps the status small, whatever a namespace names.
const maxInherited = 256

// recordSecrets writes down the Secrets that need no label, and with that puts the namespace under the rule.
// Those that the template has dropped stay until keepServer has passed that on.
func (p *pass) recordSecrets(ctx context.Context) error {
	if p.status.Namespace == "" {
		p.status.Secrets = nil
		return nil
	}
	var fromTemplate []string
	if p.template != nil {
		fromTemplate = hosting.Secrets(&p.template.Spec)
	}
	if p.status.Secrets == nil {
		p.status.Secrets = &v1alpha1.InstanceSecrets{}
		// Only a release that asked for no label stored a namespace without this record.
		if p.read.Namespace != "" {
			inUse, err := p.secretsInUse(ctx)
			if err != nil {
				return err
			}
			inherited := sets.List(inUse.Delete(fromTemplate...))
			p.status.Secrets.Inherited = inherited[:min(len(inherited), maxInherited)]
		}
	}
	p.status.Secrets.FromTemplate = sets.List(sets.New(fromTemplate...).Insert(p.status.Secrets.FromTemplate...))
	return nil
}

func (p *pass) secretsInUse(ctx context.Context) (sets.Set[string], error) {
	var servers v1alpha1.PaperMCServerList
	var plugins v1alpha1.PluginList
	options := []client.ListOption{client.InNamespace(p.namespace), client.UnsafeDisableDeepCopy}
	if err := errors.Join(p.Kube.List(ctx, &servers, options...), p.Kube.List(ctx, &plugins, options...)); err != nil {
		return nil, fmt.Errorf("listing the namespace: %w", err)
	}
	inUse := sets.New[string]()
	for i := range servers.Items {
		// Nothing has checked the names in a podTemplate.
		inUse.Insert(slices.DeleteFunc(workload.NamedSecrets(&servers.Items[i].Spec), func(name string) bool {
			return len(name) > names.DNS1123SubdomainMaxLength
		})...)
	}
	for i := range plugins.Items {
		if ref := plugins.Items[i].Spec.Source.CredentialsSecret; ref != nil {
			inUse.Insert(ref.Name)
		}
	}
	return inUse, nil
}

func recorded(record *v1alpha1.InstanceSecrets, fromTemplate []string) bool {
	return len(fromTemplate) == 0 || record != nil && sets.New(record.FromTemplate...).HasAll(fromTemplate...)
}
