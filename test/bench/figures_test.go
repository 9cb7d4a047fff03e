package main

import (
	"encoding/json"
	"io"
	"maps"
	"os"
	"path/filepath"
	"testing"
)

func TestJudgeNamesEachKeyThatFails(t *testing.T) {
	if err := judge(io.Discard, "node", figures{"downtime_ratio": 1.2, "downtime_bytes": 0, "agent_rss_mib": 15}); err != nil {
		t.Errorf("figures at their limits: %v", err)
	}
	const want = "downtime_bytes is 1, over its limit of 0\nagent_rss_mib was not measured"
	if err := judge(io.Discard, "node", figures{"downtime_ratio": 1, "downtime_bytes": 1}); err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestRecordReplacesOnePart(t *testing.T) {
	path := filepath.Join(t.TempDir(), "bench.json")
	for _, err := range []error{
		record(path, "solve", figures{"solve_ratio": 0.5}),
		record(path, "node", figures{"downtime_ratio": 1, "agent_rss_mib": 9}),
		record(path, "node", figures{"agent_rss_mib": 10}),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	var got figures
	text, _ := os.ReadFile(path)
	if err := json.Unmarshal(text, &got); err != nil || !maps.Equal(got, figures{"solve_ratio": 0.5, "agent_rss_mib": 10}) {
		t.Errorf("got %s (%v)", text, err)
	}
}
