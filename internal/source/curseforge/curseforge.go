// Package curseforge reads Bukkit plugins from CurseForge's API, version 1.
package curseforge

import (
	"context"
	"errors"
	"net/url"
	"strconv"
	"strings"
	"time"

	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
	"mc.k8s.lex.la/minecraft-operator/internal/source/fetch"
	"mc.k8s.lex.la/minecraft-operator/internal/source/listing"
)

const (
	gameMinecraft = 432
	classPlugins  = 5
	pageSize      = 50
	// maxFiles is as far as CurseForge pages.
	maxFiles = 10_000
)

// Client lists CurseForge projects.
type Client struct {
	http    *fetch.Client
	base    string
	service *fetch.Service
}

// New returns a client for an API base. CurseForge publishes no rate limit, but has one.
func New(http *fetch.Client, base string) *Client {
	return &Client{http, base, fetch.NewService(5, 100, 30*time.Second)}
}

type mod struct {
	ID      int64
	Slug    string
	ClassID int
	// AllowModDistribution is nil unless the author has chosen.
	AllowModDistribution *bool
}

// Credential shows a key to the API, to the CDN's edge, and to where that redirects.
func (c *Client) Credential(key string) agentapi.Credential {
	return agentapi.Credential{
		Origin: fetch.Origin(c.base), APIKey: key, CDNOrigins: []string{"https://edge.forgecdn.net", "https://mediafilez.forgecdn.net"},
	}
}

// get asks even without a key, since a mirror may add its own.
func (c *Client) get(ctx context.Context, address, key string, into any) error {
	_, err := c.http.JSON(ctx, fetch.Request{URL: address, Credential: c.Credential(key), Service: c.service}, into)
	if failed, ok := errors.AsType[*fetch.Error](err); ok && errors.Is(err, fetch.ErrDenied) {
		failed.Detail = "CurseForge does not accept the API key in credentialsSecret"
		if key == "" {
			failed.Detail = "CurseForge needs an API key; get one at console.curseforge.com and name its Secret in source.credentialsSecret"
		}
	}
	return err
}

// Project lists a project's files. An all-digit name is an id. A mod or a modpack has no releases for Paper.
func (c *Client) Project(ctx context.Context, ref release.Ref, key string) (release.Project, error) {
	found, err := c.find(ctx, ref.Project, key)
	if err != nil {
		return release.Project{}, err
	}
	ref.Project = strconv.FormatInt(found.ID, 10)
	project := release.Project{Ref: ref, Name: found.Slug}
	if found.ClassID != classPlugins {
		return project, nil
	}
	if project.Releases, err = c.releases(ctx, found, key); err != nil {
		return release.Project{}, err
	}
	return project, nil
}

func (c *Client) find(ctx context.Context, name, key string) (mod, error) {
	if _, err := strconv.ParseUint(name, 10, 31); err == nil {
		address := fetch.Address(c.base, nil, "mods", name)
		var reply struct{ Data mod }
		if err = c.get(ctx, address, key, &reply); err == nil && reply.Data.ID == 0 {
			err = fetch.Malformed(address, "project id")
		}
		return reply.Data, err
	}
	found, err := c.search(ctx, "slug", strings.ToLower(name), key)
	if err != nil {
		return mod{}, err
	}
	for _, m := range found {
		if strings.EqualFold(m.Slug, name) {
			return m, nil
		}
	}
	return mod{}, fetch.ErrNotFound
}

// search looks among plugins only, since a mod may have the same slug.
func (c *Client) search(ctx context.Context, parameter, text, key string) ([]mod, error) {
	query := url.Values{"gameId": {strconv.Itoa(gameMinecraft)}, "classId": {strconv.Itoa(classPlugins)}, parameter: {text}}
	address := fetch.Address(c.base, query, "mods", "search")
	var reply struct{ Data []mod }
	err := c.get(ctx, address, key, &reply)
	if err == nil && reply.Data == nil {
		err = fetch.Malformed(address, "list of projects")
	}
	return reply.Data, err
}

func (c *Client) releases(ctx context.Context, of mod, key string) ([]release.Release, error) {
	var list listing.Listing
	id := strconv.FormatInt(of.ID, 10)
	for index := 0; index < maxFiles; index += pageSize {
		address := fetch.Address(c.base, url.Values{"index": {strconv.Itoa(index)}, "pageSize": {strconv.Itoa(pageSize)}}, "mods", id, "files")
		var page struct {
			Data       []file
			Pagination struct{ TotalCount int }
		}
		if err := c.get(ctx, address, key, &page); err != nil {
			return nil, err
		}
		if page.Data == nil {
			return nil, fetch.Malformed(address, "list of files")
		}
		for _, f := range page.Data {
			if !f.published() {
				continue
			}
			if err := list.Add(f.release(of)); err != nil {
				return nil, err
			}
		}
		if len(page.Data) == 0 || index+pageSize >= page.Pagination.TotalCount {
			break
		}
	}
	return list.Releases, nil
}

// Near returns the slugs of plugins that match a text. It is best effort.
func (c *Client) Near(ctx context.Context, text, key string) []string {
	found, _ := c.search(ctx, "searchFilter", text, key)
	var slugs []string
	for _, m := range found {
		slugs = append(slugs, m.Slug)
	}
	return slugs
}
