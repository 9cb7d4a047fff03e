package main

import (
	"context"
	"crypto/rand"
	"fmt"
	"strings"
	"time"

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

const secretBytes = 1_000_000

const serverManifest = `
apiVersion: mc.k8s.lex.la/v1alpha1
kind: PaperMCServer
metadata: {name: server-%04[1]d, namespace: %[2]s, labels: {game: survival}}
spec:
  paperVersion: latest
  eula: true
  updateSchedule: {checkCron: "0 %[3]d * * *", maintenanceWindow: %[4]s}
  storage: {size: 10Gi}
  properties: {motd: Server %[1]d}
  %[5]s
`

const pluginManifest = `
apiVersion: mc.k8s.lex.la/v1alpha1
kind: Plugin
metadata: {name: %s, namespace: %s}
spec:
  source: {%s}
  instanceSelector: {matchLabels: {game: survival}}
`

// farHour is an hour of the day that no run reaches.
var farHour = time.Now().UTC().Add(day / 2).Hour()

const openWindow = `{cron: "0 * * * *", duration: 2h}`

func closedWindow() string { return fmt.Sprintf(`{cron: "30 %d * * *"}`, farHour) }

// newServer adds lines of YAML to the spec.
func newServer(namespace string, number int, window string, more ...string) *unstructured.Unstructured {
	return decode(fmt.Sprintf(serverManifest, number, namespace, farHour, window, strings.Join(more, "\n  ")))
}

func newPlugin(namespace, name, source string) *unstructured.Unstructured {
	return decode(fmt.Sprintf(pluginManifest, name, namespace, source))
}

// catalogued is the Plugin for one of the catalogue's projects.
func catalogued(namespace string, plugin int) client.Object {
	return newPlugin(namespace, pluginName(plugin), fmt.Sprintf("type: %s, project: %s", pluginSource(plugin), pluginName(plugin)))
}

func newNamespace(name string) client.Object {
	return &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name}}
}

// decode is for this package's own manifests, which fail only by a mistake in them.
func decode(manifest string) *unstructured.Unstructured {
	object := &unstructured.Unstructured{}
	if err := yaml.Unmarshal([]byte(manifest), object); err != nil {
		panic(err)
	}
	return object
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

// children reads all that the manager has made for the servers, fit to be created again, and fails if any is lacking.
func (c *cluster) children(ctx context.Context, servers int) ([]client.Object, error) {
	madeByOperator := client.MatchingLabels{v1alpha1.LabelManagedBy: v1alpha1.ManagedBy}
	var children []client.Object
	for _, kind := range []struct {
		list      client.ObjectList
		perServer int
	}{
		{&corev1.SecretList{}, 2}, {&corev1.PersistentVolumeClaimList{}, 1}, {&corev1.ServiceList{}, 1}, {&appsv1.StatefulSetList{}, 1},
	} {
		if err := c.List(ctx, kind.list, madeByOperator); err != nil {
			return nil, err
		}
		if found := meta.LenList(kind.list); found != servers*kind.perServer {
			return nil, fmt.Errorf("%T has %d items for %d servers, not %d each", kind.list, found, servers, kind.perServer)
		}
		_ = meta.EachListItem(kind.list, func(item runtime.Object) error {
			if child, ok := item.(client.Object); ok {
				children = append(children, unstored(child))
			}
			return nil
		})
	}
	return children, nil
}

func unstored(object client.Object) client.Object {
	object.SetResourceVersion("")
	object.SetUID("")
	object.SetManagedFields(nil)
	if service, ok := object.(*corev1.Service); ok {
		service.Spec.ClusterIP, service.Spec.ClusterIPs = "", nil
	}
	return object
}
