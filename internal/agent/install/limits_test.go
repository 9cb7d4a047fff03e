package install_test

import (
	"fmt"
	"strings"
	"testing"

	. "mc.k8s.lex.la/minecraft-operator/internal/agent/agenttest"
	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
)

func TestOnlyMergesIntoManyLargeFilesAreRefused(t *testing.T) {
	onVolume := map[string]string{}
	var merges, replacements, creations []File
	for i := range 8 {
		name := fmt.Sprint(i, ".properties")
		onVolume[name] = strings.Repeat("#", 1<<20)
		merges = append(merges, File{Path: name, Mode: agentapi.Merge, Content: "a=1"})
	}
	for i := range 16 {
		name := fmt.Sprint(i, ".txt")
		onVolume[name] = strings.Repeat("#", 1<<20)
		creations = append(creations, File{Path: name, Mode: agentapi.Create, Content: "new"})
		replacements = append(replacements, File{Path: name, Mode: agentapi.Replace, Content: "new"})
	}
	s := newServer(t, onVolume)
	s.refuses(Revision(s.Lock("1.21.4"), nil, merges...), agentapi.InstallFailed, "limit of 12 MiB")
	s.install(Revision(s.Lock("1.21.4"), nil, creations...))
	s.install(Revision(s.Lock("1.21.4"), nil, replacements...))
	s.same("new", s.files()["15.txt"])
}
