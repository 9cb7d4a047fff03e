package rcon

import (
	"strings"
	"testing"
)

func TestAForgedPluginListIsRefused(t *testing.T) {
	entries := strings.Repeat("§aA,", 200_000)
	if _, err := parsePlugins("Plugins (200000):" + entries); err == nil || !strings.Contains(err.Error(), "the limit is 2000") {
		t.Errorf("got %v", err)
	}
	if plugins, err := parsePlugins("Plugins (2000):" + entries); err == nil {
		t.Errorf("took %d plugins of a longer list", len(plugins))
	}
}
