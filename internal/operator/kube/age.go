package kube

import (
	"cmp"

	"sigs.k8s.io/controller-runtime/pkg/client"
)

// ByAge orders objects oldest first, and those of one second by name.
func ByAge(a, b client.Object) int {
	return cmp.Or(a.GetCreationTimestamp().Compare(b.GetCreationTimestamp().Time), cmp.Compare(a.GetName(), b.GetName()))
}
