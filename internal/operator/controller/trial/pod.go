package trial

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
	"mc.k8s.lex.la/minecraft-operator/internal/core/lock"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/status"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/workload"
	"mc.k8s.lex.la/minecraft-operator/internal/minecraft/rcon"
	"mc.k8s.lex.la/minecraft-operator/internal/operator/podclient"
)

const (
	// schedulingPatience leaves an autoscaler time to add a node.
	schedulingPatience = 5 * time.Minute
	// preparingPatience covers pulling the images and downloading the jars.
	preparingPatience = 30 * time.Minute
	rconPatience      = 2 * time.Minute
	rconTimeout       = 15 * time.Second

	// maxQuote and maxQuoted keep a result small, and a quotation within a note.
	maxQuote, maxQuoted = 320, 20

	exitKilled, exitTerminated = 137, 143
	outOfMemory                = "It ran out of memory: raise trial.memory."
)

// progress is what a trial pod amounts to.
type progress struct {
	// result is nil while the trial goes on. It lacks its key and time.
	result *v1alpha1.TrialResult
	// call is the one that the result waits for, if any.
	call      callKind
	recheckAt time.Time
}

// callKind is something slow that is wanted of a trial's pod.
type callKind string

const (
	callLog     callKind = "log"
	callPlugins callKind = "plugins"
)

// answer holds what could be had.
type answer struct {
	report  *agentapi.Report
	plugins []rcon.Plugin
	rconErr error
}

func notRun(message string) progress {
	return progress{result: &v1alpha1.TrialResult{Outcome: v1alpha1.OutcomeNotRun, Message: shorten(message)}}
}

// observePod is pure. The answer is to the call that the same pod led to, or nil.
func observePod(pod *corev1.Pod, tried *lock.Lock, answered *answer, startupTimeout time.Duration, now time.Time) progress {
	// after waits until a deadline, and then gives the trial up.
	after := func(deadline time.Time, message string) progress {
		if now.Before(deadline) {
			return progress{recheckAt: deadline}
		}
		return notRun(message)
	}
	game := status.ContainerStatus(pod.Status.ContainerStatuses, workload.GameContainer)
	exit := game.State.Terminated
	if exit == nil {
		exit = game.LastTerminationState.Terminated
	}
	ready, scheduled := status.PodCondition(pod, corev1.PodReady), status.PodCondition(pod, corev1.PodScheduled)
	switch stuck := status.StuckContainer(pod); {
	case pod.Status.Reason != "" || status.PodCondition(pod, corev1.DisruptionTarget).Status == corev1.ConditionTrue:
		return notRun("The cluster ended its pod. " + agentapi.Text(pod.Status.Reason+" "+pod.Status.Message))
	case stuck.IsFalse():
		return notRun(stuck.Message)
	case exit != nil:
		return ended(exit, answered)
	case pod.Status.Phase == corev1.PodFailed || agentEnded(pod):
		return notRun("Its agent ended before the game had been judged.")
	case game.State.Running != nil && ready.Status == corev1.ConditionTrue:
		return answering(ready.LastTransitionTime.Time, tried, answered, now)
	case game.State.Running != nil:
		if deadline := game.State.Running.StartedAt.Add(startupTimeout); now.Before(deadline) {
			return progress{recheckAt: deadline}
		}
		return crash(fmt.Sprintf("no answer to a ping within startupTimeout (%s)", startupTimeout), answered)
	case scheduled.Reason == corev1.PodReasonUnschedulable:
		return after(scheduled.LastTransitionTime.Add(schedulingPatience), "No node can take its pod: "+agentapi.Text(scheduled.Message))
	}
	return after(pod.CreationTimestamp.Add(preparingPatience), "Its pod did not get as far as starting the game.")
}

func agentEnded(pod *corev1.Pod) bool {
	return slices.ContainsFunc(pod.Status.ContainerStatuses, func(c corev1.ContainerStatus) bool {
		return c.Name == workload.AgentContainer && c.State.Terminated != nil
	})
}

