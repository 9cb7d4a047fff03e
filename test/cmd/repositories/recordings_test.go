package main

import (
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
	"mc.k8s.lex.la/minecraft-operator/internal/core/settings"
	"mc.k8s.lex.la/minecraft-operator/internal/source"
	"mc.k8s.lex.la/minecraft-operator/test/standin/repositories"
)

// madeUp is a folder of recordings in the least form that has each habit of real ones.
var madeUp = map[string]string{
	"recorded/modrinth/versions-kitx-beta.json": `[
		{"id": "aaaa0002", "project_id": "Kit00000", "version_number": "2.0", "loaders": ["fabric"], "files": [{"filename": "kit-fabric.jar"}]},
		{"id": "aaaa0001", "project_id": "Kit00000", "version_number": "2.0", "loaders": ["spigot"], "downloads": 9007199254740993,
		 "files": [{"filename": "Kit-2.0.jar", "primary": true, "url": "https://cdn.invalid/a", "size": 1, "hashes": {"sha512": "00"}}]}]`,
	"recorded/hangar/versions-Kit-and-Bare.json": `{"result": [
		{"id": 7, "projectId": 23, "name": "3.0", "channel": {"name": "Release"}, "downloads": {"PAPER": {"externalUrl": "https://cdn.invalid/latest/spigot"}}},
		{"id": 8, "projectId": 31, "name": "1.0", "channel": {"name": "Release"}, "downloads": {"PAPER": {"fileInfo": {"name": "Bare.jar"}}}}]}`,
	"descriptors/KitX/plugin.yml":     "name: Kit\nversion: ${a.version}-b${build}\nmain: ${group}.Kit\napi-version: \"${api}\"\ndepend: [Lib]\n",
	"descriptors/KitXChat/plugin.yml": "name: KitChat\nversion: ${version}\nmain: chat.Main\n",
}

func TestRecordingsLeadToJarsMadeFromTheirDescriptors(t *testing.T) {
	folder := fstest.MapFS{}
	for name, text := range madeUp {
		folder[name] = &fstest.MapFile{Data: []byte(text)}
	}
	p := &publisher{repositories: repositories.New(), classes: classes{plugin: []byte{0xCA, 0xFE, 0xBA, 0xBE, 0, 0, 0, 0}}}
	if _, err := p.publishRecordings(folder); err != nil {
		t.Fatal(err)
	}
	server := httptest.NewServer(p.routes())
	defer server.Close()
	configured, err := settings.Parse(repositories.Environ(server.URL))
	if err != nil {
		t.Fatal(err)
	}
	client := source.New(configured)
	defer client.Close()

	for _, c := range []struct {
		ref               release.Ref
		id, name, version string
		depend            []string
	}{
		{release.Ref{Source: release.Modrinth, Project: "Kit00000"}, "aaaa0001", "Kit", "2.0-b0", []string{"Lib"}},
		{release.Ref{Source: release.Hangar, Project: "23"}, "7", "Kit", "3.0-b0", []string{"Lib"}},
		{release.Ref{Source: release.Hangar, Project: "Bare"}, "8", "Bare", "1.0", nil},
	} {
		q := source.Query{Ref: c.ref}
		project, err := client.Project(t.Context(), q)
		if err != nil || len(project.Releases) != 1 || project.Releases[0].ID != c.id {
			t.Fatalf("%s: got %+v, %v", q, project, err)
		}
		read, err := client.Inspect(t.Context(), q, project.Releases[0].Name, project.Releases[0].Assets[0])
		if err != nil || read[0].Jar == nil {
			t.Fatalf("%s: got %+v, %v", q, read, err)
		}
		if jar := read[0].Jar; jar.Name != c.name || jar.Version != c.version || !slices.Equal(jar.Depend, c.depend) || jar.Java != 17 {
			t.Errorf("%s: got %+v", q, jar)
		}
	}

	request := httptest.NewRequest(http.MethodGet, "/modrinth/v2/project/kitx-beta/version", nil)
	request.Header.Set("User-Agent", "test")
	reply := httptest.NewRecorder()
	p.routes().ServeHTTP(reply, request)
	if text, _ := io.ReadAll(reply.Body); !strings.Contains(string(text), `"downloads":9007199254740993`) || strings.Contains(string(text), "cdn.invalid") {
		t.Errorf("the list is not as recorded, or leads elsewhere: %s", text)
	}
}
