// Package peer talks to a server's pod: to the agent over HTTP, and to the game over RCON.
package peer

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"
	"unicode"

	"mc.k8s.lex.la/minecraft-operator/internal/handover"
	"mc.k8s.lex.la/minecraft-operator/internal/lock"
	"mc.k8s.lex.la/minecraft-operator/internal/minecraft/console"
)

const (
	agentTimeout = 10 * time.Second
	maxReply     = 1 << 20
	maxListed    = 100
	maxText      = 600
)

// ErrNoLock means that the volume holds no lock.
var ErrNoLock = errors.New("the volume holds no lock")

// agents goes straight to pods: through no proxy, and after no redirect, since a plugin could be answering.
var agents = &http.Client{
	Transport:     &http.Transport{DisableKeepAlives: true, MaxResponseHeaderBytes: 16 << 10},
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

// Report asks a pod's agent what it sees. The answer is cut down to what is safe to put in a status.
func Report(ctx context.Context, podIP string) (*handover.Report, error) {
	return report(ctx, podIP, handover.RouteReport, agentTimeout)
}

// ReportOn is Report for the world where a spec puts it.
func ReportOn(ctx context.Context, podIP string, location handover.Location) (*handover.Report, error) {
	return report(ctx, podIP, handover.RouteReport+"?"+location.Query().Encode(), agentTimeout)
}

// BriefReport is the part of a Report that is cheap enough to ask for all day.
func BriefReport(ctx context.Context, podIP string) (*handover.Report, error) {
	return report(ctx, podIP, handover.RouteReport+"?"+handover.ParamBrief, agentTimeout)
}

// Disk lets a save see whether it has reached a pod's volume.
func Disk(podIP string) console.DiskLook {
	return func(ctx context.Context, logFrom *int64) (*handover.Disk, error) {
		query := url.Values{handover.ParamBrief: {""}}
		if logFrom != nil {
			query.Set(handover.ParamLogFrom, strconv.FormatInt(*logFrom, 10))
		}
		heard, err := report(ctx, podIP, handover.RouteReport+"?"+query.Encode(), agentTimeout)
		if err != nil {
			return nil, err
		}
		return heard.Disk, nil
	}
}

// AwaitJoin is Report for a sleeper, which answers when a player tries to join, or after a while.
func AwaitJoin(ctx context.Context, podIP string) (*handover.Report, error) {
	return report(ctx, podIP, handover.RouteJoin, handover.JoinWait+agentTimeout)
}

func report(ctx context.Context, podIP, route string, timeout time.Duration) (*handover.Report, error) {
	body, err := get(ctx, podIP, route, timeout)
	if err != nil {
		return nil, err
	}
	var report handover.Report
	if err := json.Unmarshal(body, &report); err != nil {
		return nil, fmt.Errorf("the agent's report is malformed: %w", err)
	}
	world, survey := &report.World, &report.Survey
	world.Dir, world.Minecraft, world.Unreadable = Text(world.Dir), Text(world.Minecraft), Text(world.Unreadable)
	survey.Entries, survey.Worlds = Texts(survey.Entries), survey.Worlds[:min(len(survey.Worlds), maxListed)]
	for i, other := range survey.Worlds {
		survey.Worlds[i] = handover.OtherWorld{Dir: Text(other.Dir), Server: Text(other.Server)}
	}
	if report.Disk != nil {
		report.Disk.WriteFailure = Text(report.Disk.WriteFailure)
	}
	report.UnmanagedJars, report.UnmanagedPlugins = Texts(report.UnmanagedJars), Texts(report.UnmanagedPlugins)
	report.Problems = report.Problems[:min(len(report.Problems), maxListed)]
	for i, problem := range report.Problems {
		report.Problems[i] = handover.Problem{Plugin: Text(problem.Plugin), Line: Text(problem.Line)}
	}
	if failure := report.Staging.Failure; failure != nil {
		*failure = Failure(*failure)
	}
	return &report, nil
}

// Lock asks a pod's agent for the lock that is recorded on the volume.
func Lock(ctx context.Context, podIP string) (*lock.Sealed, error) {
	body, err := get(ctx, podIP, handover.RouteLock, agentTimeout)
	if err != nil {
		return nil, err
	}
	sealed, err := lock.Open(body)
	if err != nil {
		return nil, fmt.Errorf("%w that can be used: %w", ErrNoLock, err)
	}
	return sealed, nil
}

func get(ctx context.Context, podIP, route string, timeout time.Duration) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	address := "http://" + net.JoinHostPort(podIP, strconv.Itoa(handover.AgentPort)) + route
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, http.NoBody)
	if err != nil {
		return nil, fmt.Errorf("asking the agent: %w", err)
	}
	response, err := agents.Do(request)
	if err != nil {
		return nil, fmt.Errorf("asking the agent: %w", err)
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode == http.StatusNotFound && route == handover.RouteLock {
		return nil, ErrNoLock
	}
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("the agent answered with status %d", response.StatusCode)
	}
	body, err := io.ReadAll(io.LimitReader(response.Body, maxReply))
	if err != nil {
		return nil, fmt.Errorf("reading the agent's answer: %w", err)
	}
	return body, nil
}

// Console logs in to a pod's game.
func Console(ctx context.Context, podIP string, port int32, password string) (*console.Conn, error) {
	return console.Dial(ctx, net.JoinHostPort(podIP, strconv.Itoa(int(port))), password)
}

// Failure makes an agent's failure safe to use as a condition's reason and message.
func Failure(failure handover.Failure) handover.Failure {
	switch failure.Reason {
	case handover.DownloadFailed, handover.LinkMoved, handover.DiskFull, handover.WorldNewer, handover.WorldOlder, handover.WorldMissing,
		handover.WorldLocked, handover.InstallFailed:
	default:
		failure.Reason = handover.InstallFailed
	}
	failure.Message = Text(failure.Message)
	return failure
}

// Text makes words from a pod into one short line without control characters.
func Text(text string) string {
	line := []rune(strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " "))
	if len(line) > maxText {
		return string(line[:maxText]) + "…"
	}
	return string(line)
}

// Texts applies Text to a bounded part of a list.
func Texts(texts []string) []string {
	var cleaned []string
	for _, text := range texts[:min(len(texts), maxListed)] {
		cleaned = append(cleaned, Text(text))
	}
	return cleaned
}
