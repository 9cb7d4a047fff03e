package backup

import (
	"context"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/workload"
	"mc.k8s.lex.la/minecraft-operator/internal/operator/kube"
)

// catalogue makes the server's ServerBackups match what its repository holds, which is the truth.
func (p *pass) catalogue(ctx context.Context, points []agentapi.Point) error {
	if p.claim == nil {
		return nil
	}
	// A stale list would have a backup listed twice.
	var all v1alpha1.ServerBackupList
	if err := p.Kube.Live.List(ctx, &all, client.InNamespace(p.key.Namespace)); err != nil {
		return fmt.Errorf("listing backups: %w", err)
	}
	taken := map[string]bool{}
	for i := range all.Items {
		taken[all.Items[i].Name] = true
	}
	p.backups = slices.DeleteFunc(all.Items, func(backup v1alpha1.ServerBackup) bool { return backup.Spec.ServerName != p.key.Name })
	held := func(id string) bool {
		return slices.ContainsFunc(points, func(point agentapi.Point) bool { return point.ID == id })
	}
	var newest *v1alpha1.TakenBackup
	for i := range points {
		point := &points[i]
		name, err := p.objectFor(ctx, point, held, taken)
		if err == nil {
			err = p.completeBackup(ctx, name, point)
		}
		if kube.IsRefusal(err) {
			continue // A quota on objects, or tags that somebody has forged, must not stop backups.
		} else if err != nil {
			return err
		}
		if point.Claim == string(p.claim.UID) && point.Trigger != string(v1alpha1.BackupBeforeRestore) {
			newest = takenBackup(name, point)
		}
	}
	if latest := p.state.Latest; latest == nil || !held(latest.ID) {
		if p.state.Latest, p.state.CurrentAt = newest, nil; newest != nil {
			p.state.CurrentAt = new(newest.TakenAt)
		}
	}
	return p.expire(ctx, held)
}

// objectFor names a backup's ServerBackup, which it makes if there is none.
func (p *pass) objectFor(ctx context.Context, point *agentapi.Point, held func(string) bool, taken map[string]bool) (string, error) {
	if i := slices.IndexFunc(p.backups, func(backup v1alpha1.ServerBackup) bool { return backup.Status.ID == point.ID }); i >= 0 {
		return p.backups[i].Name, nil
	}
	name := point.Name
	for range 2 {
		// The report of this backup, or of its top-up, may have been lost.
		if known := p.backupNamed(name); known != nil && !isRequest(*known) && !held(known.Status.ID) {
			return name, nil
		}
		if !taken[name] && len(validation.IsDNS1123Subdomain(name)) == 0 {
			break
		}
		name = workload.PointName(p.key.Name, point.TakenAt, point.ID)
	}
	found := workload.ServerBackup(p.server, name, v1alpha1.BackupTrigger(point.Trigger))
	origin, err := workload.EncodeOrigin(p.server, p.claim)
	if found.Annotations[workload.AnnotationOrigin] = origin; err == nil && point.Trigger != "" {
		err = client.IgnoreAlreadyExists(p.Kube.Create(ctx, found))
	}
	if err == nil && found.UID != "" {
		p.backups, taken[name] = append(p.backups, *found), true
	}
	return name, err
}

// expire ends the ServerBackups that stand for nothing. One that a person has applied stays, or a GitOps tool would have it made again.
func (p *pass) expire(ctx context.Context, held func(string) bool) (err error) {
	for i := range p.backups {
		switch backup := &p.backups[i]; {
		case held(backup.Status.ID) || isRequest(*backup) || backup.Status.Phase == v1alpha1.RunFailed:
		case workload.MadeFor(backup, p.key.Name):
			err = kube.DeleteExactly(ctx, p.Kube, backup)
		default:
			err = p.editBackup(ctx, backup.Name, func(st *v1alpha1.ServerBackupStatus) {
				p.setPhase(&st.Phase, &st.Conditions, v1alpha1.RunExpired, string(v1alpha1.RunExpired), "The server's repository no longer holds this backup.")
			})
		}
		if err != nil {
			return err
		}
	}
	return nil
}
