package github

import (
	"context"
	"errors"
	"net/http"
	"strings"

	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
	"mc.k8s.lex.la/minecraft-operator/internal/source/fetch"
)

// access is how one repository is read.
type access struct {
	token string
	// private means that its files need the token too. Those of a public one are downloaded without it.
	private bool
}

// Credential makes a token into a header for the API's origin, which also serves private assets.
func (c *Client) Credential(token string) agentapi.Credential {
	if token == "" {
		return agentapi.Credential{}
	}
	return agentapi.Credential{Origin: fetch.Origin(c.base), Authorization: "Bearer " + strings.TrimPrefix(token, "Bearer ")}
}

// accessTo prefers a Plugin's own token. The operator's is used only for a repository that anyone may read, since
// whoever can write a Plugin could otherwise take the releases of every private one that it opens.
func (c *Client) accessTo(ctx context.Context, owner, repo, ownToken string) (access, error) {
	if ownToken != "" {
		public, err := c.isPublic(ctx, owner, repo, ownToken)
		return access{ownToken, !public}, err
	}
	if c.operatorToken == "" {
		return access{}, nil
	}
	public, err := c.isPublic(ctx, owner, repo, c.operatorToken)
	failed, _ := errors.AsType[*fetch.Error](err)
	switch {
	case public:
		return access{token: c.operatorToken}, nil
	case !errors.Is(err, fetch.ErrDenied):
		return access{}, err
	case failed.Status == http.StatusUnauthorized:
		// It is no denial of the Plugin's credentials, so it must not be reported as one.
		failed.Kind, failed.Detail = fetch.ErrUnavailable, "GitHub does not accept the operator's MC_GITHUB_TOKEN; replace or remove it"
		return access{}, failed
	}
	// An organisation's policy bars the token. To say so would show that a private repository exists.
	return access{}, nil
}

// isPublic is true only if GitHub says so.
func (c *Client) isPublic(ctx context.Context, owner, repo, token string) (bool, error) {
	found := struct{ Private bool }{Private: true}
	_, err := c.get(ctx, fetch.Address(c.base, nil, "repos", owner, repo), token, &found)
	if errors.Is(err, fetch.ErrNotFound) {
		return false, nil
	}
	return err == nil && !found.Private, err
}
