package job

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"

	"mc.k8s.lex.la/minecraft-operator/internal/agent/restore"
	"mc.k8s.lex.la/minecraft-operator/internal/agent/volume"
)

// snapshotSource is a volume that has been made from a VolumeSnapshot.
type snapshotSource struct {
	*Run
	from, to *os.Root
	units    []string
	madeOn   string
	// total and copied are bytes.
	total, copied int64
}

// openSnapshot narrows the plan to the server's claim, since a snapshot holds none of the other volumes.
func (r *Run) openSnapshot(plan *restore.Plan) (*snapshotSource, error) {
	plan.Files.Volumes = nil
	for _, name := range plan.Paths {
		if slices.ContainsFunc(plan.Files.Mounts, func(mount string) bool { return restore.Within(name, mount) }) {
			return nil, unusable("%.200q is on a volume of its own, which no snapshot holds: restore it from a backup.", name)
		}
	}
	files, err := volume.Dir(r.SourceDir)
	if err != nil {
		return nil, err
	}
	defer func() { _ = files.Close() }()
	s, snapshot := &snapshotSource{Run: r}, volume.New(files)
	if installed, _ := snapshot.ReadLock(volume.InstalledLock); installed != nil {
		s.madeOn = installed.Minecraft
	}
	if s.units, err = plan.Units(snapshot, ".", "."); err != nil {
		return nil, err
	}
	if s.from, err = os.OpenRoot(r.SourceDir); err != nil {
		return nil, err
	}
	if s.to, err = os.OpenRoot(r.DataDir); err != nil {
		return nil, errors.Join(err, s.from.Close())
	}
	return s, nil
}

func (s *snapshotSource) close() { _ = errors.Join(s.from.Close(), s.to.Close()) }

func (s *snapshotSource) minecraft() string { return s.madeOn }

func (s *snapshotSource) size(ctx context.Context, _ string) (int64, error) {
	err := s.walk(ctx, s.units, func(_ string, info fs.FileInfo) error {
		s.total += info.Size()
		return nil
	})
	return s.total, err
}

func (s *snapshotSource) copy(ctx context.Context, root string) error {
	return s.walk(ctx, s.units, func(name string, info fs.FileInfo) error {
		s.copied += info.Size()
		s.progress(float64(s.copied) / float64(max(s.total, 1)))
		target := path.Join(restore.Incoming(root), name)
		if err := s.to.MkdirAll(path.Dir(target), 0o775); err != nil {
			return err
		}
		switch {
		case info.IsDir():
			return s.to.MkdirAll(target, 0o775)
		case info.Mode().IsRegular():
			return s.copyFile(name, target, info)
		case info.Mode().Type() == fs.ModeSymlink:
			destination, err := s.from.Readlink(name)
			if err != nil {
				return err
			}
			return s.to.Symlink(destination, target)
		}
		return nil // A socket or a pipe holds nothing.
	})
}

func (s *snapshotSource) copyFile(name, target string, info fs.FileInfo) error {
	in, err := s.from.Open(name)
	if err != nil {
		return err
	}
	defer func() { _ = in.Close() }()
	out, err := s.to.OpenFile(target, os.O_WRONLY|os.O_CREATE|os.O_EXCL, info.Mode().Perm())
	if err != nil {
		return err
	}
	_, err = io.Copy(out, in)
	return errors.Join(err, out.Close(), s.to.Chtimes(target, info.ModTime(), info.ModTime()))
}

// walk visits names and all that is under them. Unlike fs.WalkDir, it follows no link among the names themselves.
func (s *snapshotSource) walk(ctx context.Context, names []string, visit func(string, fs.FileInfo) error) error {
	for _, name := range names {
		info, err := s.from.Lstat(name)
		if err = errors.Join(err, ctx.Err()); err == nil {
			err = visit(name, info)
		}
		var entries []fs.DirEntry
		if err == nil && info.IsDir() {
			entries, err = fs.ReadDir(s.from.FS(), name)
		}
		inside := make([]string, len(entries))
		for i, entry := range entries {
			inside[i] = path.Join(name, entry.Name())
		}
		if err == nil {
			err = s.walk(ctx, inside, visit)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
