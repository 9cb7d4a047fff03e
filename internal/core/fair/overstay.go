package fair

import "time"

// LongestStay is how long an update or a trial keeps its slot from other namespaces. Its owner sets its time-outs, and
// could otherwise hold every slot for weeks.
const LongestStay = 15 * time.Minute

// Counts reports whether a slot that one namespace has held for some time is taken as far as another is concerned.
func Counts(holder, asker string, heldFor time.Duration) bool {
	return holder == asker || heldFor < LongestStay
}
