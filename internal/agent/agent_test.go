package agent_test

import (
	"context"
	"encoding/json"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"mc.k8s.lex.la/minecraft-operator/internal/agent"
	. "mc.k8s.lex.la/minecraft-operator/internal/agent/agenttest"
	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
	"mc.k8s.lex.la/minecraft-operator/internal/core/lock"
)

func newPod(t *testing.T, l *lock.Lock) agent.Pod {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	Must(t, err)
	Must(t, listener.Close())
	pod := agent.Pod{
		DataDir: t.TempDir(), RevisionDir: t.TempDir(), StagingDir: t.TempDir(),
		TerminationLog: filepath.Join(t.TempDir(), "log"), Listen: listener.Addr().String(),
		Environ: []string{"MC_ALLOWED_HOSTS=127.0.0.1"},
	}
	Must(t, os.CopyFS(pod.RevisionDir, Revision(l, nil)))
	return pod
}

// awaitReport runs a command until its report satisfies done.
func awaitReport(t *testing.T, pod agent.Pod, command func(context.Context) error, done func(agentapi.Report) bool) {
	ctx, stop := context.WithCancel(t.Context())
	ended := make(chan error, 1)
	go func() { ended <- command(ctx) }()
	Eventually(t, "the report is right", func() bool {
		response, err := http.Get("http://" + pod.Listen + agentapi.RouteReport)
		if err != nil {
			return false
		}
		defer response.Body.Close()
		var report agentapi.Report
		return json.NewDecoder(response.Body).Decode(&report) == nil && done(report)
	})
	stop()
	Must(t, <-ended)
}

func TestInstallServeInspect(t *testing.T) {
	repository := NewRepository(t)
	current, next := repository.Lock("1.21.4"), repository.Lock("1.21.5")
	pod := newPod(t, current)
	Must(t, pod.Install(t.Context()))
	Put(t, pod.StagingDir, map[string]string{agentapi.LockKey: string(next.Encode())})
	awaitReport(t, pod, pod.Serve, func(r agentapi.Report) bool { return r.Staging.Done })
	awaitReport(t, pod, pod.Inspect, func(r agentapi.Report) bool { return r.Installed == lock.Name(current.Encode()) })
}

func TestAccessReplacesTheEnvironmentAndFailureIsLogged(t *testing.T) {
	pod := newPod(t, NewRepository(t).Lock("1.21.4"))
	Put(t, pod.StagingDir, map[string]string{agentapi.AccessKey: "{}"})
	if pod.Install(t.Context()) == nil {
		t.Fatal("downloaded from a host that is no longer allowed")
	}
	logged, err := os.ReadFile(pod.TerminationLog)
	Must(t, err)
	var failure agentapi.Failure
	Must(t, json.Unmarshal(logged, &failure))
	if failure.Reason != agentapi.DownloadFailed || !strings.Contains(failure.Message, "Paper 1.21.4") {
		t.Errorf("got %+v", failure)
	}
}

func TestBinaryHoldsNoKubernetes(t *testing.T) {
	imports, err := exec.Command("go", "list", "-deps", "../../cmd/agent").Output()
	Must(t, err)
	for _, name := range strings.Fields(string(imports)) {
		if strings.HasPrefix(name, "k8s.io/") || strings.HasPrefix(name, "sigs.k8s.io/") || name == "testing" {
			t.Errorf("the agent imports %s", name)
		}
	}
}
