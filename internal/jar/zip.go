package jar

import "mc.k8s.lex.la/minecraft-operator/internal/release"

// Plugin is one plugin of a download.
type Plugin struct {
	// Entry is zero if the download is the jar itself.
	Entry release.Entry
	Jar   release.Jar
}
