// Package schedule answers questions about time. It holds no clock: callers say what time it is.
package schedule

import (
	"fmt"
	"math"
	"regexp"
	"time"
)

// maxLength bounds a duration, a cron expression and the name of a zone.
const maxLength = 256

func checkLength(text string) error {
	if len(text) > maxLength {
		return fmt.Errorf("%.40q… is over the limit of %d characters: shorten it", text, maxLength)
	}
	return nil
}

var (
	durationPattern = regexp.MustCompile(`^([0-9]+(\.[0-9]+)?(ns|us|µs|ms|s|m|h|d|w))+$`)
	durationTerm    = regexp.MustCompile(`([0-9.]+)([^0-9.]+)`)
	hoursIn         = map[string]int64{"d": 24, "w": 7 * 24}
)

// ParseDuration reads a Go duration that may also use d and w. Empty text is zero.
func ParseDuration(text string) (time.Duration, error) {
	if text == "" || text == "0" {
		return 0, nil
	}
	if err := checkLength(text); err != nil {
		return 0, err
	}
	if !durationPattern.MatchString(text) {
		return 0, fmt.Errorf("%q is not a duration: write a number and a unit, such as 90s, 36h or 1w2d", text)
	}
	var total time.Duration
	for _, term := range durationTerm.FindAllStringSubmatch(text, -1) {
		unit, factor := term[2], int64(1)
		if hours, ok := hoursIn[unit]; ok {
			unit, factor = "h", hours
		}
		part, err := time.ParseDuration(term[1] + unit)
		if err != nil || int64(part) > int64(math.MaxInt64-total)/factor {
			return 0, fmt.Errorf("%q is too long: use less than 290 years", text)
		}
		total += time.Duration(int64(part) * factor)
	}
	return total, nil
}
