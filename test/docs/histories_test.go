package docs_test

import standin "mc.k8s.lex.la/minecraft-operator/test/standin/repositories"

// history is made up, and imitates the habits of a plugin's author.
type history struct {
	// jar is the descriptor's name, and takes the release that a server on 1.21.11 should get.
	jar, takes string
	// releases are oldest first. By default they list 1.21.8 and 26.2.
	releases []standin.Release
}

var (
	fabric = []string{"fabric"}
	spigot = []string{"spigot", "bukkit"}
	// onePatchALine leaves out 1.21.8, and ends below 26.2.
	onePatchALine = []string{"1.20.6", "1.21.11", "26.1.2"}
)

// jarFile is a release's files, if it has one jar.
func jarFile(file, plugin, apiVersion string) []standin.File {
	return []standin.File{{Name: file, Data: standin.PluginJar(standin.Descriptor{Name: plugin, Version: file, APIVersion: apiVersion})}}
}

func noPlugin(file string) standin.File {
	return standin.File{Name: file, Data: standin.Zip(map[string][]byte{file: nil})}
}

func plain(jar, version string) history {
	return history{jar, version, []standin.Release{{Name: version}, {Name: version, Loaders: fabric}}}
}

func needing(r standin.Release, project, plugin string) standin.Release {
	r.Links, r.Descriptor.Depend = append(r.Links, standin.Link{Project: project}), []string{plugin}
	return r
}

