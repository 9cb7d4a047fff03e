package server

import (
	"context"
	"slices"
	"time"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/controller/peer"
	"mc.k8s.lex.la/minecraft-operator/internal/controller/plans"
	"mc.k8s.lex.la/minecraft-operator/internal/controller/state"
	"mc.k8s.lex.la/minecraft-operator/internal/lock"
	"mc.k8s.lex.la/minecraft-operator/internal/workload"
)

// maxNotes keeps a status readable, and far below the size limit of an object.
const maxNotes = 100

// describePlan puts a plan's choices and reasons into the status.
func (p *pass) describePlan(target plans.Target) {
	_, portNotes := workload.GrantPorts(&p.server.Spec, target.Ports)
	notes := slices.Concat(p.plan.Notes, portNotes)
	p.status.Notes = notes[:min(len(notes), maxNotes)]
	var resolved *lock.Lock
	if target.Lock != nil {
		resolved = target.Lock.Lock
	}
	p.status.Plugins = plannedPlugins(p.key.Namespace, p.plan.Plugins, resolved)
}

// report fills in what follows from the objects, whether or not there is a plan.
func (p *pass) report() {
	p.status.NextWindow = nil
	if p.timing.Automatic {
		opens := p.timing.Window.Opens.Next(p.now)
		p.status.NextWindow = state.OptionalTime(opens)
		p.wakeBy(opens)
	}
	if p.current == nil {
		return
	}
	p.status.CurrentPaperVersion = p.current.Lock.PaperVersion()
	p.status.Plugins = withInstalled(p.key.Namespace, p.status.Plugins, p.current.Lock.Lock)
	p.setCondition(v1alpha1.ConditionWorkloadReady, p.health())

	var held state.Verdict
	if slices.ContainsFunc(p.status.Notes, func(note v1alpha1.Note) bool { return note.Reason == "HoldsUpgrade" }) {
		held = state.True("HoldsUpgrade", "A newer Minecraft is held back: see status.notes.")
	}
	p.setCondition(v1alpha1.ConditionHeldBack, held)
	available := state.False("UpToDate", "")
	if p.status.AvailableUpdate != nil {
		available = state.True("Found", "Pending: "+state.DescribeUpdate(p.status)+".")
	} else if held.IsTrue() {
		available = state.False("HeldBack", held.Message)
	}
	p.setCondition(v1alpha1.ConditionUpdateAvailable, available)
	// The condition is the update controller's. Giving it its first value here spares each new server a write.
	if state.Get(p.status.Conditions, v1alpha1.ConditionUpdating).Status == "" {
		p.setCondition(v1alpha1.ConditionUpdating, state.NotUpdating)
	}
}

func (p *pass) health() state.Verdict {
	// Until the StatefulSet controller has seen its object, nobody has tried to make a pod.
	expected := p.set != nil && *p.set.Spec.Replicas > 0 && p.set.Status.ObservedGeneration > 0
	missingSince := p.podMissing(p.key, expected && !p.pod.Exists(), p.now)
	p.wakeBy(p.pod.RecheckAt)

	leaving := p.status.Stopped != "" || state.InStep(p.status, v1alpha1.StepStopping) ||
		(state.Committed(p.status) && p.pod.UID == p.status.Update.PodUID)
	switch {
	case p.pod.Exists() && leaving && !p.pod.Terminating:
		return state.Stopping // Whatever ails the old pod says nothing about the new one.
	case !p.pod.Exists() && p.status.Stopped != "":
		return state.False(state.ReasonStopped, "The server is stopped.")
	case !missingSince.IsZero() && !p.now.Before(missingSince.Add(state.Grace)):
		return state.False(state.ReasonPodNotCreated, "The StatefulSet cannot create its pod, often because of a quota or Pod Security. See `kubectl describe statefulset "+p.key.Name+"`.")
	case !missingSince.IsZero():
		p.wakeBy(missingSince.Add(state.Grace))
	case p.pod.Health.Reason == state.ReasonCrashing:
		return p.crashVerdict()
	}
	return p.pod.Health
}

// crashVerdict quotes the game's log, which is the only place that says why Paper ended: it often exits with code 0.
func (p *pass) crashVerdict() state.Verdict {
	verdict, before := p.pod.Health, state.Get(p.status.Conditions, v1alpha1.ConditionWorkloadReady)
	if p.pod.Run != "" && before.Reason == state.ReasonCrashing {
		return before // The new attempt has begun a new log.
	}
	if !p.pod.AgentUp {
		return verdict
	}
	podIP := p.pod.IP
	line := p.crashLines.Poll(p.key, string(p.pod.UID), 5*time.Second, func(ctx context.Context) string {
		if report, err := peer.Report(ctx, podIP); err == nil {
			for _, problem := range slices.Backward(report.Problems) {
				if problem.Plugin == "" {
					return problem.Line
				}
			}
		}
		return ""
	})
	switch {
	case line == nil && before.IsFalse():
		return before
	case line != nil && *line != "":
		verdict.Message += " Its log says: " + *line
	}
	return verdict
}
