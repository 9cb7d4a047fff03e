package main

import (
	"fmt"
	"time"

	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
	"mc.k8s.lex.la/minecraft-operator/test/standin/repositories"
)

const (
	pluginCount       = 30
	releasesPerPlugin = 60
	minecraftVersions = 40
	buildsPerVersion  = 100
	// versionsPerRelease is how many Minecraft versions a release lists. They move up with the releases.
	versionsPerRelease = 8
	day                = 24 * time.Hour
)

func minecraftName(version int) string { return fmt.Sprintf("1.21.%d", version+1) }
func pluginName(plugin int) string     { return fmt.Sprintf("plugin-%02d", plugin) }
func releaseName(number int) string    { return fmt.Sprintf("%d.%d.0", 1+number/10, number%10) }

func pluginSource(plugin int) release.Source {
	return []release.Source{release.Hangar, release.Modrinth}[plugin%2]
}

func newCatalogue() (*repositories.Repositories, error) {
	catalogue, began := repositories.New(), time.Now().Add(-500*day)
	for version := range minecraftVersions {
		for build := range buildsPerVersion {
			catalogue.PublishPaper(repositories.PaperBuild{
				Minecraft: minecraftName(version), Number: build + 1, Time: began.Add(time.Duration(version*buildsPerVersion+build) * time.Hour),
			})
		}
	}
	for plugin := range pluginCount {
		for number := range releasesPerPlugin {
			if err := catalogue.Publish(pluginRelease(plugin, number)); err != nil {
				return nil, err
			}
		}
	}
	return catalogue, nil
}

func pluginRelease(plugin, number int) repositories.Release {
	published := repositories.Release{
		Source: pluginSource(plugin), Project: pluginName(plugin), Name: releaseName(number),
		Time: time.Now().Add(time.Duration(number-2*releasesPerPlugin) * day),
	}
	end := min(minecraftVersions, versionsPerRelease+(number+1)*(minecraftVersions-versionsPerRelease)/releasesPerPlugin)
	for version := end - versionsPerRelease; version < end; version++ {
		published.Minecraft = append(published.Minecraft, minecraftName(version))
	}
	return published
}
