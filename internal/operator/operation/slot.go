package operation

import (
	"slices"
	"time"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/status"
)

// slotPoll backs up the wake-up that a freed slot gives.
const slotPoll = 30 * time.Second

func hasSlot(r *run) bool {
	if r.SlotFree || !r.op.scheduled {
		return true
	}
	r.AwaitsSlot, r.PollAfter = true, slotPoll
	return r.hold(wait{reason: v1alpha1.WaitConcurrencyLimit})
}

// holdSlot says whether the operation counts towards the concurrency limit. One that is frozen, or stuck
// on a fault, might never give its slot back, and so has none.
func (r *run) holdSlot(thawed bool) {
	progress := r.progress()
	if progress == nil || r.op == nil {
		return
	}
	// A server that woke for an update gives its slot back if the update has to wait.
	onItsWay := []v1alpha1.WaitReason{v1alpha1.WaitServerNotReady, v1alpha1.WaitReason(v1alpha1.StepStaging), v1alpha1.WaitResolving}
	progress.Woken = progress.Woken && !r.broken() && !r.Blocked && r.updateIsDue() && slices.Contains(onItsWay, progress.WaitingFor)
	stuck := progress.Step == v1alpha1.StepVerifying && r.broken()
	progress.HoldsSlot = r.op.scheduled && thawed && !stuck && (progress.Woken || status.Updating(r.Status))
}
