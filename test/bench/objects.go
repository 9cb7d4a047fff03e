package main

import (
	"context"
	"crypto/rand"
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
)

const (
	fleetNamespace = "fleet"
	plainNamespace = "plain"
	secretBytes    = 1_000_000
)

const serverManifest = `
apiVersion: mc.k8s.lex.la/v1alpha1
kind: PaperMCServer
metadata: {name: server-%04[1]d, namespace: fleet, labels: {game: survival}}
spec:
  paperVersion: latest
  eula: true
  updateSchedule: {checkCron: "0 %[2]d * * *", maintenanceWindow: {cron: "30 %[2]d * * *"}}
  storage: {size: 10Gi}
  properties: {motd: Server %[1]d}
`

const pluginManifest = `
apiVersion: mc.k8s.lex.la/v1alpha1
kind: Plugin
metadata: {name: %[1]s, namespace: fleet}
spec:
  source: {type: %[2]s, project: %[1]s}
  instanceSelector: {matchLabels: {game: survival}}
`

// fleetObjects returns the Plugins, and servers whose checks and windows fall in one hour of the day.
func fleetObjects(servers, hour int) ([]client.Object, error) {
	var manifests []string
	for plugin := range pluginCount {
		manifests = append(manifests, fmt.Sprintf(pluginManifest, pluginName(plugin), pluginSource(plugin)))
	}
	for server := range servers {
		manifests = append(manifests, fmt.Sprintf(serverManifest, server, hour))
	}
	objects := make([]client.Object, len(manifests))
	for i, manifest := range manifests {
		objects[i] = &unstructured.Unstructured{}
		if err := yaml.Unmarshal([]byte(manifest), objects[i]); err != nil {
			return nil, err
		}
	}
	return objects, nil
}

// unrelatedSecrets are in the servers' own namespace, where the manager cannot avoid watching them.
func unrelatedSecrets(count int) []client.Object {
	content := make([]byte, secretBytes)
	_, _ = rand.Read(content)
	secrets := make([]client.Object, count)
	for i := range secrets {
		secrets[i] = &corev1.Secret{
			ObjectMeta: metav1.ObjectMeta{Name: fmt.Sprint("unrelated-", i), Namespace: fleetNamespace},
			Data:       map[string][]byte{"content": content},
		}
	}
	return secrets
}

// children reads all that the manager has made for the servers, and fails if any is lacking.
func (c *cluster) children(ctx context.Context, servers int) ([]client.Object, error) {
	madeByOperator := client.MatchingLabels{v1alpha1.LabelManagedBy: v1alpha1.ManagedBy}
	var children []client.Object
	for _, kind := range []struct {
		list      client.ObjectList
		perServer int
	}{
		{&corev1.SecretList{}, 2}, {&corev1.PersistentVolumeClaimList{}, 1}, {&corev1.ServiceList{}, 1}, {&appsv1.StatefulSetList{}, 1},
	} {
		if err := c.List(ctx, kind.list, client.InNamespace(fleetNamespace), madeByOperator); err != nil {
			return nil, err
		}
		if found := meta.LenList(kind.list); found != servers*kind.perServer {
			return nil, fmt.Errorf("%T has %d items for %d servers, not %d each", kind.list, found, servers, kind.perServer)
		}
		_ = meta.EachListItem(kind.list, func(item runtime.Object) error {
			if child, ok := item.(client.Object); ok {
				children = append(children, child)
			}
			return nil
		})
	}
	return children, nil
}

// moveTo makes a stored object fit to be created again in another namespace.
func moveTo(namespace string, object client.Object) {
	object.SetNamespace(namespace)
	object.SetResourceVersion("")
	object.SetUID("")
	object.SetManagedFields(nil)
	if service, ok := object.(*corev1.Service); ok {
		service.Spec.ClusterIP, service.Spec.ClusterIPs = "", nil
	}
}
