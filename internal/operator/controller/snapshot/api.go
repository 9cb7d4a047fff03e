package snapshot

import (
	"context"
	"slices"
	"sync"
	"time"

	snapshotv1 "github.com/kubernetes-csi/external-snapshotter/client/v8/apis/volumesnapshot/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	"mc.k8s.lex.la/minecraft-operator/internal/operator/kube"
)

// +kubebuilder:rbac:groups=snapshot.storage.k8s.io,resources=volumesnapshots,verbs=get;list;create;delete

const (
	// discoveryAge lets one request answer for all servers.
	discoveryAge = time.Second
	// requestTimeout keeps a slow admission webhook from holding saving off.
	requestTimeout = 15 * time.Second
)

// snapshotAPI reaches VolumeSnapshots, and knows whether the cluster has them.
type snapshotAPI struct {
	client.Client
	discovery rest.Interface

	mu      sync.Mutex
	checked time.Time
	absent  bool
}

func newSnapshotAPI(mgr manager.Manager) (*snapshotAPI, error) {
	direct, err := kube.SnapshotClient(mgr)
	if err != nil {
		return nil, err
	}
	groups, err := discovery.NewDiscoveryClientForConfigAndClient(mgr.GetConfig(), mgr.GetHTTPClient())
	if err != nil {
		return nil, err
	}
	return &snapshotAPI{Client: direct, discovery: groups.RESTClient()}, nil
}

// missing repeats its last answer while the API server gives none.
func (a *snapshotAPI) missing(ctx context.Context) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	if time.Since(a.checked) < discoveryAge {
		return a.absent
	}
	var served metav1.APIResourceList
	err := a.discovery.Get().AbsPath("/apis", snapshotv1.SchemeGroupVersion.String()).Timeout(requestTimeout).Do(ctx).Into(&served)
	if err == nil || apierrors.IsNotFound(err) {
		a.absent = !slices.ContainsFunc(served.APIResources, func(resource metav1.APIResource) bool { return resource.Name == "volumesnapshots" })
	}
	a.checked = time.Now()
	return a.absent
}

// remove deletes the very snapshot that was read.
func (a *snapshotAPI) remove(ctx context.Context, snapshot *snapshotv1.VolumeSnapshot) error {
	return kube.DeleteExactly(ctx, a, snapshot)
}
