package kube

import (
	snapshotv1 "github.com/kubernetes-csi/external-snapshotter/client/v8/apis/volumesnapshot/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"
)

// SnapshotClient reaches VolumeSnapshots without a cache or discovery, since their CRD may come and go while the operator runs.
func SnapshotClient(mgr manager.Manager) (client.Client, error) {
	scheme := runtime.NewScheme()
	if err := snapshotv1.AddToScheme(scheme); err != nil {
		return nil, err
	}
	mapper := meta.NewDefaultRESTMapper(nil)
	mapper.Add(snapshotv1.SchemeGroupVersion.WithKind("VolumeSnapshot"), meta.RESTScopeNamespace)
	return client.New(mgr.GetConfig(), client.Options{Scheme: scheme, Mapper: mapper, HTTPClient: mgr.GetHTTPClient()})
}
