package status

import (
	"cmp"
	"slices"
	"time"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
)

// Reasons of the Ready condition, besides those that it takes from other conditions.
const (
	ReasonRunning      = "Running"
	ReasonSuspending   = "Suspending"
	ReasonResuming     = "Resuming"
	ReasonResolving    = "Resolving"
	ReasonUpdateFailed = string(v1alpha1.FaultUpdateFailed)
	ReasonDeleting     = "Deleting"
)

var passing = []string{ReasonAwaitingRelease, ReasonAwaitingPredecessor, ReasonClaimInUse, ReasonRestoring, ReasonInspecting, ReasonPaused}

// Summarize derives the fault, the phase, Ready, DiskPressure and Stalled from the rest of a status.
func Summarize(server *v1alpha1.PaperMCServer, now time.Time) {
	status := &server.Status
	Diagnose(status)
	phase, ready := describe(server)
	var stalled Verdict
	if phase == v1alpha1.PhaseFailed {
		stalled = True(ready.Reason, ready.Message)
	}
	if reconciled := Get(status.Conditions, v1alpha1.ConditionReconciled); reconciled.IsFalse() && phase != v1alpha1.PhaseDeleting {
		if !slices.Contains(passing, reconciled.Reason) {
			ready, stalled = reconciled, True(reconciled.Reason, reconciled.Message)
		} else if !ready.IsTrue() && phase != v1alpha1.PhaseFailed {
			ready = reconciled
		}
	}
	pressure := DiskPressure(status.DiskPressure)
	if status.DiskPressure == v1alpha1.DiskFull && ready.IsTrue() {
		ready, stalled = False(pressure.Reason, pressure.Message), pressure
	}
	status.Phase = phase
	Set(&status.Conditions, v1alpha1.ConditionDiskPressure, pressure, now)
	Set(&status.Conditions, v1alpha1.ConditionReady, ready, now)
	Set(&status.Conditions, v1alpha1.ConditionStalled, stalled, now)
}

func describe(server *v1alpha1.PaperMCServer) (v1alpha1.Phase, Verdict) {
	status := &server.Status
	workload := Get(status.Conditions, v1alpha1.ConditionWorkloadReady)
	switch {
	case server.DeletionTimestamp != nil:
		return v1alpha1.PhaseDeleting, False(ReasonDeleting, "The server is saving and stopping. Its claim is kept.")
	case status.Revisions.Current == "":
		return v1alpha1.PhasePending, False(ReasonResolving, "Choosing versions.")
	case status.Stopped != "":
		return describeStopped(server, workload)
	case Updating(status) && Committed(status) && !Broken(status):
		updating := Get(status.Conditions, v1alpha1.ConditionUpdating)
		return v1alpha1.PhaseUpdating, False(string(status.Update.Step), updating.Message)
	case Broken(status):
		if Updating(status) {
			return v1alpha1.PhaseUpdating, Diagnosis(status)
		}
		return v1alpha1.PhaseFailed, Diagnosis(status)
	case !workload.IsTrue():
		return v1alpha1.PhaseProvisioning, False(cmp.Or(workload.Reason, ReasonStarting), workload.Message)
	case Committed(status):
		return v1alpha1.PhaseProvisioning, False(string(v1alpha1.StepVerifying), "Checking that the plugins are enabled.")
	case server.Spec.Suspend && !server.Spec.Paused:
		return v1alpha1.PhaseRunning, False(ReasonSuspending, "The server is about to save and stop.")
	}
	running := True(ReasonRunning, "Paper "+status.CurrentPaperVersion+" is running.")
	if Updating(status) {
		return v1alpha1.PhaseUpdating, running
	}
	return v1alpha1.PhaseRunning, running
}

// describeStopped calls a suspended server ready, as a Deployment with no replicas is: it is as its spec asks.
func describeStopped(server *v1alpha1.PaperMCServer, workload Verdict) (v1alpha1.Phase, Verdict) {
	switch {
	case workload.Reason != ReasonStopped:
		return v1alpha1.PhaseRunning, False(ReasonSuspending, "The server is saving and stopping.")
	case server.Status.Stopped == v1alpha1.StoppedIdle:
		return v1alpha1.PhaseSuspended, True(string(v1alpha1.StoppedIdle), "The server is asleep. A player who joins wakes it.")
	case !server.Spec.Suspend && !server.Spec.Paused:
		return v1alpha1.PhaseSuspended, False(ReasonResuming, "The server is about to start.")
	}
	return v1alpha1.PhaseSuspended, True(string(server.Status.Stopped), "The server is stopped and its world is kept. Set suspend: false to start it.")
}
