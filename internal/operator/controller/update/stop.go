package update

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/core/lock"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/status"
	"mc.k8s.lex.la/minecraft-operator/internal/minecraft/rcon"
)

// saveRetry is the pause between attempts at a save that fails.
const saveRetry = 30 * time.Second

// reminders are the times before the stop at which players are told again.
var reminders = []time.Duration{5 * time.Second, 10 * time.Second, 30 * time.Second, time.Minute, 5 * time.Minute, 10 * time.Minute}

// beginWindDown starts the countdown if there is anybody to see it, and otherwise the save.
func (m *machine) beginWindDown(heard *answer) {
	if heard.consoleErr != nil || heard.players == nil || *heard.players == 0 || m.timing.Warning <= 0 {
		m.beginSave()
		return
	}
	m.enter(v1alpha1.StepWarning)
	// Rounded up, so that players get no less than they were promised.
	m.status.Update.StopAt = new(status.Time(m.now.Add(m.timing.Warning + time.Second - 1)))
	m.report(string(v1alpha1.StepWarning), "Players have been warned of the stop at "+m.status.Update.StopAt.UTC().Format(time.RFC3339)+".")
}

func (m *machine) beginSave() {
	m.enter(v1alpha1.StepSaving)
	m.report(string(v1alpha1.StepSaving), "Saving the world.")
}

// report says how a stop is going. One for a suspension is no update.
func (m *machine) report(reason, message string) {
	if status.Updating(m.status) {
		m.say(status.True(reason, message))
	} else {
		m.say(status.False(reason, message))
	}
}

// windDown counts down and saves, and then calls done.
func (m *machine) windDown(done func()) {
	if m.status.Update.Step == v1alpha1.StepWarning {
		m.countDown()
		return
	}
	heard := m.hear(question{kind: askSave, id: m.status.Update.Since.String(), maxAge: saveRetry})
	switch {
	case heard == nil:
	case errors.Is(heard.consoleErr, rcon.ErrSaveFailed):
		m.cannotSave(heard.consoleErr.Error())
	case heard.consoleErr != nil && heard.diskFull():
		m.cannotSave("its volume is full")
	default:
		// With RCON off, silent or refusing, SIGTERM still saves.
		done()
	}
}

// cannotSave keeps the server running, since a stop would lose what is only in memory.
func (m *machine) cannotSave(why string) {
	m.report(reasonSaveFailed, "The server is not stopped, because "+why+". Raise storage.size, free some room, or correct the files' owner.")
	m.pollAfter = saveRetry
}

func (m *machine) countDown() {
	stopAt := m.status.Update.StopAt.Time
	left := stopAt.Sub(m.now)
	if left <= 0 {
		m.beginSave()
		return
	}
	// The stop was rounded up, which must not make a reminder repeat the first warning.
	left = min(left, m.timing.Warning)
	// passed is the first reminder that is not still to come.
	passed, _ := slices.BinarySearch(reminders, left)
	m.wakeBy(stopAt)
	if passed > 0 {
		m.wakeBy(stopAt.Add(-reminders[passed-1]))
	}
	what := "restarts for an update"
	if m.status.Update.Purpose == v1alpha1.PurposeSuspend {
		what = "stops"
	}
	heard := m.hear(question{
		kind: askAnnounce, id: fmt.Sprint(stopAt.Unix(), passed), maxAge: m.timing.Warning,
		text: fmt.Sprintf("The server %s in %s.", what, status.InWords(left)),
	})
	if heard != nil && heard.players != nil && *heard.players == 0 {
		m.beginSave()
	}
}

// commit is the point of no return. One write records the pod to stop and makes the target current;
// the server controller then switches the StatefulSet.
func (m *machine) commit() {
	if !m.planned {
		return // An edit during the countdown may yet take the update back.
	}
	if m.snapshotFirst() {
		return
	}
	st, update, target := m.status, m.status.Update, m.target()
	update.PodUID, update.PreviousPaperVersion = m.pod.UID, st.CurrentPaperVersion
	update.Changed, update.LinkMovedAt = nil, nil
	for _, change := range lock.Diff(m.current.Lock.Lock, target.Lock.Lock) {
		if change.To != nil {
			update.Changed = append(update.Changed, change.Name)
		}
	}
	update.Tolerated = slices.DeleteFunc(slices.Clone(st.DisabledPlugins), func(name string) bool {
		return slices.Contains(update.Changed, name) || (st.LastUpdate != nil && slices.Contains(st.LastUpdate.FailedPlugins, name))
	})
	m.enter(v1alpha1.StepStopping)
	m.say(status.True(string(v1alpha1.StepStopping), "Stopping the server to apply "+status.DescribeUpdate(st)+"."))

	st.Revisions = v1alpha1.Revisions{Current: target.Name}
	st.CurrentPaperVersion, st.AvailableUpdate, st.Requests.UpdateUntil = target.Lock.PaperVersion(), nil, nil
	// What was wrong with the old revision must not fail the new one.
	status.Set(&st.Conditions, v1alpha1.ConditionWorkloadReady, status.Stopping, m.now)
	if status.Get(st.Conditions, v1alpha1.ConditionReconciled).Reason == status.ReasonWorkloadRefused {
		status.Set(&st.Conditions, v1alpha1.ConditionReconciled, status.Unknown(status.ReasonResolving, ""), m.now)
	}
}

// stop deletes the recorded pod, once the StatefulSet is sure to replace it with the target.
func (m *machine) stop() {
	update := m.status.Update
	switch {
	case !m.switched || m.pod.Terminating:
	case !m.pod.Exists() || (m.pod.UID != update.PodUID && m.pod.Revision == m.current.Name):
		m.enter(v1alpha1.StepVerifying)
		m.say(status.True(string(v1alpha1.StepVerifying), "Waiting for the server to come back with its plugins enabled."))
	case m.pod.UID != update.PodUID:
		update.PodUID = m.pod.UID // An eviction has put another pod of the old revision in its place.
	case m.pod.Starting:
		m.wakeBy(m.pod.RecheckAt)
	default:
		m.deletePod = update.PodUID
	}
}
