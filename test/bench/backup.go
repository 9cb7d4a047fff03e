package main

import (
	"context"
	"log"
)

// backupRound is one line of backup.sh's output.
type backupRound struct {
	// Plain and Ours are the seconds of a backup.
	Plain, Ours float64
	// With and Without are an update's outage, by whether a backup came first.
	With, Without outage
}

func measureBackup(ctx context.Context) (figures, error) {
	rounds, err := runRounds[backupRound](ctx, "test/bench/backup.sh")
	if err != nil {
		return nil, err
	}
	var plain, ours, with, without []float64
	for _, r := range rounds {
		log.Printf("Backed up in %.1f s, and in %.1f s by plain restic; down for %.2f s with a backup and %.2f s without", r.Ours, r.Plain, r.With.Seconds, r.Without.Seconds)
		plain, ours, with, without = append(plain, r.Plain), append(ours, r.Ours), append(with, r.With.Seconds), append(without, r.Without.Seconds)
	}
	return figures{"backup_ratio": median(ours) / median(plain), "backup_downtime_ratio": median(with) / median(without)}, nil
}
