package curseforge

import (
	"cmp"
	"regexp"
	"strconv"
	"time"

	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
	"mc.k8s.lex.la/minecraft-operator/internal/source/filename"
)

// The API's enums.
const (
	typeRelease, typeBeta                                    = 1, 2
	statusApproved, statusReleased                           = 4, 10
	algorithmSHA1, algorithmMD5                              = 1, 2
	relationOptional, relationRequired, relationIncompatible = 2, 3, 5
)

// minecraftRelease tells versions from the other tags in their list, such as Bukkit, Java 21 and CB 1.7.2-R0.3.
var minecraftRelease = regexp.MustCompile(`^\d+(\.\d+){1,2}$`)

type file struct {
	ID                      int64
	IsAvailable             bool
	FileStatus, ReleaseType int
	DisplayName, FileName   string
	FileDate                time.Time
	FileLength              int64
	DownloadURL             string
	GameVersions            []string
	Hashes                  []struct {
		Value string
		Algo  int
	}
	Dependencies []struct {
		ModID        int64
		RelationType int
	}
}

func (f file) published() bool {
	return f.IsAvailable && (f.FileStatus == statusApproved || f.FileStatus == statusReleased)
}

func (f file) release(of mod) release.Release {
	r := release.Release{
		ID:          strconv.FormatInt(f.ID, 10),
		Name:        cmp.Or(filename.Version(f.DisplayName), filename.Version(f.FileName), f.DisplayName, f.FileName),
		Channel:     f.channel(),
		PublishedAt: f.FileDate,
	}
	for _, tag := range f.GameVersions {
		if minecraftRelease.MatchString(tag) {
			r.Minecraft = append(r.Minecraft, tag)
		}
	}
	// The CDN's address could be worked out from the id, but that would go against the author's will.
	if f.DownloadURL == "" || (of.AllowModDistribution != nil && !*of.AllowModDistribution) {
		r.NotInstallable = "its author allows no downloads by other programs; download it from CurseForge yourself, host your copy and use source type url"
	} else {
		download := release.File{URL: f.DownloadURL, Size: f.FileLength}
		r.Assets = []release.Asset{{FileName: f.FileName, Primary: true, File: download, WeakHash: f.weakHash()}}
	}
	for _, d := range f.Dependencies {
		link := release.Link{Project: release.Ref{Source: release.CurseForge, Project: strconv.FormatInt(d.ModID, 10)}}
		switch d.RelationType {
		case relationRequired, relationIncompatible:
			link.Incompatible = d.RelationType == relationIncompatible
			r.Links = append(r.Links, link)
		case relationOptional:
			r.OptionalLinks = append(r.OptionalLinks, link)
		}
	}
	return r
}

func (f file) channel() release.Channel {
	switch f.ReleaseType {
	case typeRelease:
		return release.Stable
	case typeBeta:
		return release.Beta
	}
	return release.Alpha
}

func (f file) weakHash() string {
	digests := map[int]string{}
	for _, hash := range f.Hashes {
		digests[hash.Algo] = hash.Value
	}
	return cmp.Or(release.WeakHash("sha1", digests[algorithmSHA1]), release.WeakHash("md5", digests[algorithmMD5]))
}
