package operation

import (
	"time"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/status"
)

const (
	// leastSnapshotHold keeps a window that is always open from warning players again and again.
	leastSnapshotHold = 6 * time.Hour
	// warningLasts is how late a stop may come without a new countdown.
	warningLasts = 30 * time.Second
)

// snapshotting waits for the snapshot controller, which sees the request in the status. Leaving the step calls the snapshot off.
var snapshotting = &step{
	name: v1alpha1.StepSnapshotting, stage: windingDown,
	skip: func(r *run) bool { return !r.wantsSnapshot() || r.hasFreshSnapshot() },
	begin: func(r *run) {
		// No two requests of a server are made at one version of it.
		r.progress().SnapshotRequest = "update-" + r.Server.ResourceVersion
		r.say(underWay(v1alpha1.StepSnapshotting))
	},
	do:    awaitSnapshot,
	limit: func(r *run) time.Duration { return status.SnapshotTimeout(&r.Server.Spec) + time.Hour },
}

// wantsSnapshot is true of a restore that has no other way to keep what it replaces.
func (r *run) wantsSnapshot() bool {
	if r.restoring() {
		return r.Server.Spec.Backup == nil
	}
	target := r.target()
	return target != nil && r.wantsPoint(r.Server.Spec.Snapshot.BeforeUpdate, target, r.op.scheduled)
}

// snapshotsAllow keeps players from being warned in vain, and a stop from spoiling a snapshot.
func snapshotsAllow(r *run) bool {
	snapshots, wanted := &r.Status.Snapshot, r.wantsSnapshot()
	if r.op.target != nil && (!wanted || !r.snapshotOnHold()) {
		snapshots.UpdateHold = nil
	}
	switch {
	case wanted && snapshots.APIMissing:
		return r.hold(wait{reason: v1alpha1.WaitSnapshotAPIMissing})
	case wanted && snapshots.UpdateHold != nil:
		r.wakeBy(snapshots.UpdateHold.Until.Time)
		return r.hold(wait{reason: v1alpha1.WaitSnapshotFailed, until: snapshots.UpdateHold.Until.Time, detail: snapshots.UpdateHold.Message})
	case r.op.target != nil && (snapshots.Attempt.NeedsQuiet() || wanted && !snapshots.Attempt.Settled()):
		return r.hold(wait{reason: v1alpha1.WaitSnapshotInProgress})
	}
	return true
}

func (r *run) snapshotOnHold() bool {
	hold := r.Status.Snapshot.UpdateHold
	return hold != nil && hold.Generation == r.Server.Generation && r.Now.Before(hold.Until.Time) && !r.requested()
}

// ownSnapshot is the attempt that this operation has asked for, or nil.
func (r *run) ownSnapshot() *v1alpha1.SnapshotAttempt {
	attempt := r.Status.Snapshot.Attempt
	if attempt == nil || attempt.Revision != r.progress().Revision || attempt.Request != r.progress().SnapshotRequest {
		return nil
	}
	return attempt
}

// hasFreshSnapshot is false after a long absence of the operator, during which the world has moved on.
func (r *run) hasFreshSnapshot() bool {
	attempt := r.ownSnapshot()
	lasts := status.SnapshotTimeout(&r.Server.Spec) + r.Timing.Warning + r.Timing.Shutdown + closingMargin
	return attempt != nil && attempt.Step == v1alpha1.SnapshotReady && r.Now.Before(attempt.StartedAt.Add(lasts))
}

func awaitSnapshot(r *run) outcome {
	attempt, mayStop := r.ownSnapshot(), r.Pod.Health.IsTrue() || r.down() || r.atRest()
	switch {
	case !r.wantsSnapshot():
		return toTheGates
	case attempt != nil && attempt.Step == v1alpha1.SnapshotFailed:
		return r.snapshotFailed(attempt)
	case mayStop && (attempt == nil || attempt.Active()):
		return stay
	case !mayStop || r.Pod.Starting || !r.hasFreshSnapshot():
		return toTheGates
	case r.down() || r.atRest() || r.Now.Sub(r.progress().Since.Time) < warningLasts:
		return done
	case r.call(Call{Kind: CallReadiness, ID: attempt.Name, MaxAge: slowPoll / 2}) == nil:
		return stay
	}
	return backTo(v1alpha1.StepWarning)
}

// snapshotFailed gives up the update for this window, and with it the slot.
func (r *run) snapshotFailed(attempt *v1alpha1.SnapshotAttempt) outcome {
	const apology = "The restart has been called off."
	if r.Pod.Health.IsTrue() && r.call(Call{Kind: CallAnnounce, ID: attempt.Name, MaxAge: time.Minute, Text: apology}) == nil {
		return stay
	}
	until := r.Now.Add(leastSnapshotHold)
	if r.Timing.Automatic {
		if closes := r.Timing.Window.OpenUntil(r.Now); closes.After(until) {
			until = closes
		}
	}
	r.Status.Snapshot.UpdateHold = &v1alpha1.SnapshotHold{Until: status.Time(until), Generation: r.Server.Generation, Message: attempt.Message}
	r.Status.Requests.UpdateUntil = nil
	return toTheGates
}
