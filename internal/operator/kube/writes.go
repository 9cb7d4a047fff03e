package kube

import (
	"context"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// DeleteExactly removes this very object, and not a later one of the same name.
func DeleteExactly(ctx context.Context, writer client.Writer, object client.Object) error {
	if err := writer.Delete(ctx, object, client.Preconditions{UID: new(object.GetUID())}); client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("deleting %s: %w", object.GetName(), err)
	}
	return nil
}

// IsRefusal reports whether the API server has rejected an object, by its schema, a quota or a policy.
func IsRefusal(err error) bool {
	// For up to half a minute after the CRDs are installed, the admission of owners has yet to learn of them.
	if apierrors.IsForbidden(err) && strings.Contains(err.Error(), "cannot find RESTMapping") {
		return false
	}
	return apierrors.IsInvalid(err) || apierrors.IsBadRequest(err) ||
		(apierrors.IsForbidden(err) && !apierrors.HasStatusCause(err, corev1.NamespaceTerminatingCause))
}
