package status

import (
	"errors"
	"time"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/core/schedule"
)

// Timing is the times of a server's spec, parsed.
type Timing struct {
	Check  schedule.Cron
	Window schedule.Window
	// Automatic is false if updates are applied only on request.
	Automatic bool
	// Scheduled is false if the spec's schedule is invalid, which leaves Check, Window and Backup unusable.
	Scheduled bool

	// Backup is zero for a server without backups. VerifyEvery is 0 for never.
	Backup      schedule.Cron
	VerifyEvery time.Duration

	Startup, Shutdown, Warning time.Duration
	// Idle is 0 for a server that never sleeps.
	Idle time.Duration
}

// ParseTiming never fails: a server with a bad spec is still watched, and validation reports the mistake.
func ParseTiming(spec *v1alpha1.PaperMCServerSpec) Timing {
	window := spec.UpdateSchedule.MaintenanceWindow
	timing := Timing{
		// Erring on the long side can only leave a server alone.
		Startup:  durationOr(spec.StartupTimeout, 24*time.Hour),
		Shutdown: durationOr(spec.GracefulShutdown.Timeout, time.Hour),
		Warning:  durationOr(spec.GracefulShutdown.Warning, time.Minute),
		Idle:     durationOr(spec.Idle.SuspendAfter, 0),
		Window:   schedule.Window{Length: durationOr(window.Duration, 0)},
	}
	zone, err := schedule.LoadZone(spec.UpdateSchedule.TimeZone)
	if err != nil {
		return timing
	}
	var checkErr, windowErr, backupErr error
	if spec.Backup != nil {
		timing.Backup, backupErr = schedule.ParseCron(spec.Backup.Cron, zone)
		timing.VerifyEvery = durationOr(spec.Backup.VerifyEvery, 0)
	}
	timing.Check, checkErr = schedule.ParseCron(spec.UpdateSchedule.CheckCron, zone)
	timing.Window.Opens, windowErr = schedule.ParseCron(window.Cron, zone)
	timing.Scheduled = errors.Join(checkErr, windowErr, backupErr) == nil
	timing.Automatic = timing.Scheduled && (window.Enabled == nil || *window.Enabled)
	return timing
}

func durationOr(text v1alpha1.Duration, fallback time.Duration) time.Duration {
	if parsed, err := schedule.ParseDuration(string(text)); err == nil {
		return parsed
	}
	return fallback
}
