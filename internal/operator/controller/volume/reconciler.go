// Package volume is the controller that keeps an eye on a running server's volume: its room, and the jars
// that somebody has put there by hand.
package volume

import (
	"context"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/status"
	"mc.k8s.lex.la/minecraft-operator/internal/operator/async"
	"mc.k8s.lex.la/minecraft-operator/internal/operator/kube"
	"mc.k8s.lex.la/minecraft-operator/internal/operator/podclient"
)

const (
	poll = 15 * time.Second
	// oldAgentPoll is for an agent that knows no brief report, and reads the game's log for each one.
	oldAgentPoll = 10 * time.Minute
)

// Options is what the controller needs.
type Options struct {
	Kube  *kube.Client
	Clock clock.WithDelayedExecution
}

type reconciler struct {
	Options
	reports *async.Calls[*agentapi.Report]
}

// Setup adds the controller to a manager.
func Setup(mgr manager.Manager, options Options) error {
	waker := async.New(options.Clock)
	r := &reconciler{Options: options, reports: async.NewCalls[*agentapi.Report](waker)}
	err := builder.ControllerManagedBy(mgr).Named("volume").
		Watches(&corev1.Pod{}, kube.EnqueueServer()).
		WatchesRawSource(waker).
		Complete(r)
	if err != nil {
		return fmt.Errorf("setting up the volume controller: %w", err)
	}
	return nil
}

// Reconcile asks one server's agent, and writes the status only if the answer changes it.
func (r *reconciler) Reconcile(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
	key := request.NamespacedName
	server, err := r.Kube.Server(ctx, key)
	if server == nil {
		r.reports.Forget(key)
		return kube.Outcome(0, err)
	}
	object, err := kube.Pod(ctx, r.Kube, server)
	if err != nil {
		return kube.Outcome(0, err)
	}
	now, read := r.Clock.Now(), server.Status.DeepCopy()
	pod := status.ObservePod(object, server, 0, now)
	if !pod.AgentUp {
		r.reports.Forget(key)
		r.Kube.Metrics.DiskMeasured(key, 0, 0)
		if read.DiskPressure == "" {
			return reconcile.Result{}, nil
		}
		server.Status.DiskPressure = ""
		return kube.Outcome(0, r.Kube.WriteStatus(ctx, server, read, now))
	}
	heard := r.reports.Poll(key, string(pod.UID)+pod.Run, poll/2, func(ctx context.Context) *agentapi.Report {
		// What was last seen stands while the agent cannot be asked.
		report, _ := podclient.BriefReport(ctx, pod.IP)
		return report
	})
	if heard == nil {
		return reconcile.Result{}, nil
	}
	if *heard == nil {
		return kube.Outcome(poll, nil)
	}
	report, again := *heard, oldAgentPoll
	server.Status.UnmanagedJars, server.Status.UnmanagedPlugins = report.UnmanagedJars, report.UnmanagedPlugins
	if disk := report.Disk; disk != nil {
		server.Status.DiskPressure, again = pressureOf(disk, read.DiskPressure), poll
		r.Kube.Metrics.DiskMeasured(key, disk.Free, disk.Total)
	}
	return kube.Outcome(again, r.Kube.WriteStatus(ctx, server, read, now))
}
