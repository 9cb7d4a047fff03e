package solver

import (
	"slices"

	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
	"mc.k8s.lex.la/minecraft-operator/internal/core/release/pick"
)

// candidates returns, newest first, the file of each eligible release that suits a platform. The installed jar
// follows the one of its own release, if that is another. Older releases count only below the server's version:
// there the upgrade that brought the installed one is being taken back.
func (s *server) candidates(d *demand, on platform) []*entry {
	eligible := d.eligible
	if d.floor != nil && on.minecraft >= s.home {
		eligible = eligible[:slices.Index(eligible, d.floor)+1]
	}
	d.work.spend(1 + len(eligible)/2)
	if !hasSeveralFiles(eligible) {
		return eligible
	}
	if d.suited[on] == nil {
		if d.suited == nil {
			d.suited = map[platform][]*entry{}
		}
		d.suited[on] = d.suit(eligible, on)
	}
	return d.suited[on]
}

func hasSeveralFiles(entries []*entry) bool {
	for i := 1; i < len(entries); i++ {
		if entries[i].rank == entries[i-1].rank {
			return true
		}
	}
	return false
}

// suit keeps one file of each release, and the installed one.
func (d *demand) suit(entries []*entry, on platform) []*entry {
	var suited []*entry
	for len(entries) > 0 {
		files := filesOf(entries, entries[0])
		chosen, _ := d.choose(files, on)
		if suited = append(suited, chosen); chosen != d.floor && slices.Contains(files, d.floor) {
			suited = append(suited, d.floor)
		}
		entries = entries[len(files):]
	}
	return suited
}

// filesOf returns the files of one release, which stand together in any ordered list.
func filesOf(entries []*entry, of *entry) []*entry {
	start := slices.IndexFunc(entries, func(e *entry) bool { return e.rank == of.rank })
	if start < 0 {
		return nil
	}
	end := start
	for end < len(entries) && entries[end].rank == of.rank {
		end++
	}
	return entries[start:end:end]
}

// choose returns the one of a release's files that suits a platform, and perhaps another with as good a claim.
func (d *demand) choose(files []*entry, on platform) (chosen, rival *entry) {
	if len(files) == 1 {
		return files[0], nil
	}
	d.work.spend(len(files) * recordCost)
	s := &pick.Server{
		Project: d.catalog.name, Minecraft: on.minecraft, Java: on.java, Name: d.installedName(),
		Loads: func(jar *release.Jar) bool { return on.loadFailure(jar) == fine },
	}
	owners := map[*pick.File]*entry{}
	var offered []*pick.File
	for _, e := range files {
		if e == d.installed && d.successor != nil && slices.Contains(files, d.successor) {
			continue
		}
		if owners[&e.File], offered = e, append(offered, &e.File); e == d.installed || e == d.successor {
			s.Installed = &e.File
		}
	}
	choice := pick.Choose(offered, s)
	return owners[choice.File], owners[choice.Rival]
}

// rivalOf returns the file that might as well have been taken in the place of a chosen one, or nil.
func (d *demand) rivalOf(e *entry, on platform) *entry {
	files := filesOf(d.eligible, e)
	if len(files) < 2 {
		return nil
	}
	if chosen, rival := d.choose(files, on); chosen == e {
		return rival
	}
	return nil
}

// installedName is the descriptor name that an update should keep, or empty.
func (d *demand) installedName() string {
	switch {
	case d.was == nil:
		return ""
	case d.was.Jar.Name != "":
		// Where the Plugin now asks for another of the project's files, it asks for another plugin.
		if sameProject(d.was.Project, d.catalog.ref) && d.was.Project != d.catalog.ref {
			return ""
		}
		return d.was.Jar.Name
	case d.installed != nil && d.installed.Jar != nil && !d.guessedName:
		return d.installed.Jar.Name
	}
	return ""
}
