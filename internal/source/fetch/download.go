package fetch

import (
	"cmp"
	"context"
	"crypto/sha256"
	"crypto/sha512"
	"fmt"
	"hash"
	"io"
	"net/http"
	"strings"
	"time"

	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
)

// MaxFileSize limits a download.
const MaxFileSize = 512 << 20

// Validator lets a server say that a file has not changed. The zero value asks for the file.
type Validator struct {
	ETag, LastModified string
}

// Downloaded describes the bytes that arrived.
type Downloaded struct {
	// Hash uses the algorithm of the expected hash, or else SHA-256.
	Hash      string
	Size      int64
	Validator Validator
	// Unchanged is true if the server confirmed the Validator and sent nothing.
	Unchanged bool
}

// Download streams a file to w and checks its hash and size, where file gives them. After an error,
// what was written must be thrown away. An error of w is returned as it is; any other is an *Error.
func (c *Client) Download(ctx context.Context, file release.File, credential agentapi.Credential, w io.Writer) (Downloaded, error) {
	return c.DownloadIfChanged(ctx, file, credential, Validator{}, w)
}

// DownloadIfChanged is Download, but writes nothing if the file is still the one that gave the validator.
func (c *Client) DownloadIfChanged(
	ctx context.Context, file release.File, credential agentapi.Credential, known Validator, w io.Writer,
) (Downloaded, error) {
	algorithm, digest := digestFor(file.Hash)
	if digest == nil {
		return Downloaded{}, failure(ErrMismatch, file.URL, "the expected hash is neither sha256 nor sha512")
	}
	if file.Size > MaxFileSize {
		return Downloaded{}, tooLarge(file.URL, MaxFileSize)
	}
	response, err := c.open(ctx, Request{URL: file.URL, Header: downloadHeader(file, known), Credential: credential})
	if err != nil {
		return Downloaded{}, err
	}
	defer func() { _ = response.Body.Close() }()
	switch {
	case response.StatusCode == http.StatusNotModified && known == Validator{}:
		return Downloaded{}, statusFailure(file.URL, response.StatusCode)
	case response.StatusCode == http.StatusNotModified:
		return Downloaded{Validator: known, Unchanged: true}, nil
	case response.ContentLength > MaxFileSize:
		return Downloaded{}, tooLarge(file.URL, MaxFileSize)
	}
	limit := cmp.Or(max(file.Size, 0), MaxFileSize)
	size, err := io.Copy(io.MultiWriter(w, digest), io.LimitReader(networkReader{response.Body, file.URL}, limit+1))
	if err != nil {
		return Downloaded{}, err
	}
	got := Downloaded{Hash: fmt.Sprintf("%s:%x", algorithm, digest.Sum(nil)), Size: size, Validator: validatorOf(response.Header)}
	return got, verify(file, got)
}

func verify(want release.File, got Downloaded) error {
	switch {
	case got.Size > MaxFileSize:
		return tooLarge(want.URL, MaxFileSize)
	case want.Size > 0 && got.Size != want.Size:
		return failure(ErrMismatch, want.URL, "its size is not the expected %d bytes", want.Size)
	case want.Hash != "" && !strings.EqualFold(got.Hash, want.Hash):
		return failure(ErrMismatch, want.URL, "it has %s, not %s", got.Hash, want.Hash)
	}
	return nil
}

func digestFor(expected string) (string, hash.Hash) {
	switch algorithm, _, _ := strings.Cut(expected, ":"); {
	case expected == "" || algorithm == "sha256":
		return "sha256", sha256.New()
	case algorithm == "sha512":
		return algorithm, sha512.New()
	}
	return "", nil
}

func downloadHeader(file release.File, known Validator) http.Header {
	header := http.Header{"Accept": {cmp.Or(file.Accept, "*/*")}, "Accept-Encoding": {"identity"}}
	if known.ETag != "" {
		header.Set("If-None-Match", known.ETag)
	} else if known.LastModified != "" {
		header.Set("If-Modified-Since", known.LastModified)
	}
	return header
}

func validatorOf(header http.Header) Validator {
	validator := Validator{ETag: header.Get("ETag")}
	// A date counts seconds, so a file that was just written could change again under the same one.
	if modified, err := http.ParseTime(header.Get("Last-Modified")); err == nil && time.Since(modified) > time.Minute {
		validator.LastModified = header.Get("Last-Modified")
	}
	return validator
}

// networkReader types its errors, which tells them from those of the writer.
type networkReader struct {
	body    io.Reader
	address string
}

func (r networkReader) Read(p []byte) (int, error) {
	n, err := r.body.Read(p)
	if err != nil && err != io.EOF {
		return n, transportFailure(r.address, err)
	}
	return n, err
}
