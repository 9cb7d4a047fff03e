package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"os/exec"
	"syscall"
)

// outage is the time between two answered pings, and what the repositories served meanwhile.
type outage struct{ Seconds, Bytes float64 }

// round is one line of node.sh's output.
type round struct {
	Deletion, Update outage
	AgentKiB         float64
}

// runRounds runs a script that uses lib.sh.
func runRounds[T any](ctx context.Context, path string) (rounds []T, err error) {
	script := exec.CommandContext(ctx, path)
	script.Stderr = os.Stderr
	// The script must get to take its cluster down.
	script.Cancel = func() error { return script.Process.Signal(syscall.SIGTERM) }
	output, err := script.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	for line := range bytes.Lines(output) {
		var r T
		if err := json.Unmarshal(line, &r); err != nil {
			return nil, fmt.Errorf("reading %q: %w", line, err)
		}
		rounds = append(rounds, r)
	}
	return rounds, nil
}

func measureNode(ctx context.Context) (figures, error) {
	rounds, err := runRounds[round](ctx, "test/bench/node.sh")
	if err != nil {
		return nil, err
	}
	var deletions, updates []float64
	var downloaded, agentKiB float64
	for _, r := range rounds {
		log.Printf("Down for %.2f s by deletion and %.2f s by update; sidecar %.1f MiB", r.Deletion.Seconds, r.Update.Seconds, r.AgentKiB/1024)
		deletions, updates = append(deletions, r.Deletion.Seconds), append(updates, r.Update.Seconds)
		downloaded, agentKiB = downloaded+r.Update.Bytes, max(agentKiB, r.AgentKiB)
	}
	return figures{"downtime_ratio": median(updates) / median(deletions), "downtime_bytes": downloaded, "agent_rss_mib": agentKiB / 1024}, nil
}
