package main

import (
	"time"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/leaderelection/resourcelock"
	"k8s.io/client-go/tools/record"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/leaderelection"
	"sigs.k8s.io/controller-runtime/pkg/recorder"
)

// renewDeadline is controller-runtime's default.
const renewDeadline = 10 * time.Second

// newLease is controller-runtime's own lease without its event, so that a restart writes nothing else. The lease and
// the log say who leads. It is nil without leader election.
func newLease(cluster *rest.Config, options ctrl.Options) (resourcelock.Interface, error) {
	return leaderelection.NewResourceLock(rest.CopyConfig(cluster), noEvents{}, leaderelection.Options{
		LeaderElection: options.LeaderElection, LeaderElectionID: options.LeaderElectionID,
		LeaderElectionNamespace: options.LeaderElectionNamespace, RenewDeadline: renewDeadline,
	})
}

type noEvents struct{}

func (noEvents) GetEventRecorderFor(string) record.EventRecorder { return nil }

func (noEvents) GetEventRecorder(string) recorder.EventRecorder { return nil }
