package source

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"mc.k8s.lex.la/minecraft-operator/internal/fetch"
	"mc.k8s.lex.la/minecraft-operator/internal/release"
	"mc.k8s.lex.la/minecraft-operator/internal/source/spiget"
	"mc.k8s.lex.la/minecraft-operator/internal/source/url"
)

// Inspect reads the jar of a release as Project listed it, and returns the release with either Jar or
// NotInstallable. Its File is then the one to lock, perhaps at another address. An error means: try again later.
func (c *Client) Inspect(ctx context.Context, q Query, r release.Release) (release.Release, error) {
	if r.NotInstallable != "" || r.Jar != nil {
		return r, nil
	}
	read := c.firstPlugin
	if c.spiget.Relays(r.File.URL) {
		read = c.relayedOrCached
	}
	content, err := read(ctx, q, r)
	if err != nil {
		return r, err
	}
	if content.Jar == nil {
		r.NotInstallable = content.Problem
		return r, nil
	}
	r.File, r.Jar, r.Fallbacks = content.File, content.Jar, nil
	return r, nil
}

// firstPlugin moves to the next file only past one that arrived whole and is no plugin. A broken download
// of the main jar must not put one of its add-ons in its place.
func (c *Client) firstPlugin(ctx context.Context, q Query, r release.Release) (url.Content, error) {
	var problem string
	for _, file := range append([]release.File{r.File}, r.Fallbacks...) {
		content, err := c.read(ctx, q, file)
		if err != nil || content.Jar != nil {
			return content, err
		}
		if problem = cmp.Or(problem, content.Problem); !content.OtherArchive {
			break
		}
	}
	return url.Content{Problem: problem}, nil
}

// relayedOrCached takes Spiget's CDN copy only when the relay fails, and only if the jar inside is this release.
func (c *Client) relayedOrCached(ctx context.Context, q Query, r release.Release) (url.Content, error) {
	relayed, err := c.read(ctx, q, r.File)
	if err == nil && (relayed.Jar != nil || relayed.OtherArchive) {
		return relayed, nil
	}
	for _, file := range r.Fallbacks {
		cached, cachedErr := c.read(ctx, q, file)
		switch {
		case cachedErr != nil:
		case cached.Jar != nil && spiget.IsRelease(r.Name, cached.Jar.Version):
			return cached, nil
		case cached.Jar == nil && err == nil:
			// Both ways agree, so the fault is not the relay's.
			return relayed, nil
		}
	}
	if err == nil && relayed.NoFile {
		err = fmt.Errorf("%w: Spiget relayed an error page instead of release %q", fetch.ErrUnavailable, r.Name)
	}
	return relayed, err
}

// read tells a file that will never do from one that cannot be had just now.
func (c *Client) read(ctx context.Context, q Query, file release.File) (url.Content, error) {
	if page, found := c.github.ParsePage(file.URL); found {
		linked, problem, err := c.github.Follow(ctx, page, q.Ref.File)
		if err != nil || problem != "" {
			return url.Content{Problem: problem}, err
		}
		file = linked
	}
	credential, _ := c.Credential(q)
	content, err := c.files.Read(ctx, file, credential)
	authorsLink := file.Hash == "" && q.Ref.Source != release.GitHub && !c.spiget.Relays(file.URL)
	switch {
	case errors.Is(err, fetch.ErrNotFound) || errors.Is(err, fetch.ErrRefused):
		return url.Content{Problem: err.Error()}, nil
	case errors.Is(err, fetch.ErrDenied) && authorsLink:
		return url.Content{Problem: fetch.Redact(file.URL) + " turns programs away; use another source, or host a copy and use type url"}, nil
	case content.NoFile && content.Mismatch:
		return url.Content{}, fmt.Errorf("%s: %w: a web page or nothing came instead of the file", fetch.Redact(file.URL), fetch.ErrUnavailable)
	}
	return content, err
}
