package repositories

import (
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"fmt"
	"net/http"
	"path"
	"strings"
)

// releasePage is in the path of a GitHub release's web page.
const releasePage = "/releases/tag/"

type blob struct {
	about                Target
	path, name           string
	data                 []byte
	sha1, sha256, sha512 string
	authorization        string
	// movedTo is the path that it redirects to, if it is no file itself.
	movedTo string
}

func newBlob(about Target, at string, data []byte) *blob {
	about.File = path.Base(at)
	return &blob{
		about: about, path: at, name: about.File, data: data,
		sha1:   fmt.Sprintf("%x", sha1.Sum(data)),
		sha256: fmt.Sprintf("%x", sha256.Sum256(data)),
		sha512: fmt.Sprintf("%x", sha512.Sum512(data)),
	}
}

// Host serves data at /files/<name>, and returns that path. If authorization is not empty, the Authorization header
// must equal it. As a Target, the file's project is the first segment of name.
func (r *Repositories) Host(name string, data []byte, authorization string) string {
	name = strings.TrimPrefix(name, "/")
	folder, _, _ := strings.Cut(name, "/")
	file := newBlob(Target{Service: Files, Project: folder}, "/files/"+name, data)
	file.authorization = authorization
	return r.store(file)
}

// HostLatest is Host for /files/<folder>/<name>, which stays, and points /files/<folder>/latest at it with a
// redirect. It returns that moving path.
func (r *Repositories) HostLatest(folder, name string, data []byte, authorization string) string {
	target := r.Host(path.Join(folder, name), data, authorization)
	link := newBlob(Target{Service: Files, Project: folder}, path.Join("/files", folder, "latest"), nil)
	link.authorization, link.movedTo = authorization, target
	return r.store(link)
}

// HostMojang serves Minecraft's own server jar, and returns its path.
func (r *Repositories) HostMojang(data []byte) string {
	return r.store(newBlob(Target{Service: Mojang}, fmt.Sprintf("/mojang/v1/objects/%x/server.jar", sha1.Sum(data)), data))
}

func (r *Repositories) store(file *blob) string {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.files[file.path] = file
	return file.path
}

func (r *Repositories) serveFile(c call) reply {
	file, found := r.files[c.URL.Path]
	switch {
	case !found && strings.Contains(c.URL.Path, releasePage):
		return pageReply(http.StatusOK)
	case !found:
		return pageReply(http.StatusNotFound)
	case file.authorization != "" && c.Header.Get("Authorization") != file.authorization:
		return pageReply(http.StatusUnauthorized).keeping(file.about)
	case file.movedTo != "":
		return redirect(http.StatusFound, c.address(file.movedTo)).keeping(file.about)
	}
	return file.reply()
}

func (b *blob) reply() reply {
	header := http.Header{"Content-Type": {"application/java-archive"}, "Etag": {`"` + b.sha1 + `"`}}
	return reply{about: b.about, status: http.StatusOK, header: header, body: b.data}
}
