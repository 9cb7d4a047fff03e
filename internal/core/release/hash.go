package release

import "strings"

// Hash writes a repository's digest as File.Hash. It returns "" unless that is a SHA-256 or SHA-512 in hex.
func Hash(algorithm, digest string) string {
	return formatHash(algorithm, digest, map[string]int{"sha256": 64, "sha512": 128})
}

// WeakHash writes a repository's digest as Asset.WeakHash. It returns "" unless that is a SHA-1 or MD5 in hex.
func WeakHash(algorithm, digest string) string {
	return formatHash(algorithm, digest, map[string]int{"sha1": 40, "md5": 32})
}

func formatHash(algorithm, digest string, lengths map[string]int) string {
	digest = strings.ToLower(digest)
	if digest == "" || len(digest) != lengths[algorithm] || strings.Trim(digest, "0123456789abcdef") != "" {
		return ""
	}
	return algorithm + ":" + digest
}
