package job

import (
	"context"
	"slices"
	"strings"

	"mc.k8s.lex.la/minecraft-operator/internal/agent/restic"
	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
)

func (r *Run) open(ctx context.Context) error {
	if err := r.Restic.OpenOrCreate(ctx); err != nil {
		return err
	}
	return r.list(ctx)
}

func (r *Run) list(ctx context.Context) error {
	snapshots, err := r.Restic.Snapshots(ctx, r.Host)
	backups, _ := sift(snapshots)
	var points []agentapi.Point
	for _, backup := range backups[max(len(backups)-agentapi.MaxPoints, 0):] {
		points = append(points, pointOf(&backup))
	}
	r.tell(func(report *agentapi.JobReport) { report.Points = points })
	return err
}

// prune removes only what was made of this very claim. A server of the same name may have had another world, or run in another cluster.
func (r *Run) prune(ctx context.Context) error {
	if err := r.Restic.OpenToWrite(ctx); err != nil {
		return err
	}
	snapshots, err := r.Restic.Snapshots(ctx, r.Host)
	if err != nil {
		return err
	}
	_, leftovers := sift(slices.DeleteFunc(snapshots, func(s restic.Snapshot) bool { return value(&s, tagClaim) != r.Claim }))
	// These go first, so that they count towards no rule.
	if err := r.Restic.Forget(ctx, leftovers); err != nil {
		return err
	}
	expired, err := r.Restic.Expired(ctx, r.Host, []string{tagGood, tagClaim + r.Claim}, r.Prune)
	if err != nil {
		return err
	}
	expired = slices.DeleteFunc(expired, func(s restic.Snapshot) bool {
		return slices.Contains(r.Prune.SpareNames, value(&s, tagName)) ||
			slices.ContainsFunc(r.Prune.Spare, func(id string) bool { return strings.HasPrefix(s.ID, id) })
	})
	if err := r.Restic.Forget(ctx, expired); err != nil {
		return err
	}
	if err := r.Restic.Prune(ctx); err != nil {
		return err
	}
	return r.list(ctx)
}