// histories are keyed by the name of the Plugin in docs/plugins.md.
var histories = map[string]history{
	"essentialsx": {"Essentials", "2.22.0", []standin.Release{{Name: "2.21.2", Minecraft: []string{"1.21.8"}}, {Name: "2.22.0", Minecraft: onePatchALine}}},
	"essentialsx-spawn": {"EssentialsSpawn", "2.22.0", []standin.Release{
		needing(standin.Release{Name: "2.22.0", Minecraft: onePatchALine}, "hXiIvTyT", "Essentials"),
	}},
	"luckperms": {"LuckPerms", "v5.5.71-bukkit", []standin.Release{
		{Name: "v5.4.145-bukkit", Loaders: spigot}, {Name: "v5.5.71-bukkit", Loaders: spigot}, {Name: "v5.5.71-velocity", Loaders: []string{"velocity"}},
	}},
	"vault": {"Vault", "1.7.3", []standin.Release{{Name: "1.7.3", NoDigest: true, Descriptor: standin.Descriptor{Version: "1.7.3-b131"}}}},
	"worldedit": {"WorldEdit", "7.3.19", []standin.Release{
		{Name: "7.3.19", Loaders: spigot}, {Name: "7.3.19", Loaders: fabric}, {Name: "7.4.0-beta-01", Channel: "beta"},
	}},
	"fastasyncworldedit": {"FastAsyncWorldEdit", "2.15.0", []standin.Release{
		{Name: "2.15.0", Files: []standin.File{{Name: "FastAsyncWorldEdit-Paper.jar", Data: standin.PluginJar(
			standin.Descriptor{Name: "FastAsyncWorldEdit", Version: "2.15.0", Provides: []string{"WorldEdit"}},
		)}}},
		{Name: "2.15.0", Loaders: spigot, Descriptor: standin.Descriptor{Provides: []string{"WorldEdit"}}},
	}},
	"worldguard":  {"WorldGuard", "7.0.15", []standin.Release{needing(standin.Release{Name: "7.0.15"}, "1u6JkXh5", "WorldEdit")}},
	"coreprotect": {"CoreProtect", "23.1", []standin.Release{{Name: "2.18.2", Minecraft: []string{"1.16"}}, {Name: "23.1", Minecraft: []string{"1.16", "1.21.11"}}}},
	"protocollib": {"ProtocolLib", "5.5.0", []standin.Release{
		{Name: "5.5.0", Files: append(jarFile("ProtocolLib.jar", "ProtocolLib", "26.2"), jarFile("ProtocolLib-Spigot.jar", "ProtocolLib", "1.13")...)},
		{Name: "dev-build", Channel: "beta"},
	}},
	"viaversion": {"ViaVersion", "5.7.1", []standin.Release{{Name: "5.7.1"}, {Name: "5.7.2-SNAPSHOT+901", Channel: "beta"}}},
	"viabackwards": {"ViaBackwards", "5.7.1", []standin.Release{
		needing(standin.Release{Name: "5.7.1", Links: []standin.Link{{Project: "a-deleted-fabric-mod"}}}, "P1OZGk5p", "ViaVersion"),
	}},
	"geyser": {"Geyser-Spigot", "2.11.1-b1200", []standin.Release{
		{Name: "2.10.1", Build: 1190}, {Name: "2.11.1", Build: 1199}, {Name: "2.11.1", Build: 1200}, {Name: "2.11.1", Build: 1201, Channel: "beta"},
	}},
	"floodgate": {"floodgate", "2.2.5-b138", []standin.Release{
		{Name: "2.2.5", Build: 99}, {Name: "2.2.5", Build: 138, Descriptor: standin.Descriptor{Version: "2.2.5-SNAPSHOT (b138-0a1b2c3)"}},
	}},
	"citizens": {"Citizens", "2.0.41-b4000", []standin.Release{
		{Name: "2.0.40-b3999", Build: 3999}, {Name: "2.0.41-b4000", Build: 4000}, {Name: "2.0.41-b4001", Result: "FAILURE"},
	}},
	"towny": {"Towny", "0.103.2.0", []standin.Release{{Name: "0.102.0.14"}, {Name: "0.103.2.0"}, {Name: "0.103.2.1", Channel: "beta"}}},
	"griefprevention": {"GriefPrevention", "16.18.2", []standin.Release{
		{Name: "16.18.2", Files: jarFile("GriefPrevention.jar", "GriefPrevention", "")}, {Name: "16.18.2", Channel: "beta"},
	}},
	"dynmap": {"dynmap", "3.8-beta-10", []standin.Release{
		{Name: "3.7", Minecraft: []string{"1.20.4"}}, {Name: "3.8-beta-9", Channel: "beta"}, {Name: "3.8-beta-10", Channel: "beta", Loaders: spigot},
	}},
	"bluemap": {"BlueMap", "5.16-paper", []standin.Release{
		{Name: "5.16-paper", Files: jarFile("bluemap-5.16-paper.jar", "BlueMap", "")}, {Name: "5.16-spigot", Loaders: []string{"spigot", "paper"}},
	}},
	"discordsrv": {"DiscordSRV", "1.30.4", []standin.Release{{Name: "1.30.4", Files: append(
		[]standin.File{noPlugin("DSRV-sources.jar"), noPlugin("DSRV-javadoc.jar")}, jarFile("DiscordSRV-Build-1.30.4.jar", "DiscordSRV", "")...,
	)}}},
	"multiverse-core": {"Multiverse-Core", "5.5.0", []standin.Release{{Name: "5.5.0"}, {Name: "4.3.14"}, {Name: "5.5.1-pre.1", Channel: "beta"}}},
	"voicechat": {"voicechat", "bukkit-2.6.1", []standin.Release{
		{Name: "bukkit-2.5.36"}, {Name: "bukkit-2.6.1"}, {Name: "fabric-1.21.11-2.6.2", Loaders: fabric},
	}},
	"placeholderapi":  plain("PlaceholderAPI", "2.12.2"),
	"packetevents":    plain("packetevents", "2.11.1+spigot"),
	"squaremap":       plain("squaremap", "1.3.11"),
	"chunky":          plain("Chunky", "1.5.3"),
	"tab":             plain("TAB", "5.4.0"),
	"skinsrestorer":   plain("SkinsRestorer", "15.9.3"),
	"decentholograms": plain("DecentHolograms", "2.9.9"),
	"mcmmo":           {jar: "mcMMO", takes: "2.2.050"},
	"spark":           {"spark", "1.10.1", []standin.Release{{Name: "1.10.1", Minecraft: []string{"1.21.8"}}}},
}
