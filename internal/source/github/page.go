package github

import (
	"context"
	"errors"
	"net/url"
	"regexp"
	"strings"

	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
	"mc.k8s.lex.la/minecraft-operator/internal/source/fetch"
)

var pagePath = regexp.MustCompile(`^/([^/]+)/([^/]+)/releases/(?:tag/(.+?)|latest)/?$`)

// Page is the web page of one release.
type Page struct {
	Owner, Repo string
	// Tag is empty for the latest release.
	Tag string
}

// ParsePage recognises a release's page on github.com, or on the host of the API as with GitHub Enterprise.
func (c *Client) ParsePage(address string) (Page, bool) {
	u, err := url.Parse(address)
	if err != nil {
		return Page{}, false
	}
	onGitHub := strings.TrimPrefix(strings.ToLower(u.Host), "www.") == "github.com" || fetch.Origin(address) == fetch.Origin(c.base)
	parts := pagePath.FindStringSubmatch(u.Path)
	if !onGitHub || parts == nil {
		return Page{}, false
	}
	return Page{Owner: parts[1], Repo: parts[2], Tag: parts[3]}, true
}

// Follow returns the files that a page offers, or says why there are none.
func (c *Client) Follow(ctx context.Context, page Page) (files []release.Asset, problem string, err error) {
	address := fetch.Address(c.base, nil, "repos", page.Owner, page.Repo, "releases", "latest")
	if page.Tag != "" {
		address = fetch.Address(c.base, nil, "repos", page.Owner, page.Repo, "releases", "tags", page.Tag)
	}
	as, err := c.accessTo(ctx, page.Owner, page.Repo, "")
	if err != nil {
		return nil, "", err
	}
	var found published
	if _, err := c.get(ctx, address, as.token, &found); errors.Is(err, fetch.ErrNotFound) {
		return nil, "it links to a GitHub release that does not exist", nil
	} else if err != nil {
		return nil, "", err
	}
	if files = found.files(false); len(files) == 0 {
		problem = "it links to a GitHub release that has no files"
	}
	return files, problem, nil
}
