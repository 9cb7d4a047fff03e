package release

import "strings"

// Hash writes a repository's digest as File.Hash. It returns "" unless that is a SHA-256 or SHA-512 in hex.
func Hash(algorithm, digest string) string {
	digest = strings.ToLower(digest)
	fits := (algorithm == "sha256" && len(digest) == 64) || (algorithm == "sha512" && len(digest) == 128)
	if !fits || strings.Trim(digest, "0123456789abcdef") != "" {
		return ""
	}
	return algorithm + ":" + digest
}
