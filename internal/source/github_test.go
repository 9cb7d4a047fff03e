package source_test

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
	"mc.k8s.lex.la/minecraft-operator/internal/source"
	"mc.k8s.lex.la/minecraft-operator/internal/source/fetch"
	standin "mc.k8s.lex.la/minecraft-operator/test/standin/repositories"
)

const operatorToken = "operators-own"

// tokenWorld is a world whose operator has a GitHub token. GitHub's API is at an origin of its own.
type tokenWorld struct {
	*world
	mu sync.Mutex
	// refusal, unless 0, is the API's answer to that token.
	refusal int
	// listings holds the Authorization header of each request for releases.
	listings []string
}

func newTokenWorld(t *testing.T) *tokenWorld {
	w := &tokenWorld{world: newWorld(t)}
	api := httptest.NewServer(w)
	t.Cleanup(api.Close)
	w.settings.GitHubURL, w.settings.GitHubToken = api.URL+"/github", operatorToken
	w.client = source.New(w.settings)
	t.Cleanup(w.client.Close)
	return w
}

func (w *tokenWorld) ServeHTTP(to http.ResponseWriter, r *http.Request) {
	w.mu.Lock()
	defer w.mu.Unlock()
	authorization := r.Header.Get("Authorization")
	if strings.Contains(r.URL.Path, "/releases") && !strings.Contains(r.URL.Path, "/assets/") {
		w.listings = append(w.listings, authorization)
	}
	if strings.Contains(authorization, operatorToken) && !strings.HasPrefix(r.URL.Path, "/github/repos/") {
		w.Errorf("the operator's token was sent to %s", r.URL)
	}
	if strings.Contains(authorization, operatorToken) && w.refusal != 0 {
		to.WriteHeader(w.refusal)
		return
	}
	w.Repositories.ServeHTTP(to, r)
}

// listedWith requires that all requests for releases since the last call have had one Authorization header.
func (w *tokenWorld) listedWith(authorization string) {
	w.Helper()
	w.mu.Lock()
	defer w.mu.Unlock()
	if !slices.Equal(slices.Compact(w.listings), []string{authorization}) {
		w.Errorf("listed with %q, not %q", w.listings, authorization)
	}
	w.listings = nil
}

func (w *tokenWorld) refuseToken(status int) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.refusal = status
}

func TestTheOperatorsTokenReadsPublicRepositories(t *testing.T) {
	w, q, linking := newTokenWorld(t), query(release.GitHub, "team/Kit"), query(release.Hangar, "Kit")
	w.publish(q, standin.Release{Name: "v1"})
	w.installs(q, "v1", "Kit")
	w.listedWith("Bearer " + operatorToken)
	if credential, needed := w.client.Credential(q); needed {
		t.Errorf("pods are given %+v", credential)
	}

	w.publish(linking, standin.Release{Name: "1", ExternalURL: fetch.Origin(w.settings.GitHubURL) + "/team/Kit/releases/tag/v1"})
	w.installs(linking, "1", "Kit")
	w.listedWith("Bearer " + operatorToken)

	q.Token = "the-plugins-own"
	w.installs(q, "v1", "Kit")
	w.listedWith("Bearer the-plugins-own")
}

func TestTheOperatorsTokenOpensNothingPrivate(t *testing.T) {
	w, q, linking := newTokenWorld(t), query(release.GitHub, "team/Secret"), query(release.Hangar, "Kit")
	owner := q
	owner.Token = operatorToken
	w.publish(owner, standin.Release{Name: "v1"})
	w.publish(linking, standin.Release{Name: "1", ExternalURL: fetch.Origin(w.settings.GitHubURL) + "/team/Secret/releases/latest"})

	for _, q := range []source.Query{q, query(release.URL, w.settings.GitHubURL+"/repos/team/Secret/releases")} {
		if _, err := w.client.Project(t.Context(), q); !errors.Is(err, fetch.ErrNotFound) {
			t.Errorf("%s: got %v", q, err)
		}
	}
	w.refuses(linking, "1", "does not exist")
	w.listedWith("")
}

func TestGitHubRefusesTheOperatorsToken(t *testing.T) {
	w, q := newTokenWorld(t), query(release.GitHub, "team/Kit")
	w.publish(q, standin.Release{Name: "v1"})
	w.refuseToken(http.StatusForbidden)
	w.installs(q, "v1", "Kit")
	w.listedWith("")

	w.refuseToken(http.StatusUnauthorized)
	if _, err := w.client.Project(t.Context(), q); !errors.Is(err, fetch.ErrUnavailable) || !strings.Contains(err.Error(), "MC_GITHUB_TOKEN") {
		t.Errorf("an expired token: got %v", err)
	}
}

func TestGitHubsLimitsPauseAndNameTheToken(t *testing.T) {
	for _, fault := range []standin.Fault{standin.RateLimited, standin.Throttled} {
		w, q := newWorld(t), query(release.GitHub, "team/Kit")
		w.SetFault(standin.Target{}, fault)
		for range 2 {
			if _, err := w.client.Project(t.Context(), q); !errors.Is(err, fetch.ErrUnavailable) || !strings.Contains(err.Error(), "MC_GITHUB_TOKEN") {
				t.Errorf("%s: got %v", fault, err)
			}
		}
		if traffic := w.Traffic(standin.Target{}); traffic.Requests != 1 {
			t.Errorf("%s: went on asking: %+v", fault, traffic)
		}
	}
}
