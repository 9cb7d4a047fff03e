package trial

import (
	"fmt"
	"slices"
	"strings"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/core/lock"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/status"
)

const tryAgain = "To try again, set the retry-trial annotation."

// verdict is what the trials so far say about an update.
type verdict struct {
	// need is the lock to try next, or nil if the verdict is final.
	need   *lock.Lock
	passed bool
	// message says why need is tried, or explains the final verdict.
	message string
	// culprits lack their time.
	culprits []v1alpha1.SetAsideRelease
}

// inquiry judges one update. It is pure, and is made afresh each time from the results that there are.
type inquiry struct {
	current, target *lock.Lock
	// resultOf returns how a lock's trial ended, or nil if it has yet to run.
	resultOf func(*lock.Lock) *v1alpha1.TrialResult
	// untried names the plugins that crash a trial of the current lock too.
	untried []string
}

// judge decides on an update from one lock to another, less the Plugins that the user has excluded.
func judge(current, target *lock.Lock, exclude []string, resultOf func(*lock.Lock) *v1alpha1.TrialResult) verdict {
	q := &inquiry{current: current, target: target, resultOf: resultOf}
	q.leaveOut(func(jar *lock.Plugin) bool { return slices.Contains(exclude, jar.Resource) })
	return q.decide()
}

func (q *inquiry) leaveOut(drop func(*lock.Plugin) bool) {
	q.current, q.target = without(q.current, drop), without(q.target, drop)
}

func (q *inquiry) decide() verdict {
	if q.current.Fingerprint() == q.target.Fingerprint() {
		return q.pass("Only plugins that are left out of trials change.")
	}
	result := q.resultOf(q.target)
	if result == nil {
		return verdict{need: q.target, message: "Trying the update on an empty world."}
	}
	failed := rootFailures(q.target, result)
	if !crashed(result) && len(failed) == 0 {
		return q.pass("Paper started and every plugin enabled.")
	}
	baseline := &v1alpha1.TrialResult{}
	if crashed(result) || slices.ContainsFunc(failed, func(jar *lock.Plugin) bool { return q.current.Plugin(jar.Jar.Name) != nil }) {
		if baseline = q.resultOf(q.current); baseline == nil {
			return verdict{need: q.current, message: "The update failed, so the present jars are tried for comparison."}
		}
	}
	switch {
	case crashed(baseline):
		return q.leaveOutCrasher(baseline)
	case crashed(result):
		return q.isolate("the server crashed", result.Message, crashed)
	}
	return q.blame(failed, result, baseline)
}

func crashed(result *v1alpha1.TrialResult) bool { return result.Outcome == v1alpha1.OutcomeCrashed }

func disabled(result *v1alpha1.TrialResult, name string) *v1alpha1.DisabledPlugin {
	if i := slices.IndexFunc(result.Disabled, func(plugin v1alpha1.DisabledPlugin) bool { return plugin.Name == name }); i >= 0 {
		return &result.Disabled[i]
	}
	return nil
}

// rootFailures leaves out the plugins that are disabled only because one that they depend on is.
func rootFailures(l *lock.Lock, result *v1alpha1.TrialResult) []*lock.Plugin {
	var all, roots []*lock.Plugin
	for _, jar := range inLoadOrder(l) {
		if disabled(result, jar.Jar.Name) == nil {
			continue
		}
		if !slices.ContainsFunc(all, func(other *lock.Plugin) bool { return jar.Jar.DependsOn(&other.Jar) }) {
			roots = append(roots, jar)
		}
		all = append(all, jar)
	}
	return roots
}

// blame sets aside each failed plugin that is new, or new to this Minecraft version. Any other has been broken by something else.
func (q *inquiry) blame(failed []*lock.Plugin, result, baseline *v1alpha1.TrialResult) verdict {
	var culprits []v1alpha1.SetAsideRelease
	var tolerated, victims []string
	for _, jar := range failed {
		name := jar.Jar.Name
		switch old := q.current.Plugin(name); {
		case disabled(baseline, name) != nil:
			tolerated = append(tolerated, name)
		case old == nil || old.File.Hash != jar.File.Hash || q.current.Minecraft != q.target.Minecraft:
			culprits = append(culprits, q.culprit(jar, quote("it did not enable", disabled(result, name).Log)))
		default:
			victims = append(victims, name)
		}
	}
	switch {
	case len(culprits) > 0:
		return setAside(culprits...)
	case len(victims) > 0:
		victim := victims[0]
		return q.isolate(victim+" did not enable", disabled(result, victim).Log, func(r *v1alpha1.TrialResult) bool {
			return crashed(r) || disabled(r, victim) != nil
		})
	}
	return q.pass("Paper started. These plugins did not enable, as in a trial of the present jars, and so do not count: " + status.List(tolerated) + ".")
}

