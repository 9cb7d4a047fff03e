package schedule_test

import (
	"strings"
	"testing"
	"time"

	"mc.k8s.lex.la/minecraft-operator/internal/core/schedule"
)

func TestOverlongTextIsRefused(t *testing.T) {
	_, duration := schedule.ParseDuration(strings.Repeat("1s", 500_000))
	_, cron := schedule.ParseCron(strings.Repeat("1,", 500_000)+"1 * * * *", time.UTC)
	_, zone := schedule.LoadZone(strings.Repeat("./", 500_000) + "UTC")
	for _, err := range []error{duration, cron, zone} {
		if err == nil || !strings.Contains(err.Error(), "limit of 256") || len(err.Error()) > 200 {
			t.Errorf("got %.300v", err)
		}
	}
}

// What Go can read must mean the same here, and what is read must survive being written.
func FuzzParseDuration(f *testing.F) {
	for _, text := range []string{"90s", "1w2d", "1.5h30m", "0", "15250w", "1µs"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		got, err := schedule.ParseDuration(text)
		if err != nil {
			return
		}
		if plain, err := time.ParseDuration(text); got < 0 || err == nil && plain != got {
			t.Errorf("got %v, and Go reads %v", got, plain)
		}
		if again, err := schedule.ParseDuration(got.String()); err != nil || again != got {
			t.Errorf("%v became %v, %v", got, again, err)
		}
	})
}

// Next and Last must agree, also across a change of the clocks.
func FuzzCron(f *testing.F) {
	for _, expression := range []string{"0 4 * * 0", "30 2 * * 5-7", "@weekly", "*/7 * 29 2 *"} {
		f.Add(expression, uint32(1_774_744_200))
	}
	zone, err := schedule.LoadZone("Europe/Berlin")
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, expression string, seconds uint32) {
		cron, err := schedule.ParseCron(expression, zone)
		if err != nil {
			return
		}
		now := time.Unix(int64(seconds), 0)
		if next := cron.Next(now); !next.IsZero() && (!next.After(now) || !cron.Last(next, time.Hour).Equal(next)) {
			t.Errorf("after %v comes %v, when the last firing is %v", now, next, cron.Last(next, time.Hour))
		}
	})
}
