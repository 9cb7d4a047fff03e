package operation

import (
	"time"

	"k8s.io/apimachinery/pkg/types"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/revision"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/status"
)

// Observation is all that a decision rests on.
type Observation struct {
	Now    time.Time
	Server *v1alpha1.PaperMCServer
	Timing status.Timing
	Pod    status.Pod
	// FaultDetail explains the server's status.fault.
	FaultDetail string
	// ClaimDeleted is true of a claim that only the pod still keeps from deletion.
	ClaimDeleted bool
	// ClaimUnusable is true while the claim is missing or is another server's, so that no new pod could start.
	ClaimUnusable bool
	// SleeperIP is empty unless a pod answers for the server while it sleeps.
	SleeperIP string

	Current *revision.Summary
	// Next is nil if nothing is proposed. Running is the pod's revision, or nil.
	Next, Running *revision.Summary
	// Restore is what a restore leads to, from when its files are prepared until the server is stopped for it.
	Restore *revision.Summary
	// Planned is true if Next reflects the present specs. Blocked is true if it cannot until somebody acts.
	Planned, Blocked bool
	// Switched is true once the StatefulSet controller has seen the current revision. It matters only while stopping.
	Switched bool
	SlotFree bool
	// PluginGenerations matters only while a release may turn out to have failed.
	PluginGenerations map[string]int64
	// Answer is the reply to the call that the same observation has led to before, or nil.
	Answer *Answer
}

// Decision is what to do about an Observation. Each act is safe to repeat, and a pod is deleted only on
// a status that has already been stored, so the operator may stop after any write.
type Decision struct {
	Status *v1alpha1.PaperMCServerStatus
	// Call is something slow that is wanted of the pod. The decision waits for its Answer.
	Call *Call
	// Nudge is a value to put on the pod, which makes the kubelet refresh the agent's staging folder at once.
	Nudge     string
	DeletePod types.UID
	// AwaitsSlot asks to be woken when a slot is given back.
	AwaitsSlot bool
	// WakeAt is when to decide again by the clock, and PollAfter when to because the pod may answer otherwise.
	WakeAt    time.Time
	PollAfter time.Duration
}
