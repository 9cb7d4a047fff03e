package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
)

// figures are measurements, by key.
type figures map[string]float64

var limits = []struct {
	part, key string
	most      float64
}{
	{"fleet", "converge_ratio", 1.8},
	{"fleet", "cpu_seconds", 20},
	{"fleet", "peak_rss_mib", 90},
	{"fleet", "idle_writes", 0},
	{"fleet", "idle_requests", 0},
	{"fleet", "request_growth", 1},
	{"fleet", "cpu_growth", 12},
	{"fleet", "release_writes_per_server", 8},
	{"hosted", "hosted_peak_rss_mib", 192},
	{"hosted", "hosted_converge_ratio", 2},
	{"hosted", "hosted_cpu_growth", 11},
	{"hosted", "hosted_restart_writes", 0},
	{"hosted", "hosted_rollout_writes_per_server", 25},
	{"tenant", "tenant_peak_rss_mib", 256},
	{"tenant", "tenant_delay_ratio", 3},
	{"solve", "solve_ratio", 1},
	{"node", "downtime_ratio", 1.2},
	{"node", "downtime_bytes", 0},
	{"node", "agent_rss_mib", 15},
	{"backup", "backup_ratio", 2},
	{"backup", "backup_downtime_ratio", 2},
}

// judge prints a part's figures, and names each that is missing or over its limit.
func judge(out io.Writer, part string, measured figures) error {
	var failures []error
	for _, limit := range limits {
		if limit.part != part {
			continue
		}
		value, ok := measured[limit.key]
		if !ok {
			failures = append(failures, fmt.Errorf("%s was not measured", limit.key))
			continue
		}
		_, _ = fmt.Fprintf(out, "%-33s %8.2f   at most %g\n", limit.key, value, limit.most)
		if value > limit.most {
			failures = append(failures, fmt.Errorf("%s is %.4g, over its limit of %g", limit.key, value, limit.most))
		}
	}
	return errors.Join(failures...)
}

// record replaces one part's figures in a file, so that a failed run leaves none of an earlier one's.
func record(path, part string, measured figures) error {
	all := figures{}
	earlier, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(earlier, &all)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("reading %s: %w", path, err)
	}
	for _, limit := range limits {
		if limit.part == part {
			delete(all, limit.key)
		}
	}
	maps.Copy(all, measured)
	text, err := json.MarshalIndent(all, "", "  ")
	if err != nil {
		return err
	}
	return os.WriteFile(path, append(text, '\n'), 0o600)
}
