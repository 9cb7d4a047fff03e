package view_test

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"sigs.k8s.io/yaml"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/cli/view"
)

func viewOf(t *testing.T, status string) view.Server {
	t.Helper()
	var server v1alpha1.PaperMCServer
	server.Status.CurrentPaperVersion = "1.21.4-build-1"
	if err := yaml.UnmarshalStrict([]byte("{"+status+"}"), &server.Status); err != nil {
		t.Fatal(err)
	}
	return view.OfServer(&server)
}

func TestUpdatesInAFewWords(t *testing.T) {
	now := time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC)
	for _, c := range []struct{ update, reason, more, summary, timing string }{
		{`paperVersion: 1.21.4-build-2`, "OutsideWindow", `nextWindow: "2027-01-03T04:00:00Z"`, "build 2", "in 2d4h"},
		{`paperVersion: 26.2-build-1, plugins: [{name: A, version: "1"}, {name: B}]`, "OnRequestOnly", "", "Minecraft 26.2, 2 plugins", "on request"},
		{`paperVersion: 1.21.4-build-1, plugins: [{name: A}], settings: [pod]`, "DiskFull", "", "remove A, pod", "DiskFull"},
		{`paperVersion: 1.21.4-build-1, settings: [pod, rcon]`, "Saving", "phase: Updating, update: {step: Saving}", "settings", "now: saving"},
		{`paperVersion: 1.21.4-build-1`, "OutsideWindow", "stopped: Suspended", "restart", "once resumed"},
		{`paperVersion: 1.21.4-build-1`, "Other", "update: {step: Waiting, waitingFor: ConcurrencyLimit}", "restart", "queued"},
	} {
		server := viewOf(t, fmt.Sprintf("availableUpdate: {%s}, conditions: [{type: Updating, reason: %s}], %s", c.update, c.reason, c.more))
		if summary, timing := server.Update.Summary(), server.UpdateTiming(now); summary != c.summary || timing != c.timing {
			t.Errorf("%s: got %q, %q", c.update, summary, timing)
		}
	}
}

func TestHoldsInAFewWords(t *testing.T) {
	const held = `{reason: HoldsUpgrade, minecraft: "26.2", plugin: `
	for status, want := range map[string]string{
		`notes: [{reason: Assumed, plugin: a}, {reason: TooYoung}, {reason: NotFound, plugin: a}]`:      "",
		"notes: [" + held + "a}, " + held + "a}, " + held + "b}, " + held + "c}]":                       "26.2 by a, b +1",
		`notes: [{reason: Unsupported, minecraft: "26.2", java: 25}]`:                                   "26.2 by Java",
		`notes: [{reason: Unsupported, heldBy: FailedTrial}]`:                                           "",
		`notes: [{reason: HoldsUpgrade, plugin: a, message: "From an older operator."}]`:                "by a",
		`notes: [{reason: Downgrade}]`:                                                                  "by paperVersion",
		`currentPaperVersion: "", notes: [{reason: NotFound, plugin: a}, {reason: Assumed, plugin: b}]`: "by a",
	} {
		if server := viewOf(t, status); server.HoldSummary() != want {
			t.Errorf("%s: got %q", status, server.HoldSummary())
		}
	}
}

func TestOnlyAnUpdateHasAStep(t *testing.T) {
	for purpose, want := range map[string]v1alpha1.UpdateStep{"Update": v1alpha1.StepSaving, "Suspend": "", "Sleep": ""} {
		if got := viewOf(t, "availableUpdate: {}, update: {step: Saving, purpose: "+purpose+"}").Update.Step; got != want {
			t.Errorf("%s: got %q", purpose, got)
		}
	}
}

func TestWhatARequestLetsThrough(t *testing.T) {
	for status, want := range map[string]int{
		`notes: [{plugin: a, cause: c, heldBy: FailedUpdate}, {plugin: a, cause: d, heldBy: FailedUpdate}, {cause: c, heldBy: Soak}]`: 2,
		`notes: [{plugin: a, cause: c, heldBy: FailedTrial}, {reason: Unsupported, plugin: b, cause: c}]`:                             0,
		// An older operator wrote these.
		`notes: [{reason: Unsupported, plugin: a}, {reason: Canary}]`:       1,
		`soak: {}, notes: [{reason: Canary}, {reason: Assumed, plugin: a}]`: 1,
	} {
		if server := viewOf(t, status); len(server.Lifted()) != want {
			t.Errorf("%s: got %+v", status, server.Lifted())
		}
	}
}

func TestGraphReachesEveryPluginFromItsRoots(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	name := func() string { return fmt.Sprint("P", random.IntN(8)) }
	for range 500 {
		var server view.Server
		for range random.IntN(8) {
			server.Plugins = append(server.Plugins, view.ServerPlugin{Name: name(), Requires: []string{name(), name()}[:random.IntN(3)]})
		}
		graph, reached := server.Graph(), map[string]bool{}
		for queue := graph.Roots; len(queue) > 0; queue = queue[1:] {
			if node := graph.Node(queue[0]); node == nil {
				t.Fatalf("%s is no node of %+v", queue[0], graph)
			} else if !reached[node.Name] {
				reached[node.Name], queue = true, append(queue, node.Requires...)
			}
		}
		for _, plugin := range server.Plugins {
			if !reached[plugin.Name] || len(reached) != len(graph.Nodes) {
				t.Fatalf("%s is out of reach, or a node is repeated, in %+v", plugin.Name, graph)
			}
		}
	}
}
