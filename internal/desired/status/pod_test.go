package status_test

import (
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/status"
)

func TestObservePod(t *testing.T) {
	const (
		start   = `"2026-12-01T00:00:00Z"`
		running = `state: {running: {startedAt: ` + start + `}}`
		exit    = `{terminated: {exitCode: 137, reason: OOMKilled, startedAt: ` + start + `, finishedAt: ` + start + `}}`
		game    = `containerStatuses: [{name: papermc, image: java, `
		install = `initContainerStatuses: [{name: install, `
		unready = `conditions: [{type: Ready, status: "False", lastTransitionTime: ` + start + `}], `
		pending = `conditions: [{type: PodScheduled, reason: Unschedulable, lastTransitionTime: ` + start + `}]`
	)
	for _, c := range []struct {
		name, status    string
		age             time.Duration
		reason, message string
		fault, starting bool
	}{
		{name: "up", status: `conditions: [{type: Ready, status: "True"}], ` + game + running + `}]`, reason: "Answering"},
		{name: "migrating", status: game + running + `}]`, age: 29 * time.Minute, reason: "Starting", starting: true},
		{name: "too slow", status: game + running + `}]`, age: 30 * time.Minute, reason: "StartupTimeout", fault: true},
		{name: "briefly silent", status: unready + game + `restartCount: 7, ` + running + `}]`, age: time.Minute, reason: "NotAnswering"},
		{name: "long silent", status: unready + game + `restartCount: 7, ` + running + `}]`, age: 3 * time.Minute, reason: "Unresponsive", fault: true},
		{name: "one crash", status: game + `state: ` + exit + `}]`, reason: "Starting"},
		{name: "a second crash", status: game + `restartCount: 1, state: ` + exit + `, lastState: ` + exit + `}]`, reason: "Crashing", message: "out of memory", fault: true},
		{name: "backing off", status: game + `restartCount: 1, state: {waiting: {reason: CrashLoopBackOff}}, lastState: ` + exit + `}]`, reason: "Crashing", fault: true},
		{name: "another try", status: game + `restartCount: 2, ` + running + `, lastState: ` + exit + `}]`, reason: "Crashing", fault: true, starting: true},
		{name: "no image", status: game + `state: {waiting: {reason: ErrImagePull}}}]`, reason: "CannotStart", message: "image java", fault: true},
		{name: "evicted a moment ago", status: pending, age: time.Second, reason: "Creating"},
		{name: "no node", status: pending, age: time.Minute, reason: "Unschedulable", fault: true},
		{name: "installing", status: install + running + `}]`, age: time.Minute, reason: "Preparing"},
		{name: "rebooted", status: install + running + `}, {name: agent, state: {terminated: {exitCode: 255, reason: Unknown}}}]`, reason: "Preparing"},
		{name: "refused", status: install + `state: {terminated: {exitCode: 1, message: '{"reason":"WorldNewer","message":"a\nb"}'}}}]`, reason: "WorldNewer", message: "a b", fault: true},
		{name: "not launched", status: game + `restartCount: 1, state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {exitCode: 125, message: '{"reason":"WorldOlder"}'}}}]`, reason: "WorldOlder", fault: true},
		{name: "a made-up reason", status: install + `state: {terminated: {exitCode: 1, message: '{"reason":"Stopped"}'}}}]`, reason: "InstallFailed", fault: true},
	} {
		var pod corev1.Pod
		if err := yaml.UnmarshalStrict([]byte(`{metadata: {uid: pod, creationTimestamp: `+start+`}, status: {`+c.status+`}}`), &pod); err != nil {
			t.Fatalf("%s: %v", c.name, err)
		}
		server := &v1alpha1.PaperMCServer{Status: v1alpha1.PaperMCServerStatus{CheckedRun: "pod/7"}}
		got := status.ObservePod(&pod, server, 30*time.Minute, pod.CreationTimestamp.Add(c.age))
		if got.Health.Reason != c.reason || !strings.Contains(got.Health.Message, c.message) || status.IsPodFault(got.Health) != c.fault || got.Starting != c.starting {
			t.Errorf("%s: got %+v", c.name, got)
		}
	}
}
