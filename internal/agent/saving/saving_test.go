package saving_test

import (
	"net"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"github.com/gorcon/rcon"

	. "mc.k8s.lex.la/minecraft-operator/internal/agent/agenttest"
	"mc.k8s.lex.la/minecraft-operator/internal/agent/saving"
	"mc.k8s.lex.la/minecraft-operator/internal/agent/volume"
	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
)

// pod is a guard, and a console that records its commands.
type pod struct {
	*testing.T
	saving.Guard
	holds    fstest.MapFS
	listener net.Listener

	mu       sync.Mutex
	commands []string
	replies  map[string]string
}

func newPod(t *testing.T) *pod {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	Must(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	host, port, err := net.SplitHostPort(listener.Addr().String())
	Must(t, err)
	folder, err := volume.Dir(t.TempDir())
	Must(t, err)
	p := &pod{T: t, holds: fstest.MapFS{}, listener: listener, replies: map[string]string{
		"save-off": "Automatic saving is now disabled", "save-on": "Automatic saving is now enabled", "save-all flush": "Saved the game",
	}}
	p.Game = &saving.Game{Volume: volume.New(folder), Holds: p.holds, Host: host, Revision: fstest.MapFS{
		agentapi.SetupKey: {Data: []byte(`{"properties": {"enable-rcon": "true", "rcon.password": "secret", "rcon.port": "` + port + `"}}`)},
	}}
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			go p.serve(conn)
		}
	}()
	return p
}

func (p *pod) serve(conn net.Conn) {
	defer conn.Close()
	for {
		var request rcon.Packet
		if _, err := request.ReadFrom(conn); err != nil {
			return
		}
		reply := rcon.NewPacket(rcon.SERVERDATA_AUTH_RESPONSE, request.ID, "")
		if request.Type == rcon.SERVERDATA_EXECCOMMAND {
			command := strings.TrimPrefix(request.Body(), "minecraft:")
			p.mu.Lock()
			p.commands = append(p.commands, command)
			reply = rcon.NewPacket(rcon.SERVERDATA_RESPONSE_VALUE, request.ID, p.replies[command])
			p.mu.Unlock()
		}
		_, _ = reply.WriteTo(conn)
	}
}

func (p *pod) answer(command, reply string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.replies[command] = reply
}

func (p *pod) hold(value string) { p.holds[agentapi.HoldKey] = &fstest.MapFile{Data: []byte(value)} }

// expect lets the guard look at a later time, and requires the commands since the last look.
func (p *pod) expect(later time.Duration, want string) {
	p.Helper()
	p.Check(p.Context(), time.Now().Add(later))
	p.mu.Lock()
	defer p.mu.Unlock()
	if got := strings.Join(p.commands, ", "); got != want {
		p.Errorf("after %s: got %q, want %q", later, got, want)
	}
	p.commands = nil
}

func TestAHoldRunsOutOnce(t *testing.T) {
	p := newPod(t)
	p.expect(0, "")
	hold := agentapi.Hold(5*time.Minute, "one")
	p.hold(hold)
	if p.expect(0, ""); p.State().Hold != hold {
		t.Errorf("reports %+v", p.State())
	}
	p.expect(4*time.Minute, "")
	p.answer("save-on", "Unknown command")
	p.expect(6*time.Minute, "save-on")
	p.answer("save-on", "Saving is already turned on")
	p.expect(7*time.Minute, "save-on")
	p.expect(time.Hour, "")
}

func TestAHoldThatIsLiftedEndsAtOnce(t *testing.T) {
	p := newPod(t)
	p.hold(agentapi.Hold(5*time.Minute, "one"))
	p.expect(0, "")
	p.hold("")
	p.expect(time.Second, "save-on")
}

func TestABackupThatNeverEnds(t *testing.T) {
	p := newPod(t)
	Must(t, p.Game.BeginBackup(t.Context()))
	if p.expect(0, "save-off, save-all, save-all flush"); !p.State().Backup {
		t.Error("the backup is not reported")
	}
	p.Guard = saving.Guard{Game: p.Game} // The sidecar is started again.
	p.expect(agentapi.BackupLimit-time.Minute, "")
	p.expect(agentapi.BackupLimit+time.Second, "save-on")
}

func TestABackupAndASnapshotOverlap(t *testing.T) {
	p := newPod(t)
	Must(t, p.Game.BeginBackup(t.Context()))
	p.hold(agentapi.Hold(5*time.Minute, "one"))
	Must(t, p.Game.EndBackup(t.Context()))
	p.expect(0, "save-off, save-all, save-all flush")
	Must(t, p.Game.BeginBackup(t.Context()))
	p.hold("")
	p.expect(0, "save-off, save-all, save-all flush")
	Must(t, p.Game.EndBackup(t.Context()))
	p.expect(0, "save-on, save-on")
}

func TestABackupThatCannotSaveLeavesSavingOn(t *testing.T) {
	p := newPod(t)
	p.answer("save-all flush", "Unable to save the game")
	if p.Game.BeginBackup(t.Context()) == nil {
		t.Error("no error")
	}
	p.expect(0, "save-off, save-all, save-all flush, save-on, save-on")
}

func TestAGameThatIsDownNeedsNoSave(t *testing.T) {
	p := newPod(t)
	Must(t, p.listener.Close())
	Must(t, p.Game.BeginBackup(t.Context()))
	Must(t, p.Game.EndBackup(t.Context()))
	if p.expect(0, ""); p.State().Backup {
		t.Error("a backup holds saving off")
	}
}

func TestABadPortIsNotQuoted(t *testing.T) {
	p := newPod(t)
	p.Game.Revision = nil
	Must(t, p.Game.Volume.Write(volume.Properties, []byte("enable-rcon=true\nrcon.port=1\\\nrcon.password=hunter2")))
	if err := p.Game.BeginBackup(t.Context()); err == nil || !strings.Contains(err.Error(), "rcon.port") || strings.Contains(err.Error(), "hunter2") {
		t.Errorf("got %v", err)
	}
}

func TestAHookInTheGamesContainerSeesThatNothingWasWritten(t *testing.T) {
	p := newPod(t)
	_, port, _ := net.SplitHostPort(p.listener.Addr().String())
	p.Game.Revision = nil
	Must(t, p.Game.Volume.Write(volume.Properties, []byte("enable-rcon=true\nrcon.password=secret\nrcon.port="+port)))
	Must(t, p.Game.Volume.Write("world/level.dat", []byte(LevelDat("26.2"))))
	if err := p.Game.BeginBackup(t.Context()); err == nil || !strings.Contains(err.Error(), "level.dat was not written") {
		t.Errorf("got %v", err)
	}
}
