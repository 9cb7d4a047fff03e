package soak

import (
	"cmp"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/canary"
	"mc.k8s.lex.la/minecraft-operator/internal/controller/state"
	"mc.k8s.lex.la/minecraft-operator/internal/workload"
)

// faults are the reasons of WorkloadReady that a jar may be to blame for. The rest are the cluster's doing.
var faults = map[string]string{
	state.ReasonCrashing:       "the game kept crashing",
	state.ReasonUnresponsive:   "the game stopped answering",
	state.ReasonStartupTimeout: "the game did not start within startupTimeout",
}

// healthOf is pure. A pod of an earlier revision says nothing about the current one.
func healthOf(server *v1alpha1.PaperMCServer, object *corev1.Pod, now time.Time) canary.Health {
	status := &server.Status
	pod := state.ObservePod(object, server, state.ParseTiming(&server.Spec).Startup, now)
	ready := meta.FindStatusCondition(status.Conditions, v1alpha1.ConditionWorkloadReady)
	if ready == nil || pod.Revision != status.Revisions.Current || pod.Terminating || status.Stopped != "" {
		return canary.Health{}
	}
	health := canary.Health{Fault: faults[ready.Reason], CrashedAt: lastCrash(object)}
	if pod.Run == "" || pod.Run != status.CheckedRun {
		return health
	}
	// With RCON turned off, pings are all there is to go by. One that should answer and does not may hide a failure.
	unchecked := state.Get(status.Conditions, v1alpha1.ConditionPluginsHealthy).Reason == state.ReasonConsoleUnavailable
	health.Up = pod.Health.IsTrue() && ready.Reason == state.ReasonAnswering && !state.Committed(status) && !state.Broken(status) && !unchecked
	health.UpSince, health.Disabled = ready.LastTransitionTime.Time, status.DisabledPlugins
	return health
}

// lastCrash leaves out a `stop` or a scheduled restart, a SIGTERM, and a node's reboot.
func lastCrash(pod *corev1.Pod) time.Time {
	for i := range pod.Status.ContainerStatuses {
		game := &pod.Status.ContainerStatuses[i]
		exit := cmp.Or(game.State.Terminated, game.LastTerminationState.Terminated)
		if game.Name == workload.GameContainer && exit != nil && !state.IsNormalExit(exit) &&
			(exit.Reason == "Error" || exit.Reason == "OOMKilled") {
			return exit.FinishedAt.Time
		}
	}
	return time.Time{}
}
