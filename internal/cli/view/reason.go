package view

import (
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Reason is a cause, as a word for programs and a sentence for people.
type Reason struct {
	Reason  string `json:"reason"`
	Message string `json:"message,omitempty"`
}

// reasonIf returns a condition's reason if it has the status, and else nil.
func reasonIf(conditions []metav1.Condition, conditionType string, status metav1.ConditionStatus) *Reason {
	if found := meta.FindStatusCondition(conditions, conditionType); found != nil && found.Status == status {
		return &Reason{found.Reason, found.Message}
	}
	return nil
}
