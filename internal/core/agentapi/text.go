package agentapi

import (
	"strings"
	"unicode"
)

// Bounds of what is taken from a pod.
const (
	MaxListed = 100
	maxText   = 600
	// maxRead is how much of a text is looked at.
	maxRead = 8 << 10
)

// Clean makes an agent's failure safe to use as a condition's reason and message.
func Clean(failure Failure) Failure {
	switch failure.Reason {
	case DownloadFailed, LinkMoved, DiskFull, WorldNewer, WorldOlder, WorldMissing,
		WorldLocked, RestoreLost, InstallFailed:
	default:
		failure.Reason = InstallFailed
	}
	failure.Message = Text(failure.Message)
	return failure
}

// Text makes words from a pod into one short line without control characters.
func Text(text string) string {
	text = text[:min(len(text), maxRead)]
	line := []rune(strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " "))
	if len(line) > maxText {
		return string(line[:maxText]) + "…"
	}
	return string(line)
}

// Texts applies Text to a bounded part of a list.
func Texts(texts []string) []string {
	var cleaned []string
	for _, text := range texts[:min(len(texts), MaxListed)] {
		cleaned = append(cleaned, Text(text))
	}
	return cleaned
}
