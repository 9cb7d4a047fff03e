package schedule

import "time"

// Window opens at each firing of a cron and stays open for a length of time.
type Window struct {
	Opens  Cron
	Length time.Duration
}

// OpenUntil returns when the window closes, or zero if it is not open now.
func (w Window) OpenUntil(now time.Time) time.Time {
	opened := w.Opens.Last(now, w.Length)
	if opened.IsZero() {
		return opened
	}
	return opened.Add(w.Length)
}

// Earliest returns the first of some times, where zero stands for never.
func Earliest(times ...time.Time) time.Time {
	var first time.Time
	for _, at := range times {
		if !at.IsZero() && (first.IsZero() || at.Before(first)) {
			first = at
		}
	}
	return first
}
