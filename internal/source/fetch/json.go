package fetch

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"net/http"
	"net/url"
	"strings"
)

const (
	// MaxReplySize limits an API reply, after decompression.
	MaxReplySize = 32 << 20
	// replyCacheSize limits the bodies that are kept to answer a 304.
	replyCacheSize = 8 << 20
	replyOverhead  = 512
)

type replyKey struct {
	address string
	asker   Identity
}

type reply struct {
	etag string
	link string
	body []byte
}

// Page is what a reply's headers say about the rest of a list.
type Page struct {
	// HasNext is true if the Link header names a next page.
	HasNext bool
}

// JSON decodes an API reply. A reply with an ETag is revalidated the next time that the same credential asks.
func (c *Client) JSON(ctx context.Context, r Request, into any) (Page, error) {
	return c.JSONIn(ctx, repositoryLane, r, into)
}

// JSONIn is JSON for hosts that must not hold up the repositories.
func (c *Client) JSONIn(ctx context.Context, lane *Lane, r Request, into any) (Page, error) {
	key := replyKey{r.URL, Identify(r.Credential)}
	known, revalidate := c.replies.Get(key)
	header := http.Header{"Accept": {"application/json"}}
	maps.Copy(header, r.Header)
	if revalidate {
		header.Set("If-None-Match", known.etag)
	}
	r.Header = header

	response, err := c.open(ctx, r)
	if failed, ok := errors.AsType[*Error](err); ok && failed.Status == http.StatusGone {
		// No API here says that of a project.
		failed.Kind, failed.Detail = ErrUnavailable, "HTTP 410, so this version of the API is retired; correct its MC_*_URL setting, or upgrade the operator"
	}
	if err != nil {
		return Page{}, err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode == http.StatusOK {
		body, done, err := lane.read(ctx, r.URL, response)
		if err != nil {
			return Page{}, err
		}
		defer done()
		known = reply{etag: response.Header.Get("ETag"), link: response.Header.Get("Link"), body: body}
	}
	if json.Unmarshal(known.body, into) != nil {
		return Page{}, failure(ErrUnavailable, r.URL, "the reply is not the JSON that this API serves")
	}
	weight := cap(known.body) + len(r.URL) + len(known.etag) + len(known.link) + replyOverhead
	if known.etag != "" && r.Form == nil && weight <= replyCacheSize/4 {
		c.replies.Put(key, known, weight)
	}
	return Page{HasNext: strings.Contains(known.link, `rel="next"`)}, nil
}

func tooLarge(address string, limit int64) *Error {
	return failure(ErrTooLarge, address, "the limit is %d MiB", limit>>20)
}

// Address appends path segments and a query to an API base. Each segment stays one segment, whatever it holds.
func Address(base string, query url.Values, segments ...string) string {
	parts := []string{base}
	for _, segment := range segments {
		escaped := url.PathEscape(segment)
		if segment == "." || segment == ".." {
			// Escaped twice, because servers resolve %2E%2E like two dots.
			escaped = strings.ReplaceAll(segment, ".", "%252E")
		}
		parts = append(parts, escaped)
	}
	address := strings.Join(parts, "/")
	if len(query) > 0 {
		address += "?" + query.Encode()
	}
	return address
}

// Malformed is the error for a reply that is JSON but lacks what the API promises.
func Malformed(address, missing string) error {
	return failure(ErrUnavailable, address, "the reply has no %s", missing)
}
