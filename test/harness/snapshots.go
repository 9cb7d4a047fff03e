package harness

import (
	"context"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	snapshotv1 "github.com/kubernetes-csi/external-snapshotter/client/v8/apis/volumesnapshot/v1"
	"github.com/onsi/ginkgo/v2"
	"github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
)

// Snapshots is the snapshot API of a scene. It has no driver until Serve.
type Snapshots struct {
	client.Client
}

// InstallSnapshots adds the real VolumeSnapshot CRD to the cluster, for good.
func (s *Scene) InstallSnapshots() *Snapshots {
	ginkgo.GinkgoHelper()
	module, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "github.com/kubernetes-csi/external-snapshotter/client/v8").Output()
	gomega.Expect(err).NotTo(gomega.HaveOccurred())
	crd := filepath.Join(strings.TrimSpace(string(module)), "config/crd/snapshot.storage.k8s.io_volumesnapshots.yaml")
	_, err = envtest.InstallCRDs(s.Config, envtest.CRDInstallOptions{Paths: []string{crd}, ErrorIfPathMissing: true})
	gomega.Expect(err).NotTo(gomega.HaveOccurred())
	kinds := runtime.NewScheme()
	gomega.Expect(snapshotv1.AddToScheme(kinds)).To(gomega.Succeed())
	direct, err := client.New(s.Config, client.Options{Scheme: kinds})
	gomega.Expect(err).NotTo(gomega.HaveOccurred())
	return &Snapshots{client.NewNamespacedClient(direct, s.Namespace)}
}

// All lists the scene's snapshots.
func (s *Snapshots) All() []snapshotv1.VolumeSnapshot {
	var list snapshotv1.VolumeSnapshotList
	gomega.ExpectWithOffset(1, s.List(context.Background(), &list)).To(gomega.Succeed())
	return list.Items
}

// Serve makes each new snapshot ready, until the end of the spec. It calls cut, which may be nil, just before.
func (s *Snapshots) Serve(cut func()) {
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan struct{})
	ginkgo.DeferCleanup(func() { cancel(); <-ended })
	go func() {
		defer close(ended)
		for ; ctx.Err() == nil; time.Sleep(50 * time.Millisecond) {
			// What fails is tried again in the next round.
			var list snapshotv1.VolumeSnapshotList
			_ = s.List(ctx, &list)
			for i := range list.Items {
				if snapshot := &list.Items[i]; snapshot.Status == nil {
					if cut != nil {
						cut()
					}
					snapshot.Status = &snapshotv1.VolumeSnapshotStatus{CreationTime: new(metav1.Now()), ReadyToUse: new(true)}
					_ = s.Status().Update(ctx, snapshot)
				}
			}
		}
	}()
}
