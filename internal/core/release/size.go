package release

import "unsafe"

// The sizes here are the bytes that a value keeps in memory, roughly. They serve to bound what a repository can
// make the operator hold.

// Size counts every release.
func (p *Project) Size() int {
	size := int(unsafe.Sizeof(*p)) + p.Ref.size() + len(p.Name)
	for i := range p.Releases {
		size += p.Releases[i].Size()
	}
	return size
}

// Size counts the release's files and links too.
func (r *Release) Size() int {
	size := int(unsafe.Sizeof(*r)) + len(r.ID) + len(r.Name) + len(r.NotInstallable) + sizeOfTexts(r.Minecraft)
	for i := range r.Assets {
		size += r.Assets[i].Size()
	}
	for _, links := range [][]Link{r.Links, r.OptionalLinks} {
		for _, link := range links {
			size += int(unsafe.Sizeof(link)) + len(link.Name) + link.Project.size() + len(link.ReleaseID)
		}
	}
	return size
}

// Size is that of the description, not of the file.
func (a *Asset) Size() int {
	size := int(unsafe.Sizeof(*a)) + len(a.FileName) + len(a.File.URL) + len(a.File.Hash) + len(a.WeakHash) + len(a.Mirror) +
		len(a.Entry.Path) + len(a.Entry.Hash) + len(a.Problem)
	if a.Jar != nil {
		size += a.Jar.Size()
	}
	return size
}

// Size is that of the facts, not of the jar.
func (j *Jar) Size() int {
	return int(unsafe.Sizeof(*j)) + len(j.Name) + len(j.Version) + len(j.APIVersion) + sizeOfTexts(j.Depend) + sizeOfTexts(j.Provides)
}

func (r Ref) size() int { return len(r.Project) + len(r.File) }

func sizeOfTexts(texts []string) (size int) {
	for _, text := range texts {
		size += int(unsafe.Sizeof(text)) + len(text)
	}
	return size
}
