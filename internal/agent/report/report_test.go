package report_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/google/go-cmp/cmp"

	. "mc.k8s.lex.la/minecraft-operator/internal/agent/agenttest"
	"mc.k8s.lex.la/minecraft-operator/internal/agent/report"
	"mc.k8s.lex.la/minecraft-operator/internal/agent/store"
	"mc.k8s.lex.la/minecraft-operator/internal/agent/volume"
	"mc.k8s.lex.la/minecraft-operator/internal/handover"
	"mc.k8s.lex.la/minecraft-operator/internal/lock"
	"mc.k8s.lex.la/minecraft-operator/internal/minecraft/ping"
)

func request(routes http.Handler, method, route string) *httptest.ResponseRecorder {
	recorder := httptest.NewRecorder()
	routes.ServeHTTP(recorder, httptest.NewRequest(method, route, nil))
	return recorder
}

// game answers pings, and hangs up on those that disagree with it about the PROXY protocol.
func game(t *testing.T, proxied bool) net.Listener {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	Must(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			reader := bufio.NewReader(conn)
			if head, _ := reader.Peek(5); (string(head) == "PROXY") == proxied {
				_, _ = conn.Write(ping.Packet{Body: ping.AppendString(nil, `{"players":{"online":3}}`)}.Append(nil))
			}
			_ = conn.Close()
		}
	}()
	return listener
}

func TestReport(t *testing.T) {
	dir, l := t.TempDir(), NewRepository(t).Lock("26.2", "A@1")
	jar := store.Plugins(l)[0].Path
	failed := func(name string) string { return "Could not load '" + name + "' in 'plugins'" }
	Put(t, dir, map[string]string{
		volume.InstalledLock: string(l.Encode()) + "\n", jar: "", "plugins/own.jar": PluginJar("Own", "1"), "plugins/folder.jar/x": "",
		"server.properties": "level-name=survival", "survival/level.dat": LevelDat("26.2"),
		"version_history.json":        `{"currentVersion":"1.21.4-69-bdfad1c (MC: 1.21.4)"}`,
		".paper/version_history.json": `{"currentVersion":"26.2-41-0a1b2c3 (MC: 26.2)"}`,
		volume.LatestLog:              "[01:00:00] [main/ERROR]: " + failed(jar) + "\n[01:00:00] [main/ERROR]: " + failed("plugins/own.jar"),
	})
	staging := handover.Staging{Lock: "next", Done: true}
	routes := report.Routes(Faults{}.Volume(t, dir),
		&report.Sidecar{Game: game(t, false).Addr().String(), Staging: func() handover.Staging { return staging }})

	stored := request(routes, http.MethodGet, handover.RouteLock).Body.Bytes()
	if string(stored) != string(l.Encode())+"\n" {
		t.Errorf("the lock was served as %q", stored)
	}
	var got handover.Report
	Must(t, json.Unmarshal(request(routes, http.MethodGet, handover.RouteReport).Body.Bytes(), &got))
	want := handover.Report{
		Installed: lock.Name(stored), Staging: staging, World: handover.World{Minecraft: "26.2", Build: 41}, Players: new(3),
		UnmanagedJars: []string{"own.jar"},
		Problems:      []handover.Problem{{Plugin: "A", Line: failed(jar)}, {Plugin: "Own", Line: failed("plugins/own.jar")}},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	for name, want := range map[string]string{"survival": "26.2", "world": "", "../survival": ""} {
		var named handover.Report
		Must(t, json.Unmarshal(request(routes, http.MethodGet, handover.RouteReport+"?level-name="+name).Body.Bytes(), &named))
		if named.World.Minecraft != want {
			t.Errorf("the world %s is reported as %+v, want %q", name, named.World, want)
		}
	}
	if code := request(routes, http.MethodPost, handover.RouteReport).Code; code != http.StatusMethodNotAllowed {
		t.Errorf("POST gave %d", code)
	}
}

func TestReadyFollowsThePing(t *testing.T) {
	for _, proxied := range []bool{false, true} {
		listener := game(t, proxied)
		routes := report.Routes(Faults{}.Volume(t, t.TempDir()), &report.Sidecar{Game: listener.Addr().String()})
		for _, want := range []int{http.StatusOK, http.StatusServiceUnavailable} {
			if code := request(routes, http.MethodGet, handover.RouteReady).Code; code != want {
				t.Errorf("proxied %v: got %d, want %d", proxied, code, want)
			}
			_ = listener.Close()
		}
	}
}

func TestHostileVolume(t *testing.T) {
	dir := t.TempDir()
	files := map[string]string{"world/x": "", "logs/x": "", volume.InstalledLock: `{"format":1}`}
	for i := range 150 {
		files[fmt.Sprintf("plugins/%d\n<b>.jar", i)] = ""
	}
	Put(t, dir, files)
	for _, name := range []string{"world/level.dat", volume.LatestLog, "version_history.json"} {
		Must(t, syscall.Mkfifo(filepath.Join(dir, name), 0o644))
	}
	v := Faults{}.Volume(t, dir)
	got := report.Volume(v, "")
	if got.Installed != "" || len(got.UnmanagedJars) != 100 || !strings.Contains(got.World.Unreadable, "not a regular file") {
		t.Errorf("got %+v", got)
	}
	if code := request(report.Routes(v, nil), http.MethodGet, handover.RouteLock).Code; code != http.StatusNotFound {
		t.Errorf("a forged lock gave %d", code)
	}
}