// isolate finds the change that brings a symptom about. Across Minecraft versions every plugin is a suspect.
func (q *inquiry) isolate(symptom, log string, shows func(*v1alpha1.TrialResult) bool) verdict {
	plugins := q.current.Plugins
	if q.current.Minecraft != q.target.Minecraft {
		plugins = nil
	}
	switch found, settled := q.bisect(steps(q.current, plugins, q.target), shows); {
	case !settled:
		return verdict{need: found.lock, message: "With the update " + symptom + ", so parts of it are tried to find the cause."}
	case found.To != nil:
		return setAside(q.culprit(found.To, quote("with it "+symptom, log)))
	case found.From != nil:
		return verdict{message: fmt.Sprintf("The trial failed: %s. Keep that plugin, or add the one that needs it to trial.excludePlugins. %s",
			quote("without "+found.Name+" "+symptom, log), tryAgain)}
	case q.current.Paper.Hash == q.target.Paper.Hash:
		return verdict{message: fmt.Sprintf("The trial failed: %s. Set javaVersion back to %d. %s",
			quote(fmt.Sprintf("on Java %d %s", q.target.Java, symptom), log), q.current.Java, tryAgain)}
	}
	return setAside(v1alpha1.SetAsideRelease{
		ReleaseID: v1alpha1.ReleaseID{Version: q.target.PaperVersion(), Hash: q.target.Paper.Hash, Minecraft: q.target.Minecraft},
		Message:   quote("with it "+symptom, log),
	})
}

// leaveOutCrasher goes on without a plugin that ends the server even in its present release, as some do without their database.
func (q *inquiry) leaveOutCrasher(baseline *v1alpha1.TrialResult) verdict {
	found, settled := q.bisect(steps(nil, nil, q.current), crashed)
	switch {
	case !settled:
		return verdict{need: found.lock, message: "The present jars crash in a trial too, so parts of them are tried to find the cause."}
	case found.To == nil:
		return verdict{message: "Trials can tell nothing here: " + quote("even the present Paper, with no plugins, crashed", baseline.Message) +
			". Check trial.memory and the image, or turn trials off. " + tryAgain}
	}
	q.untried = append(q.untried, found.Name)
	q.leaveOut(func(jar *lock.Plugin) bool { return jar.Jar.Name == found.Name })
	return q.decide()
}

// bisect returns the first step that shows a symptom, which the last one is known to. Until that is
// settled it returns the step to try.
func (q *inquiry) bisect(path []step, shows func(*v1alpha1.TrialResult) bool) (found step, settled bool) {
	good, bad := -1, len(path)-1
	for bad-good > 1 {
		middle := (good + bad) / 2
		switch result := q.resultOf(path[middle].lock); {
		case result == nil:
			return path[middle], false
		case shows(result):
			bad = middle
		default:
			good = middle
		}
	}
	return path[bad], true
}

func (q *inquiry) culprit(jar *lock.Plugin, message string) v1alpha1.SetAsideRelease {
	return v1alpha1.SetAsideRelease{
		ReleaseID: v1alpha1.ReleaseID{Name: jar.Jar.Name, Version: jar.Version, Hash: jar.File.Hash, Minecraft: q.target.Minecraft},
		Plugin:    jar.Resource, Message: message,
	}
}

func (q *inquiry) pass(message string) verdict {
	if len(q.untried) > 0 {
		message += " Left out, since the present release crashes a trial too: " + status.List(q.untried) + "."
	}
	return verdict{passed: true, message: message}
}

func setAside(culprits ...v1alpha1.SetAsideRelease) verdict {
	var sentences []string
	for i := range culprits[:min(len(culprits), 3)] {
		sentences = append(sentences, describe(&culprits[i]))
	}
	return verdict{message: strings.Join(sentences, " "), culprits: culprits}
}

func describe(culprit *v1alpha1.SetAsideRelease) string {
	name := culprit.Name
	if name == "" {
		name = "Paper"
	}
	return fmt.Sprintf("%s %s is set aside for Minecraft %s: %s.", name, culprit.Version, culprit.Minecraft, culprit.Message)
}

func quote(what, log string) string {
	if log == "" {
		return what
	}
	return what + ` ("` + log + `")`
}