// ended tells a game that was ended from one that ended itself, which Paper often does with code 0.
func ended(exit *corev1.ContainerStateTerminated, answered *answer) progress {
	switch {
	case exit.Reason == "OOMKilled":
		return notRun(outOfMemory)
	case exit.Reason == "StartError":
		return notRun("Java cannot be started: " + agentapi.Text(exit.Message))
	case exit.ExitCode == exitKilled || exit.ExitCode == exitTerminated || strings.Contains(exit.Reason, "Unknown"):
		return notRun("The game was stopped from outside.")
	}
	lines := strings.Split(strings.TrimSpace(exit.Message), "\n")
	return crash(agentapi.Text(fmt.Sprintf("exit code %d %s", exit.ExitCode, lines[len(lines)-1])), answered)
}

// crash quotes the log if that says why, and otherwise what Kubernetes saw.
func crash(seen string, answered *answer) progress {
	if answered == nil {
		return progress{call: callLog}
	}
	if starved := lacksResources(answered, seen); starved != "" {
		return notRun(starved)
	}
	if line := problemOf(answered, ""); line != "" {
		seen = line
	}
	return progress{call: callLog, result: &v1alpha1.TrialResult{Outcome: v1alpha1.OutcomeCrashed, Message: shorten(seen)}}
}

func answering(since time.Time, tried *lock.Lock, answered *answer, now time.Time) progress {
	switch {
	case now.Before(since.Add(status.Settle)):
		return progress{recheckAt: since.Add(status.Settle)}
	case answered == nil || answered.rconErr != nil && now.Before(since.Add(rconPatience)):
		return progress{call: callPlugins}
	case answered.rconErr != nil:
		return notRun(fmt.Sprintf("Its console does not answer: check that no NetworkPolicy keeps the operator from port %d.", workload.TrialRCONPort))
	}
	if starved := lacksResources(answered, ""); starved != "" {
		return notRun(starved)
	}
	result := &v1alpha1.TrialResult{Outcome: v1alpha1.OutcomeStarted}
	for i := range tried.Plugins {
		// Paper bundles spark, and skips a jar of that name.
		name := tried.Plugins[i].Jar.Name
		if name == "spark" || slices.Contains(answered.plugins, rcon.Plugin{Name: name, Enabled: true}) {
			continue
		}
		plugin := v1alpha1.DisabledPlugin{Name: name}
		if len(result.Disabled) < maxQuoted {
			plugin.Log = shorten(problemOf(answered, name))
		}
		result.Disabled = append(result.Disabled, plugin)
	}
	return progress{result: result}
}

// lacksResources recognises the failures that are the trial pod's fault, whichever jar they struck.
func lacksResources(answered *answer, log string) string {
	if answered.report != nil {
		log = fmt.Sprint(log, answered.report.Problems)
	}
	switch {
	case strings.Contains(log, "java.lang.OutOfMemoryError"):
		return outOfMemory
	case strings.Contains(log, "No space left on device"):
		return "Its node ran out of disk space."
	}
	return ""
}

// problemOf returns the log's line about a plugin, or about the server for no name.
func problemOf(answered *answer, plugin string) string {
	if answered.report != nil {
		for _, problem := range answered.report.Problems {
			if problem.Plugin == plugin {
				return problem.Line
			}
		}
	}
	return ""
}

// shorten cuts the middle out of a line, since a log gives the cause at the end.
func shorten(line string) string {
	runes := []rune(strings.TrimSpace(line))
	if len(runes) <= maxQuote {
		return string(runes)
	}
	return string(runes[:maxQuote/2]) + " … " + string(runes[len(runes)-maxQuote/2:])
}

// makeCall is slow, and runs in the background.
func makeCall(ctx context.Context, kind callKind, podIP string, password func(context.Context) ([]byte, error)) answer {
	var answered answer
	if kind == callPlugins {
		answered.plugins, answered.rconErr = listPlugins(ctx, podIP, password)
	}
	// Without a report there is still a verdict, though none that quotes the log.
	answered.report, _ = podclient.Report(ctx, podIP)
	return answered
}

func listPlugins(ctx context.Context, podIP string, password func(context.Context) ([]byte, error)) ([]rcon.Plugin, error) {
	ctx, cancel := context.WithTimeout(ctx, rconTimeout)
	defer cancel()
	secret, err := password(ctx)
	if err != nil {
		return nil, err
	}
	conn, err := podclient.Console(ctx, podIP, workload.TrialRCONPort, string(secret))
	if err != nil {
		return nil, err
	}
	defer func() { _ = conn.Close() }()
	return conn.Plugins(ctx)
}
