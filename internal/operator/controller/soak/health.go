package soak

import (
	"cmp"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/status"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/workload"
	"mc.k8s.lex.la/minecraft-operator/internal/resolve/canary"
)

// faults are those that a jar may be to blame for. The rest are the cluster's doing.
var faults = map[v1alpha1.Fault]string{
	v1alpha1.FaultCrashing:       "the game kept crashing",
	v1alpha1.FaultUnresponsive:   "the game stopped answering",
	v1alpha1.FaultStartupTimeout: "the game did not start within startupTimeout",
}

// healthOf is pure. A pod of an earlier revision says nothing about the current one.
func healthOf(server *v1alpha1.PaperMCServer, object *corev1.Pod, now time.Time) canary.Health {
	st := &server.Status
	pod := status.ObservePod(object, server, status.ParseTiming(&server.Spec).Startup, now)
	ready := meta.FindStatusCondition(st.Conditions, v1alpha1.ConditionWorkloadReady)
	if ready == nil || pod.Revision != st.Revisions.Current || pod.Terminating || st.Stopped != "" {
		return canary.Health{}
	}
	health := canary.Health{Fault: faults[st.Fault], CrashedAt: lastCrash(object)}
	if pod.Run == "" || pod.Run != st.CheckedRun {
		return health
	}
	// With RCON turned off, pings are all there is to go by. One that should answer and does not may hide a failure.
	unchecked := st.Console == v1alpha1.ConsoleUnavailable
	health.Up = pod.Health.IsTrue() && ready.Status == metav1.ConditionTrue && !status.Committed(st) && !status.Broken(st) && !unchecked
	health.UpSince, health.Disabled = ready.LastTransitionTime.Time, st.DisabledPlugins
	return health
}

// lastCrash leaves out a `stop` or a scheduled restart, a SIGTERM, and a node's reboot.
func lastCrash(pod *corev1.Pod) time.Time {
	for i := range pod.Status.ContainerStatuses {
		game := &pod.Status.ContainerStatuses[i]
		exit := cmp.Or(game.State.Terminated, game.LastTerminationState.Terminated)
		if game.Name == workload.GameContainer && exit != nil && !status.IsNormalExit(exit) &&
			(exit.Reason == "Error" || exit.Reason == "OOMKilled") {
			return exit.FinishedAt.Time
		}
	}
	return time.Time{}
}
