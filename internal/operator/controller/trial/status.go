package trial

import (
	"fmt"
	"slices"
	"time"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/core/lock"
	"mc.k8s.lex.la/minecraft-operator/internal/core/version"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/status"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/workload"
)

const (
	firstRetry, longestRetry = 15 * time.Second, 30 * time.Minute
	// maxSetAside bounds a status. The oldest go first.
	maxSetAside = 100
)

// results are a namespace's, by key.
type results map[string]v1alpha1.TrialResult

// add prefers a verdict to none, and then the later result.
func (r results) add(result v1alpha1.TrialResult) {
	known, found := r[result.Key]
	switch {
	case !found || conclusive(&result) && !conclusive(&known):
	case conclusive(&result) != conclusive(&known) || !result.At.After(known.At.Time) && result.Attempts <= known.Attempts:
		return
	}
	r[result.Key] = result
}

func conclusive(result *v1alpha1.TrialResult) bool { return result.Outcome != v1alpha1.OutcomeNotRun }

func retryAt(result *v1alpha1.TrialResult) time.Time {
	const doublings = 8
	return result.At.Add(min(firstRetry<<min(max(result.Attempts-1, 0), doublings), longestRetry))
}

// subject is a server that has trials turned on.
type subject struct {
	server  *v1alpha1.PaperMCServer
	current *lock.Lock
	// target is nil unless an update needs a trial.
	target *lock.Sealed
}

// assessment is how a subject stands.
type assessment struct {
	status *v1alpha1.TrialStatus
	// need is the lock to try now, under key. It is nil during a back-off, which ends at retryAt.
	need    *lock.Lock
	key     string
	retryAt time.Time
}

// assess is pure. The status that it returns has only the results that it rests on, which is how the
// others are collected. With a trial to run, its phase is Queued.
func assess(s *subject, known results, now time.Time) assessment {
	status := &v1alpha1.TrialStatus{}
	if before := s.server.Status.Trial; before != nil {
		status.Retried = before.Retried
		status.SetAside = slices.DeleteFunc(slices.Clone(before.SetAside), func(aside v1alpha1.SetAsideRelease) bool { return superseded(&aside, s.current) })
	}
	resultOf := func(l *lock.Lock) *v1alpha1.TrialResult {
		result, found := known[workload.TrialKey(s.server, l)]
		if found && !slices.ContainsFunc(status.Results, func(used v1alpha1.TrialResult) bool { return used.Key == result.Key }) {
			status.Results = append(status.Results, result)
		}
		if !found || !conclusive(&result) {
			return nil
		}
		return &result
	}
	exclude := s.server.Spec.Trial.ExcludePlugins
	// The trial that an update passed is the baseline of the next one.
	resultOf(without(s.current, func(jar *lock.Plugin) bool { return slices.Contains(exclude, jar.Resource) }))
	found := assessment{status: status}
	if s.target == nil {
		return found
	}
	decided := judge(s.current, s.target.Lock, exclude, resultOf)
	status.Lock, status.Message = s.target.Files, decided.message
	switch {
	case decided.passed:
		status.Phase = v1alpha1.TrialPassed
	case decided.need == nil:
		status.Phase, status.SetAside = v1alpha1.TrialFailed, withCulprits(status.SetAside, decided.culprits, now)
	default:
		status.Phase, found.need, found.key = v1alpha1.TrialQueued, decided.need, workload.TrialKey(s.server, decided.need)
		if last, tried := known[found.key]; tried && now.Before(retryAt(&last)) {
			status.Phase, found.need, found.retryAt = v1alpha1.TrialRetrying, nil, retryAt(&last)
			status.Message = fmt.Sprintf("The trial could not run, which is no verdict, and is tried again at %s. %s",
				found.retryAt.UTC().Format(time.RFC3339), last.Message)
		}
	}
	return found
}

func withCulprits(all, culprits []v1alpha1.SetAsideRelease, now time.Time) []v1alpha1.SetAsideRelease {
	for _, culprit := range culprits {
		if !slices.ContainsFunc(all, func(aside v1alpha1.SetAsideRelease) bool { return aside.ReleaseID == culprit.ReleaseID }) {
			culprit.At = status.Time(now)
			all = append(all, culprit)
		}
	}
	return all[max(len(all)-maxSetAside, 0):]
}

// superseded reports whether a server has moved past what was set aside, and so cannot choose it again.
func superseded(aside *v1alpha1.SetAsideRelease, current *lock.Lock) bool {
	on, onErr := version.ParseMinecraft(aside.Minecraft)
	home, homeErr := version.ParseMinecraft(current.Minecraft)
	if onErr != nil || homeErr != nil || on != home {
		return onErr != nil || homeErr == nil && on < home
	}
	if aside.Name == "" {
		_, build, err := version.ParseBuild(aside.Version)
		return err != nil || build <= current.Build
	}
	jar := current.Plugin(aside.Name)
	return jar != nil && (jar.File.Hash == aside.Hash || jar.PublishedAt.After(aside.At.Time))
}

// forgetFailures leaves a status only the trials that went well.
func forgetFailures(status *v1alpha1.TrialStatus) {
	status.SetAside = nil
	status.Results = slices.DeleteFunc(status.Results, func(result v1alpha1.TrialResult) bool {
		return result.Outcome != v1alpha1.OutcomeStarted || len(result.Disabled) > 0
	})
}

// events returns what has changed between two statuses. The first may be nil.
func events(before, after *v1alpha1.TrialStatus) []status.Event {
	if after == nil || before != nil && before.Phase == after.Phase && before.Lock == after.Lock {
		return nil
	}
	var event status.Event
	switch after.Phase {
	case v1alpha1.TrialPassed:
		event = status.Normal("TrialPassed", after.Message)
	case v1alpha1.TrialFailed:
		event = status.Warning("TrialFailed", after.Message)
	case v1alpha1.TrialRetrying:
		event = status.Warning("TrialNotRun", after.Message)
	default:
		return nil
	}
	return []status.Event{event}
}
