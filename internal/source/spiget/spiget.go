// Package spiget reads SpigotMC's resources through Spiget's API, version 2.
package spiget

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"time"

	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
	"mc.k8s.lex.la/minecraft-operator/internal/source/fetch"
	"mc.k8s.lex.la/minecraft-operator/internal/source/listing"
)

const (
	pageSize = 500
	maxPages = 10
)

var (
	// resourceName is a number, or the name.number of a SpigotMC address.
	resourceName = regexp.MustCompile(`^(?:.*\.)?([0-9]{1,12})$`)
	line         = regexp.MustCompile(`^[0-9]+\.[0-9]+$`)
)

// Client lists SpigotMC resources.
type Client struct {
	http    *fetch.Client
	base    string
	service *fetch.Service
}

// New returns a client for an API base. Spiget publishes no rate limit; this one is a courtesy.
func New(http *fetch.Client, base string) *Client {
	return &Client{http, base, fetch.NewService(10, 100, 5*time.Second)}
}

type resource struct {
	ID                int64
	Name              string
	External, Premium bool
	Price             float64
	File              struct{ Type, ExternalURL string }
	TestedVersions    []string
	Version           struct{ ID int64 }
}

type version struct {
	ID          int64
	Name        string
	ReleaseDate int64
}

// Project lists a resource's releases. Spiget takes no token.
func (c *Client) Project(ctx context.Context, ref release.Ref, _ string) (release.Project, error) {
	number := resourceName.FindStringSubmatch(ref.Project)
	if number == nil {
		return release.Project{}, fetch.ErrNotFound
	}
	fields := url.Values{"fields": {"id,name,external,premium,price,file,testedVersions,version"}}
	address := fetch.Address(c.base, fields, "resources", number[1])
	var found resource
	if _, err := c.http.JSON(ctx, fetch.Request{URL: address, Service: c.service}, &found); err != nil {
		return release.Project{}, err
	}
	if found.ID == 0 {
		return release.Project{}, fetch.Malformed(address, "resource id")
	}
	ref.Project = strconv.FormatInt(found.ID, 10)
	versions, err := c.versions(ctx, ref.Project)
	if err != nil {
		return release.Project{}, err
	}
	if found.Version.ID != 0 && len(versions) == 0 {
		return release.Project{}, fetch.Malformed(address, "list of versions")
	}
	if found.Version.ID == 0 && len(versions) > 0 {
		found.Version.ID = versions[0].ID
	}
	var list listing.Listing
	minecraft := wholeLines(found.TestedVersions)
	for _, v := range versions {
		r := release.Release{
			ID: strconv.FormatInt(v.ID, 10), Name: strings.TrimSpace(v.Name), PublishedAt: time.Unix(v.ReleaseDate, 0).UTC(), Minecraft: minecraft,
		}
		c.locate(&r, found, v.ID == found.Version.ID)
		if err := list.Add(r); err != nil {
			return release.Project{}, err
		}
	}
	return release.Project{Ref: ref, Name: found.Name, Releases: list.Releases}, nil
}

func (c *Client) versions(ctx context.Context, id string) ([]version, error) {
	var versions []version
	for number := 1; number <= maxPages; number++ {
		query := url.Values{"size": {strconv.Itoa(pageSize)}, "page": {strconv.Itoa(number)}, "sort": {"-releaseDate"}}
		var page []version
		_, err := c.http.JSON(ctx, fetch.Request{URL: fetch.Address(c.base, query, "resources", id, "versions"), Service: c.service}, &page)
		// An empty list is a 404.
		if err != nil && !errors.Is(err, fetch.ErrNotFound) {
			return nil, err
		}
		versions = append(versions, page[:min(len(page), pageSize)]...)
		if len(page) < pageSize {
			break
		}
	}
	return versions, nil
}

// locate prefers the relay, the only address that names one release. The CDN holds one file per resource,
// overwrites it and can be stale, so it is a fallback for the current release only.
func (c *Client) locate(r *release.Release, of resource, current bool) {
	id := strconv.FormatInt(of.ID, 10)
	external := of.External || of.File.Type == "external"
	switch {
	case of.Premium || of.Price > 0:
		r.NotInstallable = "it is a premium resource; host your copy and use source type url with credentialsSecret"
	case external && current && of.File.ExternalURL != "":
		r.Assets = []release.Asset{{Primary: true, File: release.File{URL: strings.TrimSpace(of.File.ExternalURL)}}}
	case external:
		r.NotInstallable = "the author hosts it elsewhere and links to no file for this release; use source type github or url"
	case of.File.Type != "" && of.File.Type != ".jar" && of.File.Type != ".zip":
		r.NotInstallable = fmt.Sprintf("it is a %.20q file, not a plugin", of.File.Type)
	default:
		relay := fetch.Address(c.base, nil, "resources", id, "versions", r.ID, "download", "proxy")
		r.Assets = []release.Asset{{Primary: true, File: release.File{URL: relay}}}
		if current {
			r.Assets[0].Mirror = fetch.Address(c.base, nil, "resources", id, "download")
		}
	}
}

// Relays reports whether an address is Spiget's relay, which passes on SpigotMC's error pages with status 200.
func (c *Client) Relays(address string) bool {
	return strings.HasPrefix(address, c.base+"/") && strings.HasSuffix(address, "/download/proxy")
}

// wholeLines writes SpigotMC's 1.21 as 1.21.x, since there it means the line.
func wholeLines(tested []string) []string {
	var versions []string
	for _, v := range tested {
		if line.MatchString(v) {
			v += ".x"
		}
		versions = append(versions, v)
	}
	return versions
}

// Near returns name.number for resources whose name matches a text. It is best effort.
func (c *Client) Near(ctx context.Context, text, _ string) []string {
	query := url.Values{"field": {"name"}, "fields": {"id,name"}, "sort": {"-downloads"}}
	var found []resource
	address := fetch.Address(c.base, query, "search", "resources", text)
	if _, err := c.http.JSON(ctx, fetch.Request{URL: address, Service: c.service}, &found); err != nil {
		return nil
	}
	var names []string
	for _, r := range found {
		names = append(names, fmt.Sprintf("%.40s.%d", strings.ReplaceAll(r.Name, "/", "-"), r.ID))
	}
	return names
}
