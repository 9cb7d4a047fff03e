package source

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
	"mc.k8s.lex.la/minecraft-operator/internal/source/fetch"
)

const (
	maxNear       = 3
	maxNearLength = 64
)

// NotFoundError says that a repository has no such project, or does not show it.
type NotFoundError struct {
	Ref release.Ref
	// Near holds names that may have been meant, the likeliest first.
	Near []string
}

func (e *NotFoundError) Error() string {
	message := describe(e.Ref) + " was not found; "
	switch {
	case len(e.Near) > 0:
		return message + "did you mean " + strings.Join(e.Near, " or ") + "?"
	case e.Ref.Source == release.Spigot:
		return message + "source.project is the number that ends the resource's address"
	case e.Ref.Source == release.GitHub:
		return message + "source.project is owner/repo, and a private repository needs credentialsSecret"
	case e.Ref.Source == release.URL:
		return message + "check source.url"
	case e.Ref.Source == release.Jenkins:
		return message + "source.url is the job's own address, which ends in /job/NAME, and a hidden job needs credentialsSecret"
	}
	return message + "source.project is the slug that ends the project's address"
}

// Unwrap makes the error match fetch.ErrNotFound.
func (e *NotFoundError) Unwrap() error { return fetch.ErrNotFound }

func describe(ref release.Ref) string {
	if ref.Source == release.URL {
		return fetch.Redact(ref.Project)
	}
	if ref.Source == release.Jenkins {
		return "Jenkins job " + fetch.Redact(ref.Project)
	}
	return fmt.Sprintf("%s project %q", ref.Source, ref.Project)
}

// notFound searches for the name's last part, since people paste owner/slug and whole addresses.
func notFound(ctx context.Context, from repository, ref release.Ref, token string) *NotFoundError {
	err := &NotFoundError{Ref: ref}
	if text := path.Base(ref.Project); strings.Trim(text, "./") != "" {
		near := slices.DeleteFunc(nearNames(ctx, from, text, token), func(name string) bool { return name == ref.Project })
		err.Near = near[:min(len(near), maxNear)]
	}
	return err
}

// nearNames returns the names that a repository finds for a text, the likeliest first.
func nearNames(ctx context.Context, from repository, text, token string) []string {
	var near []string
	for _, name := range from.Near(ctx, text, token) {
		if name != "" && len(name) <= maxNearLength && !slices.Contains(near, name) {
			near = append(near, name)
		}
	}
	slices.SortStableFunc(near, func(a, b string) int { return distance(a, text) - distance(b, text) })
	return near
}

// distance counts the characters that two names have beyond their common start.
func distance(a, b string) int {
	a, b = strings.ToLower(a), strings.ToLower(b)
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	return len(a) + len(b)
}
