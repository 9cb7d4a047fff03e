package portal_test

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"path"
	"strings"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/rest"

	"mc.k8s.lex.la/minecraft-operator/internal/operator/portal"
)

// cluster knows the tokens `teacher` and `student`, the template `class` and the instance `taken`.
func cluster(t *testing.T) http.HandlerFunc {
	const taken = `{"apiVersion": "mc.k8s.lex.la/v1alpha1", "kind": "ServerInstance", "metadata": {"name": "taken"}}`
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		fail := func(err *apierrors.StatusError) {
			err.ErrStatus.Kind, err.ErrStatus.APIVersion = "Status", "v1"
			w.WriteHeader(int(err.ErrStatus.Code))
			_ = json.NewEncoder(w).Encode(err.ErrStatus)
		}
		token, name := strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "), path.Base(r.URL.Path)
		if token == "operator" || token == "" || r.Header.Get("Impersonate-User") != "" {
			t.Errorf("%s %s was not made as its caller", r.Method, r.URL)
		}
		body, _ := io.ReadAll(r.Body)
		switch {
		case token == "student":
			fail(apierrors.NewForbidden(schema.GroupResource{}, name, nil))
		case token != "teacher":
			fail(apierrors.NewUnauthorized(""))
		case strings.Contains(string(body), `"name":"taken"`):
			fail(apierrors.NewAlreadyExists(schema.GroupResource{}, "taken"))
		case r.Method == http.MethodPost:
			_, _ = w.Write(body)
		case name == "class":
			_, _ = io.WriteString(w, `{"apiVersion": "mc.k8s.lex.la/v1alpha1", "kind": "ServerTemplate", "spec": {"steps": [{"name": "one"}]}}`)
		case name == "taken":
			_, _ = io.WriteString(w, taken)
		case name == "serverinstances":
			_, _ = io.WriteString(w, `{"apiVersion": "mc.k8s.lex.la/v1alpha1", "kind": "ServerInstanceList", "metadata": {"continue": "next"}, "items": [`+taken+`]}`)
		case name == "broken":
			fail(apierrors.NewInternalError(io.ErrUnexpectedEOF))
		default:
			fail(apierrors.NewNotFound(schema.GroupResource{}, name))
		}
	}
}

func TestAPI(t *testing.T) {
	server := httptest.NewServer(cluster(t))
	defer server.Close()
	handler, err := portal.NewHandler(&rest.Config{Host: server.URL, BearerToken: "operator", Impersonate: rest.ImpersonationConfig{UserName: "admin"}})
	if err != nil {
		t.Fatal(err)
	}
	const teacher, post = "Bearer teacher", "POST /instances"
	order := func(more string) string { return `{"name": "desk", "template": "class"` + more + "}" }
	for _, c := range []struct {
		authorization, request, body string
		code                         int
		reply                        string
	}{
		{"", post, order(""), 401, "Bearer TOKEN"},
		{"Bearer ", "GET /instances", "", 401, ""},
		{"Basic teacher", "GET /instances", "", 401, ""},
		{"Bearer expired", "GET /instances", "", 401, ""},
		{"Bearer student", post, order(`, "step": "nine"`), 403, ""},
		{"Bearer student", "DELETE /instances/taken", "", 403, ""},
		{"bearer teacher", post, "\uFEFF" + order(`, "ttl": "1w2d", "step": "one", "owners": [{"kind": "User", "name": "red"}]`), 202, `"ttl":"1w2d"`},
		{teacher, post, `{"name": "taken", "template": "class"}`, 409, "already exists"},
		{teacher, post, "", 400, "not a JSON object"},
		{teacher, post, order("") + "{}", 400, "not a JSON object"},
		{teacher, post, `{"name": "Desk 1", "template": "class"}`, 400, `"field":"name"`},
		{teacher, post, `{"name": "desk"}`, 400, `"field":"template"`},
		{teacher, post, `{"name": "desk", "template": "nope"}`, 400, `"field":"template"`},
		{teacher, post, order(`, "step": "nine"`), 400, `"field":"step"`},
		{teacher, post, order(`, "ttl": 8`), 400, `"field":"ttl"`},
		{teacher, post, order(`, "ttl": "0s"`), 400, `"field":"ttl"`},
		{teacher, post, order(`, "tll": "8h"`), 400, `"field":"tll"`},
		{teacher, post, order(`, "owners": [{"kind": "ServiceAccount", "name": "bot"}]`), 400, `"field":"owners[0].namespace"`},
		{teacher, post, order(strings.Repeat(" ", 1<<16)), 413, ""},
		{teacher, "GET /instances?limit=1", "", 200, `"continue":"next"`},
		{teacher, "GET /instances?limit=0", "", 400, `"field":"limit"`},
		{teacher, "GET /instances/taken", "", 200, `"name":"taken"`},
		{teacher, "GET /instances/nobody", "", 404, ""},
		{teacher, "GET /instances/taken%2Fstatus", "", 400, `"field":"name"`},
		{teacher, "GET /instances/broken", "", 502, "try again"},
		{teacher, "DELETE /instances/taken", "", 202, ""},
		{teacher, "PUT /instances/taken", "", 405, ""},
	} {
		method, target, _ := strings.Cut(c.request, " ")
		request, reply := httptest.NewRequestWithContext(t.Context(), method, target, strings.NewReader(c.body)), httptest.NewRecorder()
		request.Header.Set("Authorization", c.authorization)
		handler.ServeHTTP(reply, request)
		if reply.Code != c.code || !strings.Contains(reply.Body.String(), c.reply) {
			t.Errorf("%q %s %.80s: got %d %s", c.authorization, c.request, c.body, reply.Code, reply.Body)
		}
	}
}
