package workload

import (
	"encoding/json"
	"errors"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
)

// AnnotationOrigin is an Origin, as JSON.
const AnnotationOrigin = "mc.k8s.lex.la/origin"

var errNoOrigin = errors.New("it was not taken by the operator, and so names no server to copy")

// Origin is what a restore point remembers of its server, so that it can be restored when that is gone. The lock is among its files.
type Origin struct {
	Labels map[string]string          `json:"labels,omitempty"`
	Spec   v1alpha1.PaperMCServerSpec `json:"spec"`
}

// PointName names a restore point. The beginning of an id keeps apart two of one second.
func PointName(server string, at time.Time, id string) string {
	return fmt.Sprintf("%s-%s-%.4s", server, at.UTC().Format("20060102-150405"), id)
}

// EncodeOrigin is the value of AnnotationOrigin.
func EncodeOrigin(server *v1alpha1.PaperMCServer, claim *corev1.PersistentVolumeClaim) (string, error) {
	origin := Origin{Labels: server.Labels, Spec: server.Spec}
	origin.Spec.Storage = v1alpha1.Storage{Size: claim.Spec.Resources.Requests.Storage(), StorageClassName: claim.Spec.StorageClassName, SubPath: server.Spec.Storage.SubPath}
	encoded, err := json.Marshal(origin)
	if err != nil {
		return "", fmt.Errorf("encoding the server's spec: %w", err)
	}
	return string(encoded), nil
}

// OriginOf reads what a restore point remembers.
func OriginOf(point metav1.Object) (Origin, error) {
	var origin Origin
	encoded := point.GetAnnotations()[AnnotationOrigin]
	if encoded == "" {
		return origin, errNoOrigin
	}
	if err := json.Unmarshal([]byte(encoded), &origin); err != nil {
		return origin, fmt.Errorf("its annotation %s is damaged (%w)", AnnotationOrigin, err)
	}
	return origin, nil
}
