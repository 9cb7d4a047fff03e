// Package jenkins reads the builds of a Jenkins job.
package jenkins

import (
	"context"
	"encoding/base64"
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"
	"time"

	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
	"mc.k8s.lex.la/minecraft-operator/internal/source/fetch"
)

const (
	// recentBuilds is where a job's `builds` ends. Jenkins reads older ones from disk, so few of them are asked for.
	recentBuilds = 100
	maxBuilds    = 500
	buildFields  = "number,result,building,timestamp,artifacts[fileName,relativePath]"
)

// Client lists the jobs of any Jenkins.
type Client struct {
	http    *fetch.Client
	service *fetch.Service
}

// New returns a client. Jenkins has no rate limit; this one is a courtesy.
func New(http *fetch.Client) *Client {
	return &Client{http, fetch.NewService(10, 100, 30*time.Second)}
}

// Credential makes user:token into a header for the job's origin. A whole header is taken as it is.
func Credential(job, token string) agentapi.Credential {
	if token != "" && !strings.HasPrefix(token, "Basic ") && !strings.HasPrefix(token, "Bearer ") {
		token = "Basic " + base64.StdEncoding.EncodeToString([]byte(token))
	}
	return agentapi.Credential{Origin: fetch.Origin(job), Authorization: token}
}

// Project lists the finished builds that still have their artifacts. Ref.Project is the job's address.
func (c *Client) Project(ctx context.Context, ref release.Ref, token string) (release.Project, error) {
	job, err := url.Parse(ref.Project)
	if err != nil || job.Host == "" {
		return release.Project{}, fetch.ErrNotFound
	}
	ref.Project = fetch.Origin(ref.Project) + strings.TrimRight(job.EscapedPath(), "/")
	builds, err := c.builds(ctx, ref.Project, token)
	if err != nil {
		return release.Project{}, err
	}
	builds = slices.DeleteFunc(builds, func(b build) bool { return !b.succeeded() })
	project := release.Project{Ref: ref, Name: path.Base(job.Path)}
	for _, b := range builds {
		if len(b.Artifacts) > 0 {
			project.Releases = append(project.Releases, b.release(ref))
		}
	}
	if len(project.Releases) == 0 && len(builds) > 0 {
		newest := builds[0].release(ref)
		newest.NotInstallable = "the job keeps no artifacts; set source.url to the job that does"
		project.Releases = append(project.Releases, newest)
	}
	return project, nil
}

// builds returns the newest first.
func (c *Client) builds(ctx context.Context, job, token string) ([]build, error) {
	var lists struct{ Builds, AllBuilds []build }
	read := func(list string, from, to int) error {
		tree := url.Values{"tree": {fmt.Sprintf("%s[%s]{%d,%d}", list, buildFields, from, to)}}
		request := fetch.Request{URL: fetch.Address(job, tree, "api", "json"), Credential: Credential(job, token), Service: c.service}
		_, err := c.http.JSON(ctx, request, &lists)
		return err
	}
	if err := read("builds", 0, recentBuilds); err != nil {
		return nil, err
	}
	if lists.Builds == nil {
		// A folder, a view and a single build answer too.
		return nil, fetch.ErrNotFound
	}
	if len(lists.Builds) == recentBuilds {
		if err := read("allBuilds", recentBuilds, maxBuilds); err != nil {
			return nil, err
		}
	}
	// A build that starts between the two requests makes them overlap.
	builds := slices.Concat(lists.Builds, lists.AllBuilds)
	slices.SortStableFunc(builds, func(a, b build) int { return b.Number - a.Number })
	return slices.CompactFunc(builds, func(a, b build) bool { return a.Number == b.Number }), nil
}

// Near returns nothing: there is no list of all jobs to search.
func (c *Client) Near(context.Context, string, string) []string { return nil }
