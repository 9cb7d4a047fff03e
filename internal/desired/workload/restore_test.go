package workload_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	snapshotv1 "github.com/kubernetes-csi/external-snapshotter/client/v8/apis/volumesnapshot/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"sigs.k8s.io/yaml"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/workload"
)

func TestARestoredServerCanRunBesideItsOriginal(t *testing.T) {
	var original, want v1alpha1.PaperMCServer
	for into, text := range map[*v1alpha1.PaperMCServer]string{&original: `
metadata:
  name: survival
  labels: {tier: main, app.kubernetes.io/instance: games, kustomize.toolkit.fluxcd.io/name: games}
  annotations: {mc.k8s.lex.la/update-now: "1"}
spec:
  paperVersion: "26.2"
  suspend: true
  rcon: {passwordSecret: {name: survival-rcon, key: password}}
  storage: {existingClaim: old}
  service: {type: LoadBalancer, nodePort: 30001, annotations: {hostname: mc.example.com}}
  podTemplate: {spec: {hostNetwork: true, securityContext: null, containers: [{name: papermc, ports: [{containerPort: 25565, hostPort: 25565}]}]}}
`, &want: `
apiVersion: mc.k8s.lex.la/v1alpha1
kind: PaperMCServer
metadata:
  name: copy
  labels: {tier: main, app.kubernetes.io/instance: games}
  annotations: {mc.k8s.lex.la/auto-update: "false"}
spec:
  paperVersion: 1.21.4-build-7
  storage: {size: 8Gi, storageClassName: fast, dataSource: {apiGroup: snapshot.storage.k8s.io, kind: VolumeSnapshot, name: taken}}
  service: {type: LoadBalancer}
  podTemplate: {spec: {hostNetwork: true, securityContext: null, containers: [{name: papermc, ports: [{containerPort: 25565}]}]}}
`} {
		if err := yaml.UnmarshalStrict([]byte(text), into); err != nil {
			t.Fatal(err)
		}
	}
	claim := &corev1.PersistentVolumeClaim{Spec: corev1.PersistentVolumeClaimSpec{StorageClassName: new("fast")}}
	claim.Spec.Resources.Requests = corev1.ResourceList{corev1.ResourceStorage: resource.MustParse("5Gi")}
	snapshot, err := workload.VolumeSnapshot(&original, claim, v1alpha1.TakenSnapshot{Name: "taken", PaperVersion: "1.21.4-build-7"})
	if err != nil {
		t.Fatal(err)
	}
	snapshot.Status = &snapshotv1.VolumeSnapshotStatus{RestoreSize: new(resource.MustParse("8Gi"))}
	plugins := make([]v1alpha1.Plugin, 1)
	plugins[0].Spec.InstanceSelector.MatchLabels = map[string]string{"app.kubernetes.io/instance": "games"}

	got, warnings, err := workload.RestoredServer("copy", snapshot, plugins)
	if err != nil || len(warnings) != 1 {
		t.Fatalf("got %v, and the warnings %q", err, warnings)
	}
	if diff := cmp.Diff(&want, got); diff != "" {
		t.Error(diff)
	}
	if _, _, err := workload.RestoredServer("copy", &snapshotv1.VolumeSnapshot{}, nil); err == nil {
		t.Error("restored a snapshot that names no server")
	}
	delete(snapshot.Annotations, workload.AnnotationPaperVersion)
	if _, _, err := workload.RestoredServer("copy", snapshot, nil); err == nil {
		t.Error("restored a snapshot that names no build onto the spec's newer one")
	}
}
