package operation

import (
	"time"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/revision"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/status"
)

var updateSteps = []*step{staging, waiting, warning, saving, snapshotting, stopping, verifying}

// update takes a server to its next revision, or starts its current one again.
var update = &operation{
	purpose: v1alpha1.PurposeUpdate, scheduled: true, tellsPlayers: "restarts for an update",
	wanted: func(r *run) bool { return r.pending() != nil },
	target: (*run).pending,
	steps:  updateSteps,
}

// repair is an update of a broken server that holds only what its spec forces, and so waits for nothing.
var repair = &operation{
	purpose: v1alpha1.PurposeRepair, tellsPlayers: "restarts for an update",
	wanted: func(r *run) bool { return r.Status.Revisions.Repair && r.pending() != nil },
	target: (*run).pending,
	steps:  updateSteps,
}

// install is a server's first start. It stops nothing, and is there for its verdict.
var install = &operation{
	purpose: v1alpha1.PurposeInstall,
	wanted:  func(r *run) bool { return r.op != nil && r.op.purpose == v1alpha1.PurposeInstall },
	target:  func(r *run) *revision.Summary { return r.Current },
	steps:   []*step{verifying},
}

// Install is the progress of a server whose first revision has just been made.
func Install(first *revision.Summary, now time.Time) *v1alpha1.UpdateProgress {
	return &v1alpha1.UpdateProgress{
		Purpose: v1alpha1.PurposeInstall, Step: v1alpha1.StepVerifying, Since: status.Time(now), Revision: first.Name,
		Changes: []v1alpha1.Change{{Subject: v1alpha1.ChangePaper, To: first.Lock.PaperVersion()}},
	}
}

// pending is the revision that the pod should move to, or nil.
func (r *run) pending() *revision.Summary {
	if r.Next != nil {
		return r.Next
	}
	retry := r.requested() && r.broken()
	if r.Status.Fault != v1alpha1.FaultWorkloadRefused && (retry || r.Pod.Outdated(r.Status)) {
		return r.Current
	}
	return nil
}

func (r *run) requested() bool { return r.Status.Requests.UpdateUntil != nil }

func (r *run) expireRequest() {
	if until := r.Status.Requests.UpdateUntil; until != nil {
		if r.Now.Before(until.Time) {
			r.wakeBy(until.Time)
		} else {
			r.Status.Requests.UpdateUntil = nil
		}
	}
}
