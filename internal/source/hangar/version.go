package hangar

import (
	"strconv"
	"strings"
	"time"

	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
)

type version struct {
	ID                   int64
	Name                 string
	CreatedAt            time.Time
	Channel              struct{ Name string }
	Downloads            struct{ Paper *download }
	PlatformDependencies struct{ Paper []string }
	PluginDependencies   struct{ Paper []dependency }
}

type download struct {
	// FileInfo is nil for an external link, whatever DownloadURL says.
	FileInfo *struct {
		Name       string
		SizeBytes  int64
		SHA256Hash string
	}
	DownloadURL string
	ExternalURL string
}

type dependency struct {
	Name      string
	ProjectID int64
	Required  bool
}

func (v version) release() release.Release {
	r := release.Release{
		ID:          strconv.FormatInt(v.ID, 10),
		Name:        v.Name,
		Channel:     channel(v.Channel.Name),
		PublishedAt: v.CreatedAt,
		Minecraft:   v.PlatformDependencies.Paper,
	}
	switch d := v.Downloads.Paper; {
	case d.FileInfo != nil && d.DownloadURL != "":
		file := release.File{URL: d.DownloadURL, Hash: release.Hash("sha256", d.FileInfo.SHA256Hash), Size: d.FileInfo.SizeBytes}
		r.Assets = []release.Asset{{FileName: d.FileInfo.Name, Primary: true, File: file}}
	case d.ExternalURL != "":
		r.Assets = []release.Asset{{Primary: true, File: release.File{URL: strings.TrimSpace(d.ExternalURL)}}}
	default:
		r.NotInstallable = "it has neither a file nor a link"
	}
	for _, d := range v.PluginDependencies.Paper {
		link := release.Link{Name: d.Name}
		if d.ProjectID != 0 {
			link.Project = release.Ref{Source: release.Hangar, Project: strconv.FormatInt(d.ProjectID, 10)}
		}
		if d.Required {
			r.Links = append(r.Links, link)
		} else if d.ProjectID != 0 {
			r.OptionalLinks = append(r.OptionalLinks, link)
		}
	}
	return r
}

// channel goes by name, because authors leave the UNSTABLE flag off their development builds.
func channel(name string) release.Channel {
	switch name = strings.ToLower(name); {
	case name == "release" || name == "stable":
		return release.Stable
	case strings.Contains(name, "beta") || strings.Contains(name, "rc") || strings.Contains(name, "pre"):
		return release.Beta
	}
	return release.Alpha
}
