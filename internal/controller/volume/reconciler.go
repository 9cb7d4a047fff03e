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

	"mc.k8s.lex.la/minecraft-operator/internal/controller/peer"
	"mc.k8s.lex.la/minecraft-operator/internal/controller/state"
	"mc.k8s.lex.la/minecraft-operator/internal/controller/store"
	"mc.k8s.lex.la/minecraft-operator/internal/controller/wake"
	"mc.k8s.lex.la/minecraft-operator/internal/handover"
)

const (
	poll = 15 * time.Second
	// oldAgentPoll is for an agent that knows no brief report, and reads the game's log for each one.
	oldAgentPoll = 10 * time.Minute
)

// Options is what the controller needs.
type Options struct {
	Store *store.Store
	Clock clock.WithDelayedExecution
}

type reconciler struct {
	Options
	reports *wake.Calls[*handover.Report]
}

// Setup adds the controller to a manager.
func Setup(mgr manager.Manager, options Options) error {
	waker := wake.New(options.Clock)
	r := &reconciler{Options: options, reports: wake.NewCalls[*handover.Report](waker)}
	err := builder.ControllerManagedBy(mgr).Named("volume").
		Watches(&corev1.Pod{}, store.EnqueueServer()).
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
	server, err := r.Store.Server(ctx, key)
	if server == nil {
		r.reports.Forget(key)
		return store.Outcome(0, err)
	}
	object, err := store.Pod(ctx, r.Store, server)
	if err != nil {
		return store.Outcome(0, err)
	}
	now, read := r.Clock.Now(), server.Status.DeepCopy()
	pod := state.ObservePod(object, server, 0, now)
	if !pod.AgentUp {
		r.reports.Forget(key)
		r.Store.Metrics.DiskMeasured(key, 0, 0)
		if read.DiskPressure == "" {
			return reconcile.Result{}, nil
		}
		server.Status.DiskPressure = ""
		return store.Outcome(0, r.Store.WriteStatus(ctx, server, read, now))
	}
	heard := r.reports.Poll(key, string(pod.UID)+pod.Run, poll/2, func(ctx context.Context) *handover.Report {
		// What was last seen stands while the agent cannot be asked.
		report, _ := peer.BriefReport(ctx, pod.IP)
		return report
	})
	if heard == nil {
		return reconcile.Result{}, nil
	}
	if *heard == nil {
		return store.Outcome(poll, nil)
	}
	report, again := *heard, oldAgentPoll
	server.Status.UnmanagedJars, server.Status.UnmanagedPlugins = report.UnmanagedJars, report.UnmanagedPlugins
	if disk := report.Disk; disk != nil {
		server.Status.DiskPressure, again = pressureOf(disk, read.DiskPressure), poll
		r.Store.Metrics.DiskMeasured(key, disk.Free, disk.Total)
	}
	return store.Outcome(again, r.Store.WriteStatus(ctx, server, read, now))
}
