package job

import (
	"context"
	"path/filepath"
	"strings"

	"mc.k8s.lex.la/minecraft-operator/internal/agent/restic"
	"mc.k8s.lex.la/minecraft-operator/internal/agent/restore"
)

// backupSource is a snapshot in a restic repository.
type backupSource struct {
	*Run
	plan     *restore.Plan
	snapshot restic.Snapshot
}

func (r *Run) openBackup(ctx context.Context, plan *restore.Plan) (source, error) {
	if err := r.Restic.Open(ctx); err != nil {
		return nil, err
	}
	snapshots, err := r.Restic.Snapshots(ctx, "")
	if err != nil {
		return nil, err
	}
	snapshot, err := choose(snapshots, r.Prepare.From)
	return &backupSource{r, plan, snapshot}, err
}

func (s *backupSource) minecraft() string {
	minecraft, _, _ := strings.Cut(value(&s.snapshot, tagPaper), "-build-")
	return minecraft
}

func (s *backupSource) size(ctx context.Context, root string) (int64, error) {
	if extract, wanted := s.extract(root); wanted {
		return s.Restic.Size(ctx, extract)
	}
	return 0, nil
}

func (s *backupSource) copy(ctx context.Context, root string) error {
	if extract, wanted := s.extract(root); wanted {
		return s.Restic.Restore(ctx, extract, s.progress)
	}
	return nil
}

// extract is false for a root of which nothing is wanted.
func (s *backupSource) extract(root string) (restic.Extract, bool) {
	extract := restic.Extract{Snapshot: s.snapshot, Target: filepath.Join(s.DataDir, restore.Incoming(root)), Except: s.Files.Volumes, ReadOnly: s.ReadOnly}
	if len(s.plan.Paths) == 0 && root != "." {
		extract.Only = []string{root}
	}
	for _, name := range s.plan.Paths {
		if s.plan.RootOf(name) == root {
			extract.Only = append(extract.Only, name)
		} else if restore.Within(root, name) {
			extract.Only = append(extract.Only, root)
		}
	}
	return extract, len(s.plan.Paths) == 0 || len(extract.Only) > 0
}
