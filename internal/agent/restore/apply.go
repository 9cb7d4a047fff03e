package restore

import (
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"path"
	"slices"

	"mc.k8s.lex.la/minecraft-operator/internal/agent/volume"
	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
	"mc.k8s.lex.la/minecraft-operator/internal/core/exclude"
)

// journal is how far the last restore has come. Each phase can be run again from its start.
type journal struct {
	ID    string `json:"id"`
	Phase phase  `json:"phase"`
}

type phase string

const (
	movingOut       phase = "out"
	movingIn        phase = "in"
	keepingExcluded phase = "keep"
	finished        phase = "done"
)

func (j journal) unfinished() bool { return j.ID != "" && j.Phase != finished }

// Apply puts the prepared files of a restore in place, unless that has been done. With no id it only finishes one that was interrupted.
func Apply(v *volume.Volume, id string) error {
	settled := func(j journal) bool { return !j.unfinished() && (id == "" || j.ID == id) }
	if j, err := load[journal](v, volume.RestoreJournal); err != nil || settled(j) {
		return err
	}
	// The installer and the backup pod may both get here.
	if unlock, err := v.LockFile(planFile); err == nil {
		defer unlock()
	} else if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	j, journalErr := load[journal](v, volume.RestoreJournal)
	plan, planErr := load[Plan](v, planFile)
	switch err := errors.Join(journalErr, planErr); {
	case err != nil || settled(j):
		return err
	case j.unfinished() && plan.ID != j.ID:
		return fmt.Errorf("a restore was interrupted, and its %s has been removed since: restore into a new server", planFile)
	case j.unfinished():
		return plan.swap(v, j.Phase)
	case plan.ID != id:
		return &agentapi.Failure{Reason: agentapi.RestoreLost, Message: "the files that were prepared for the restore are gone, so nothing was replaced"}
	}
	// A server whose settings cannot be read has no game running, and is what a restore is for.
	if layout, err := v.Layout(agentapi.Location{}); err == nil {
		unlock, err := v.LockWorld(layout.World)
		if errors.Is(err, volume.ErrWorldLocked) {
			return err
		} else if err == nil {
			defer unlock()
		}
	}
	return plan.swap(v, "")
}

// swap goes on from a phase, or starts for none.
func (p *Plan) swap(v *volume.Volume, from phase) error {
	type step struct {
		phase phase
		do    func(root string) error
	}
	steps := []step{
		{movingOut, func(root string) error { return p.move(v, root, ".", outgoing(root)) }},
		{movingIn, func(root string) error { return p.move(v, root, Incoming(root), ".") }},
		{keepingExcluded, func(root string) error { return p.keepExcluded(v, root, root) }},
	}
	for _, next := range steps[max(slices.IndexFunc(steps, func(s step) bool { return s.phase == from }), 0):] {
		if err := volume.WriteJSON(v, volume.RestoreJournal, journal{p.ID, next.phase}); err != nil {
			return err
		}
		for _, root := range p.Roots() {
			if err := next.do(root); err != nil {
				return fmt.Errorf("restoring: %w", err)
			}
		}
		if err := v.Sync(); err != nil {
			return err
		}
	}
	slog.Info("Restored", "restore", p.ID)
	return volume.WriteJSON(v, volume.RestoreJournal, journal{p.ID, finished})
}

func (p *Plan) move(v *volume.Volume, root, from, to string) error {
	units, err := p.Units(v, from, root)
	if err != nil {
		return err
	}
	for _, name := range units {
		if err := v.Move(path.Join(from, name), path.Join(to, name)); err != nil {
			return err
		}
	}
	return nil
}

// keepExcluded brings back what backups leave out, over whatever the restore point has there: nothing else holds it.
func (p *Plan) keepExcluded(v *volume.Volume, root, dir string) error {
	if len(p.Files.Exclude) == 0 {
		return nil
	}
	entries, err := v.Entries(path.Join(outgoing(root), dir))
	for _, entry := range entries {
		name := path.Join(dir, entry.Name())
		holdsMount := slices.ContainsFunc(p.stays(), func(other string) bool { return Within(other, name) })
		switch restored, statErr := v.Lstat(name); {
		case slices.Contains(p.Obsolete, name):
		case statErr != nil && !errors.Is(statErr, fs.ErrNotExist):
			err = errors.Join(err, statErr)
		case exclude.Matches(p.Files.Exclude, name) && !holdsMount:
			err = errors.Join(err, replace(v, path.Join(outgoing(root), name), name))
		case entry.IsDir() && (statErr != nil || restored.IsDir()):
			err = errors.Join(err, p.keepExcluded(v, root, name))
		}
	}
	return err
}

func replace(v *volume.Volume, from, to string) error {
	if err := v.RemoveAll(to); err != nil {
		return err
	}
	return v.Move(from, to)
}

// Clear deletes the files that a restore has prepared or replaced, on the volumes that are mounted in the server's folder too.
func Clear(v *volume.Volume, volumes []string) error {
	if err := Apply(v, ""); err != nil {
		return err
	}
	// Without its plan, a copy that is half deleted cannot pass for a whole one.
	if err := v.RemoveAll(planFile); err != nil {
		return err
	}
	var err error
	for _, root := range volumes {
		err = errors.Join(err, v.RemoveAll(path.Join(root, agentapi.StateDir)))
	}
	return errors.Join(err, v.RemoveAll(volume.RestoreDir))
}
