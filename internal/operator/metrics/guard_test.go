package metrics_test

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"

	"github.com/go-logr/logr"
	authenticationv1 "k8s.io/api/authentication/v1"
	authorizationv1 "k8s.io/api/authorization/v1"
	"k8s.io/client-go/rest"

	"mc.k8s.lex.la/minecraft-operator/internal/operator/metrics"
)

// reviewer takes a token for its user's name. The group of "scraper" may get /metrics.
func reviewer() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("POST /apis/authentication.k8s.io/v1/tokenreviews", answer(func(review *authenticationv1.TokenReview) bool {
		name := review.Spec.Token
		review.Status.Authenticated = name != "expired"
		review.Status.User = authenticationv1.UserInfo{Username: name, Groups: []string{name + "s"}}
		return name != "token-review-fails"
	}))
	mux.HandleFunc("POST /apis/authorization.k8s.io/v1/subjectaccessreviews", answer(func(review *authorizationv1.SubjectAccessReview) bool {
		review.Status.Allowed = slices.Contains(review.Spec.Groups, "scrapers") &&
			*review.Spec.NonResourceAttributes == authorizationv1.NonResourceAttributes{Verb: "get", Path: "/metrics"}
		return review.Spec.User != "access-review-fails"
	}))
	return mux
}

func answer[T any](fill func(*T) bool) http.HandlerFunc {
	return func(w http.ResponseWriter, request *http.Request) {
		review := new(T)
		if json.NewDecoder(request.Body).Decode(review) != nil || !fill(review) {
			w.WriteHeader(http.StatusServiceUnavailable)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(review)
	}
}

func TestGuard(t *testing.T) {
	cluster := httptest.NewServer(reviewer())
	defer cluster.Close()
	filter, err := metrics.Guard(&rest.Config{Host: cluster.URL, QPS: -1, ContentConfig: rest.ContentConfig{ContentType: "application/json"}}, cluster.Client())
	if err != nil {
		t.Fatal(err)
	}
	for authorization, want := range map[string]int{
		"Bearer scraper":             http.StatusOK,
		"bearer scraper":             http.StatusOK,
		"":                           http.StatusUnauthorized,
		"Bearer ":                    http.StatusUnauthorized,
		"Basic scraper":              http.StatusUnauthorized,
		"Bearer expired":             http.StatusUnauthorized,
		"Bearer player":              http.StatusForbidden,
		"Bearer token-review-fails":  http.StatusInternalServerError,
		"Bearer access-review-fails": http.StatusInternalServerError,
	} {
		served := false
		guarded, err := filter(logr.Discard(), http.HandlerFunc(func(http.ResponseWriter, *http.Request) { served = true }))
		if err != nil {
			t.Fatal(err)
		}
		request, reply := httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/metrics", http.NoBody), httptest.NewRecorder()
		request.Header.Set("Authorization", authorization)
		guarded.ServeHTTP(reply, request)
		if reply.Code != want || served != (want == http.StatusOK) {
			t.Errorf("%q: status %d and served %t, want status %d", authorization, reply.Code, served, want)
		}
	}
}
