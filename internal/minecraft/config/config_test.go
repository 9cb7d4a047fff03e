package config

import (
	"strings"
	"testing"
)

func TestAFileOverALimitHasItsDefaults(t *testing.T) {
	const settings = "settings: {connection-throttle: 7}\n"
	for file, read := range map[string]bool{
		settings + "x: [" + strings.Repeat("1,", maxEntries/2) + "]": true,
		settings + "x: [" + strings.Repeat("1,", maxEntries) + "]":   false,
		settings + strings.Repeat(" ", MaxSize):                      false,
		"%TAG ! long\n---\n" + settings:                              false,
	} {
		if _, found := Integer([]byte(file), "connection-throttle"); found != read {
			t.Errorf("%.60q, of %d bytes: found is %v", file, len(file), found)
		}
	}
}
