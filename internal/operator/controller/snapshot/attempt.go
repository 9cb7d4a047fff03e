package snapshot

import (
	"errors"
	"fmt"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/status"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/workload"
	"mc.k8s.lex.la/minecraft-operator/internal/minecraft/rcon"
)

// advance takes an active attempt one step on.
func (m *machine) advance(attempt *v1alpha1.SnapshotAttempt) {
	m.poll(readyPoll)
	limit := m.timeout()
	if attempt.NeedsQuiet() {
		m.poll(cutPoll)
		limit = m.quietFor()
	}
	deadline := attempt.StartedAt.Add(limit)
	m.wakeBy(deadline)
	awaited := status.InStep(m.status, v1alpha1.StepSnapshotting) && m.status.Update.SnapshotRequest == attempt.Request
	switch {
	case m.server.Spec.Paused:
		m.end(v1alpha1.SnapshotCancelled, "The server is paused: set paused: false, and ask again.")
	case attempt.Trigger == v1alpha1.TriggerUpdate && !awaited:
		m.end(v1alpha1.SnapshotCancelled, "The update was called off.")
	case m.apiMissing:
		m.fail(status.NoSnapshotAPI)
	case attempt.NeedsQuiet() && m.disturbed():
		m.fail("The game was started or stopped before the snapshot was cut.")
	case !attempt.NeedsQuiet() && m.object != nil && workload.SnapshotUsable(m.object):
		m.succeed(attempt)
	case !m.now.Before(deadline):
		// Even a snapshot that is there by now may have been cut after the agent turned saving on.
		m.fail(overdue(attempt.Step, limit))
	case attempt.Step == v1alpha1.SnapshotPending:
		m.begin(attempt)
	case attempt.Step == v1alpha1.SnapshotSaving:
		m.save(attempt)
	default:
		m.follow(attempt)
	}
}

// disturbed compares the pod with the one whose saving is off or, for a stopped server, with none.
func (m *machine) disturbed() bool {
	if m.snapshots.SavingOff == "" {
		return m.pod.Exists()
	}
	return m.pod.Run != m.snapshots.SavingOff || m.pod.Terminating
}

func overdue(step v1alpha1.SnapshotStep, limit time.Duration) string {
	switch step {
	case v1alpha1.SnapshotCutting:
		return fmt.Sprintf("The snapshot was not cut within %s: check that the snapshot controller and the volume's CSI driver run.", limit)
	case v1alpha1.SnapshotFinishing:
		return fmt.Sprintf("The snapshot was not ready within %s: raise snapshot.timeout if the driver needs longer to copy it.", limit)
	default:
		return fmt.Sprintf("The world was not saved within %s: see the game's log, or raise snapshot.timeout.", limit)
	}
}

func (m *machine) save(attempt *v1alpha1.SnapshotAttempt) {
	answer := m.answerTo(call{kind: callQuiet, hold: m.holdFor(attempt)})
	switch {
	case answer == nil:
	case answer.err == nil:
		attempt.Step, attempt.ErrorSince = v1alpha1.SnapshotCutting, nil
	case errors.Is(answer.err, rcon.ErrSaveFailed):
		m.fail(sentence("No snapshot was taken", answer.err.Error()) + " Check that its volume has room.")
	case errors.Is(answer.err, rcon.ErrWrongPassword):
		m.fail(sentence("The world could not be saved", answer.err.Error()))
	default:
		m.trouble(attempt, sentence("The world could not be saved", answer.err.Error())+" Check that the game responds, and that no NetworkPolicy blocks RCON or the agent.")
	}
}

// follow sees a VolumeSnapshot made, cut and ready.
func (m *machine) follow(attempt *v1alpha1.SnapshotAttempt) {
	object := m.object
	switch {
	case refused(m.objectErr):
		m.fail(sentence("The VolumeSnapshot was refused", m.objectErr.Error()))
	case m.objectErr != nil:
		m.trouble(attempt, sentence("The snapshot API does not answer", m.objectErr.Error()))
	case object == nil && attempt.Step == v1alpha1.SnapshotCutting:
		m.create = true
	case object == nil || object.DeletionTimestamp != nil:
		m.fail("The VolumeSnapshot was deleted before it was ready.")
	case object.Status == nil:
	case workload.SnapshotUsable(object):
		m.succeed(attempt)
	case object.Status.Error != nil:
		said := "no reason"
		if object.Status.Error.Message != nil {
			said = *object.Status.Error.Message
		}
		m.trouble(attempt, sentence("The driver reports", said)+" Check snapshot.volumeSnapshotClassName.")
	case object.Status.CreationTime != nil:
		attempt.Step, attempt.ErrorSince = v1alpha1.SnapshotFinishing, nil
	default:
		attempt.ErrorSince = nil
	}
}

// refused is true for an error that asking again will not cure.
func refused(err error) bool {
	return apierrors.IsForbidden(err) || apierrors.IsInvalid(err) || apierrors.IsBadRequest(err) || apierrors.IsNotFound(err)
}

// trouble fails an attempt if it lasts.
func (m *machine) trouble(attempt *v1alpha1.SnapshotAttempt, message string) {
	if attempt.ErrorSince == nil {
		attempt.ErrorSince = new(status.Time(m.now))
	}
	if m.now.Sub(attempt.ErrorSince.Time) >= min(errorGrace, m.timeout()/2) {
		m.fail(message)
	}
}

func (m *machine) succeed(attempt *v1alpha1.SnapshotAttempt) {
	m.end(v1alpha1.SnapshotReady, "")
	m.snapshots.Latest = new(attempt.TakenSnapshot)
	m.announce(status.Normal("SnapshotTaken", describe(m.snapshots.Latest)))
}

func (m *machine) fail(message string) {
	m.end(v1alpha1.SnapshotFailed, message)
	m.announce(status.Warning(v1alpha1.ReasonSnapshotFailed, message))
}

func (m *machine) end(step v1alpha1.SnapshotStep, message string) {
	attempt := m.snapshots.Attempt
	attempt.Step, attempt.Message, attempt.ErrorSince = step, message, nil
}

func (m *machine) announce(event status.Event) {
	m.events = append(m.events, event)
}

// sentence quotes words from outside.
func sentence(lead, said string) string {
	return lead + ": " + strings.TrimSuffix(agentapi.Text(said), ".") + "."
}
