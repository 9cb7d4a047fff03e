package solver

import "mc.k8s.lex.la/minecraft-operator/internal/core/version"

// Fit is a plugin's best release for one Minecraft version. Release is empty if Support is SupportNone.
type Fit struct {
	Release string
	Support Support
}

// Fits returns a Plugin's best release for each version, on that version's usual Java. It looks at the Plugin
// alone: not at the age of releases, at what is installed, or at other plugins.
func Fits(plugin *Plugin, versions []version.Minecraft) []Fit {
	d := &demand{offer: &offer{plugin: plugin, catalog: newCatalog(&plugin.Listing), work: unmetered()}}
	allowed := d.catalog.allowedBy(plugin)
	fits := make([]Fit, len(versions))
	for i, minecraft := range versions {
		on := platform{minecraft: minecraft, java: 21}
		if minecraft.Final() >= firstJava25 {
			on.java = 25
		}
		fits[i] = d.bestFit(d.suit(allowed, on), on)
	}
	return fits
}

func (d *demand) bestFit(newestFirst []*entry, on platform) Fit {
	best := Fit{Support: SupportNone}
	for _, e := range newestFirst {
		switch support := d.support(e, on); {
		case e.Problem != "":
		case support == SupportDeclared:
			return Fit{e.name(), support}
		case support == SupportAssumed && best.Support == SupportNone:
			best = Fit{e.name(), support}
		}
	}
	return best
}
