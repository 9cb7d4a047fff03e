package fetch

import (
	"crypto/sha256"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
)

// Identity tells credentials apart without keeping them.
type Identity [sha256.Size]byte

// Identify returns what to key a cache by, so that nobody is served what another's credential has fetched.
func Identify(c agentapi.Credential) Identity {
	return sha256.Sum256([]byte(c.Origin + "\n" + c.Authorization + "\n" + c.APIKey))
}

func trusts(c agentapi.Credential, target *url.URL) bool {
	isTarget := func(origin string) bool { return Origin(origin) == Origin(target.String()) }
	return isTarget(c.Origin) || slices.ContainsFunc(c.CDNOrigins, isTarget)
}

func present(c agentapi.Credential, header http.Header) {
	for name, value := range map[string]string{"Authorization": c.Authorization, "X-Api-Key": c.APIKey} {
		if value = strings.TrimSpace(value); value != "" {
			header.Set(name, value)
		}
	}
}
