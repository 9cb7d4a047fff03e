package operation

import (
	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/status"
)

// suspend stops a server until its spec says otherwise.
var suspend = &operation{
	purpose: v1alpha1.PurposeSuspend, stops: v1alpha1.StoppedSuspended, tellsPlayers: "stops",
	wanted: func(r *run) bool { return r.Server.Spec.Suspend },
	steps:  []*step{waiting, warning, saving, stopping},
}

// rest is the state of a stopped server.
func (r *run) rest() {
	r.callOff("")
	switch {
	case r.Status.Stopped == v1alpha1.StoppedIdle && !r.Server.Spec.Suspend:
		r.doze()
		return
	case !r.Server.Spec.Suspend:
		r.resume(v1alpha1.TransitionResume)
		return
	case r.Status.Stopped != v1alpha1.StoppedSuspended:
		status.Record(r.Status, v1alpha1.Transition{Kind: v1alpha1.TransitionSuspend, Outcome: v1alpha1.Succeeded}, r.Now)
	}
	r.Status.Stopped, r.Status.EmptySince = v1alpha1.StoppedSuspended, nil
	if r.Next != nil {
		r.say(wait{reason: v1alpha1.WaitSuspended})
	} else {
		r.say(wait{reason: v1alpha1.WaitNothingPending})
	}
}

func (r *run) resume(kind v1alpha1.TransitionKind) {
	r.Status.Stopped = ""
	status.Record(r.Status, v1alpha1.Transition{Kind: kind, Outcome: v1alpha1.Succeeded}, r.Now)
}
