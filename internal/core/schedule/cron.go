package schedule

import (
	"fmt"
	"path"
	"regexp"
	"strings"
	"sync"
	"time"
	_ "time/tzdata" // The operator's image has no zone files.

	"github.com/robfig/cron/v3"
)

const cronAdvice = `write five fields (minute, hour, day, month, weekday), such as "0 4 * * 0"`

var zones sync.Map // of name to *time.Location; loading one unpacks it each time

// LoadZone finds an IANA time zone. Empty text is UTC.
func LoadZone(name string) (*time.Location, error) {
	if known, ok := zones.Load(name); ok {
		if zone, ok := known.(*time.Location); ok {
			return zone, nil
		}
	}
	if err := checkLength(name); err != nil {
		return nil, err
	}
	zone, err := time.LoadLocation(name)
	if err != nil || name == "Local" {
		return nil, fmt.Errorf("%q is not a known time zone: use an IANA name, such as Europe/Berlin or UTC", name)
	}
	// Where there are zone files, one zone has endless spellings, such as Europe/./Berlin.
	if name == path.Clean(name) {
		zones.Store(name, zone)
	}
	return zone, nil
}

// Cron fires at wall-clock times in one zone. Across a change of daylight saving each of them fires
// exactly once: a skipped time when the clocks have jumped, a repeated one at its first pass.
type Cron struct {
	wall cron.Schedule // evaluated in UTC, where every wall-clock time exists once
	zone *time.Location
}

// ParseCron reads a five-field expression, or a descriptor such as @weekly.
func ParseCron(expression string, zone *time.Location) (Cron, error) {
	if err := checkLength(expression); err != nil {
		return Cron{}, err
	}
	if strings.Contains(expression, "TZ=") {
		return Cron{}, fmt.Errorf("%q names a time zone: set timeZone instead", expression)
	}
	parsed, err := cron.ParseStandard(withSundayAsZero(expression))
	if err != nil {
		return Cron{}, fmt.Errorf("%q is not a cron expression (%w): %s", expression, err, cronAdvice)
	}
	fields, ok := parsed.(*cron.SpecSchedule)
	if !ok {
		return Cron{}, fmt.Errorf("%q is an interval, which names no time of day: %s", expression, cronAdvice)
	}
	fields.Location = time.UTC
	if fields.Next(time.Unix(0, 0)).IsZero() {
		return Cron{}, fmt.Errorf("%q never fires: choose a day that exists in that month", expression)
	}
	return Cron{wall: fields, zone: zone}, nil
}

var rangeToSunday = regexp.MustCompile(`^([0-6]-)7$`)

// withSundayAsZero accepts crontab's weekday 7, which the library does not.
func withSundayAsZero(expression string) string {
	fields := strings.Fields(expression)
	if len(fields) == 5 {
		days := strings.Split(fields[4], ",")
		for i, day := range days {
			if day == "7" {
				days[i] = "0"
			} else {
				days[i] = rangeToSunday.ReplaceAllString(day, "${1}6,0")
			}
		}
		fields[4] = strings.Join(days, ",")
	}
	return strings.Join(fields, " ")
}

// Next returns the first firing after a time, or zero if there is none within five years.
func (c Cron) Next(after time.Time) time.Time {
	wall := after.UTC().Add(c.offsetAt(after))
	for {
		if wall = c.wall.Next(wall); wall.IsZero() {
			return wall
		}
		if at := c.instant(wall); at.After(after) {
			return at
		}
	}
}

// Last returns the latest firing in the period of the given length that ends at now, or zero.
func (c Cron) Last(now time.Time, within time.Duration) time.Time {
	// Looking back a little at first keeps a frequent cron in a long period cheap.
	for back := min(time.Minute, within); ; back += min(back, within-back) {
		var last time.Time
		for at := c.Next(now.Add(-back)); !at.IsZero() && !at.After(now); at = c.Next(at) {
			last = at
		}
		if !last.IsZero() || back == within {
			return last
		}
	}
}

// instant returns the first moment at which the zone's clocks show a wall-clock time, or have passed it.
func (c Cron) instant(wall time.Time) time.Time {
	const day = 24 * time.Hour
	before, after := c.offsetAt(wall.Add(-day)), c.offsetAt(wall.Add(day))
	for _, offset := range []time.Duration{before, after} {
		if at := wall.Add(-offset); c.offsetAt(at) == offset {
			return at
		}
	}
	jump, _ := wall.Add(-before).In(c.zone).ZoneBounds()
	return jump.UTC()
}

func (c Cron) offsetAt(at time.Time) time.Duration {
	_, seconds := at.In(c.zone).Zone()
	return time.Duration(seconds) * time.Second
}
