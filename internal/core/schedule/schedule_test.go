package schedule_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"mc.k8s.lex.la/minecraft-operator/internal/core/schedule"
)

func instant(t *testing.T, text string) time.Time {
	t.Helper()
	if text == "" {
		return time.Time{}
	}
	at, err := time.Parse(time.RFC3339, text)
	if err != nil {
		t.Fatal(err)
	}
	return at
}

func cronIn(t *testing.T, expression, zoneName string) schedule.Cron {
	t.Helper()
	zone, err := schedule.LoadZone(zoneName)
	if err != nil {
		t.Fatal(err)
	}
	cron, err := schedule.ParseCron(expression, zone)
	if err != nil {
		t.Fatal(err)
	}
	return cron
}

func TestParseDuration(t *testing.T) {
	for text, want := range map[string]time.Duration{
		"": 0, "0": 0, "90s": 90 * time.Second, "1.5d": 36 * time.Hour, "1w2d3h": 219 * time.Hour, "5ms": 5 * time.Millisecond,
	} {
		if got, err := schedule.ParseDuration(text); err != nil || got != want {
			t.Errorf("%q gives %v, %v; want %v", text, got, err, want)
		}
	}
	for _, text := range []string{"7", "-1h", "1 h", "1y", "d", "99999w", "15000w15000w", "99999999999999999999s"} {
		if got, err := schedule.ParseDuration(text); err == nil {
			t.Errorf("%q gives %v, want an error", text, got)
		}
	}
}

func TestBadSchedulesNameTheRemedy(t *testing.T) {
	for expression, want := range map[string]string{
		"": "five fields", "0 4 * *": "five fields", "0 0 4 * * 0": "five fields", "61 * * * *": "five fields",
		"0 0 30 2 *": "never fires", "@every 1h": "interval", "TZ=UTC": "timeZone", "CRON_TZ=UTC 0 4 * * *": "timeZone",
	} {
		if _, err := schedule.ParseCron(expression, time.UTC); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want an error with %q", expression, err, want)
		}
	}
	for _, name := range []string{"Mars/Olympus", "Local", "../etc/passwd"} {
		if _, err := schedule.LoadZone(name); err == nil {
			t.Errorf("zone %q is accepted", name)
		}
	}
}

func TestNext(t *testing.T) {
	for _, c := range []struct{ name, cron, zone, after, want string }{
		{"in a zone", "0 4 * * 0", "Asia/Tokyo", "2026-12-01T00:00:00Z", "2026-12-05T19:00:00Z"},
		{"Sunday as 7", "0 4 * * 7", "UTC", "2026-12-01T00:00:00Z", "2026-12-06T04:00:00Z"},
		{"a range that ends on 7", "0 4 * * 6-7", "UTC", "2026-12-05T05:00:00Z", "2026-12-06T04:00:00Z"},
		{"a descriptor", " @daily ", "UTC", "2026-12-01T00:00:00Z", "2026-12-02T00:00:00Z"},
		{"a leap day", "0 0 29 2 *", "UTC", "2026-12-01T00:00:00Z", "2028-02-29T00:00:00Z"},
		{"a skipped time fires after the jump", "30 2 * * 0", "Europe/Berlin", "2026-03-28T12:00:00Z", "2026-03-29T01:00:00Z"},
		{"the same west of Greenwich", "30 2 * * 0", "America/New_York", "2026-03-07T12:00:00Z", "2026-03-08T07:00:00Z"},
		{"a repeated time fires at its first pass", "30 2 * * 0", "Europe/Berlin", "2026-10-24T12:00:00Z", "2026-10-25T00:30:00Z"},
		{"and not at its second", "30 2 * * 0", "Europe/Berlin", "2026-10-25T01:00:00Z", "2026-11-01T01:30:00Z"},
	} {
		if got := cronIn(t, c.cron, c.zone).Next(instant(t, c.after)); !got.Equal(instant(t, c.want)) {
			t.Errorf("%s: got %v, want %s", c.name, got, c.want)
		}
	}
}

func TestWindow(t *testing.T) {
	for _, c := range []struct{ name, cron, now, want string }{
		{"before", "0 4 * * 0", "2026-12-06T03:59:59Z", ""},
		{"as it opens", "0 4 * * 0", "2026-12-06T04:00:00Z", "2026-12-06T05:00:00Z"},
		{"near its end", "0 4 * * 0", "2026-12-06T04:59:59Z", "2026-12-06T05:00:00Z"},
		{"as it closes", "0 4 * * 0", "2026-12-06T05:00:00Z", ""},
		{"overlapping openings", "*/10 * * * *", "2026-12-06T04:25:00Z", "2026-12-06T05:20:00Z"},
	} {
		window := schedule.Window{Opens: cronIn(t, c.cron, "UTC"), Length: time.Hour}
		if got := window.OpenUntil(instant(t, c.now)); !got.Equal(instant(t, c.want)) {
			t.Errorf("%s: open until %v, want %q", c.name, got, c.want)
		}
	}
}

func TestADailyCronFiresOnceADayAllYear(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, zone := range []string{"Europe/Berlin", "America/New_York", "Australia/Lord_Howe", "America/Santiago"} {
		for range 8 {
			expression := fmt.Sprintf("%d %d * * *", random.IntN(60), random.IntN(4))
			cron := cronIn(t, expression, zone)
			at := cron.Next(instant(t, "2026-01-01T00:00:00Z"))
			for range 365 {
				next := cron.Next(at)
				if gap := next.Sub(at); gap < 23*time.Hour || gap > 25*time.Hour {
					t.Fatalf("%q in %s fires at %v and then at %v", expression, zone, at, next)
				}
				if last := cron.Last(next.Add(-time.Second), 26*time.Hour); !last.Equal(at) {
					t.Fatalf("%q in %s: the firing before %v is %v, want %v", expression, zone, next, last, at)
				}
				at = next
			}
		}
	}
}
