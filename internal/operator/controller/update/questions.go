package update

import (
	"context"
	"errors"
	"time"

	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
	"mc.k8s.lex.la/minecraft-operator/internal/minecraft/rcon"
	"mc.k8s.lex.la/minecraft-operator/internal/operator/kube"
	"mc.k8s.lex.la/minecraft-operator/internal/operator/podclient"
)

// question is something slow that the state machine wants of a pod. Each is safe to repeat.
type question struct {
	kind questionKind
	// id tells one occasion for asking from the next.
	id string
	// maxAge is for how long an answer will do.
	maxAge time.Duration
	// text is what askAnnounce tells the players.
	text string
	// commands are what askPlugins runs in each dimension first, and settle is how long it waits to ask a second time.
	commands []string
	settle   time.Duration
}

type questionKind string

const (
	askReport    questionKind = "report"
	askReadiness questionKind = "readiness" // the report and the number of players
	askPlayers   questionKind = "players"   // by ping if that tells, since each use of the console is logged
	askJoin      questionKind = "join"      // of a sleeper
	askAnnounce  questionKind = "announce"
	askSave      questionKind = "save"
	askPlugins   questionKind = "plugins" // the report and the list of plugins
)

// answer holds what was asked for and could be had.
type answer struct {
	to         string
	report     *agentapi.Report
	players    *int
	plugins    []rcon.Plugin
	consoleErr error
}

const (
	// commandTimeout tells a silent console from a working one. A save alone may take longer.
	commandTimeout = 10 * time.Second
	pluginRetries  = 3
	maxPlugins     = 500
)

// diskFull is false where the agent does not say.
func (a *answer) diskFull() bool {
	return a.report != nil && a.report.Disk != nil && a.report.Disk.Full()
}

// interview puts questions to one pod.
type interview struct {
	podIP, sleeperIP string
	saveTimeout      time.Duration
	login            kube.Login
}

func (i interview) ask(ctx context.Context, asked question) answer {
	heard := answer{to: asked.id}
	// A report that cannot be had is nil, which each step explains in its own way.
	if asked.kind == askJoin {
		heard.report, _ = podclient.AwaitJoin(ctx, i.sleeperIP)
		return heard
	}
	if asked.kind == askPlugins {
		i.askPlugins(ctx, asked, &heard)
	}
	if asked.kind != askAnnounce {
		if heard.report, _ = podclient.Report(ctx, i.podIP); heard.report != nil {
			heard.players = heard.report.Players
		}
	}
	if asked.kind != askReport && asked.kind != askPlugins && (asked.kind != askPlayers || heard.players == nil) {
		heard.consoleErr = i.useConsole(ctx, asked, &heard)
	}
	return heard
}

// askPlugins asks twice. The first answer comes once the start has ended, which is later than the first ping,
// and plugins go on disabling themselves for some seconds after that.
func (i interview) askPlugins(ctx context.Context, asked question, heard *answer) {
	list := func() {
		heard.consoleErr = i.useConsole(ctx, asked, heard)
		// A server is at its busiest just after its start, and silence here would let an update pass unchecked.
		for retries := pluginRetries; retries > 0 && errors.Is(heard.consoleErr, context.DeadlineExceeded); retries-- {
			heard.consoleErr = i.useConsole(ctx, asked, heard)
		}
	}
	list()
	if asked.settle == 0 || heard.consoleErr != nil || len(heard.plugins) == 0 {
		return
	}
	select {
	case <-time.After(asked.settle):
		asked.commands = nil
		list()
	case <-ctx.Done():
		heard.consoleErr = ctx.Err()
	}
}

func (i interview) useConsole(ctx context.Context, asked question, heard *answer) error {
	quick, cancel := context.WithTimeout(ctx, commandTimeout)
	defer cancel()
	conn, err := i.login(quick)
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close() }()

	if asked.kind == askPlugins {
		for _, command := range asked.commands {
			if err := conn.InEachDimension(quick, command); err != nil {
				return err
			}
		}
		listed, err := conn.Plugins(quick)
		heard.plugins = nil
		for _, plugin := range listed[:min(len(listed), maxPlugins)] {
			heard.plugins = append(heard.plugins, rcon.Plugin{Name: agentapi.Text(plugin.Name), Enabled: plugin.Enabled})
		}
		return err
	}
	// Any reply at all shows that the main thread is alive, and so that a long wait for a save is worth it.
	if players, err := conn.Players(quick); err == nil {
		heard.players = &players
	} else if quick.Err() != nil {
		return err
	}
	switch asked.kind {
	case askAnnounce:
		return conn.Announce(quick, asked.text)
	case askSave:
		patient, cancel := context.WithTimeout(ctx, i.saveTimeout)
		defer cancel()
		return conn.Save(patient, podclient.Disk(i.podIP))
	default:
		return nil
	}
}
