package main

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
	"mc.k8s.lex.la/minecraft-operator/test/standin/repositories"
)

// costlyInput is something that anyone who may write a server or a Plugin can apply.
type costlyInput struct {
	// name is also its namespace.
	name    string
	objects func(r *rig, namespace string) ([]client.Object, error)
	// await returns once the manager has dealt with it. It is nil if the API server refuses the objects.
	await func(context.Context, *cluster) error
}

var costlyInputs = []costlyInput{
	{"aliases", merging(1, "text: &a "+strings.Repeat("x", 88_000)+"\nlist: ["+strings.Repeat("*a, ", 3000)+"]\n"), serversJudged("aliases", 1)},
	{"keys", merging(16, lines(80_000, "k%d: 1\n")), serversJudged("keys", 16)},
	{"long-list", hosting(1, "", longListJar), serversJudged("long-list", 1)},
	{"entries", hosting(8, "", manyEntriesJar), serversJudged("entries", 1)},
	{"containers", manyContainers, serversJudged("containers", 1)},
	{"files", manyFiles, serversJudged("files", 1)},
	{"globs", manyGlobs, serversJudged("globs", 1)},
	{"selector", longSelector, nil},
	{"pigeonhole", pigeonhole, serversJudged("pigeonhole", 1)},
	{"trickle", hosting(8, repositories.Trickle, largeJar), serversJudged("trickle", 1)},
	{"missing", missingProjects, somePluginsJudged("missing", 100)},
}

func serversJudged(namespace string, servers int) func(context.Context, *cluster) error {
	return func(ctx context.Context, c *cluster) error {
		return c.awaitServers(ctx, servers, func(status *v1alpha1.PaperMCServerStatus) bool { return status.ObservedGeneration > 0 }, client.InNamespace(namespace))
	}
}

func somePluginsJudged(namespace string, plugins int) func(context.Context, *cluster) error {
	return func(ctx context.Context, c *cluster) error {
		judged := func(plugin *v1alpha1.Plugin) bool { return plugin.Status.ObservedGeneration > 0 }
		return await(ctx, c, &v1alpha1.PluginList{}, plugins, judged, client.InNamespace(namespace))
	}
}

// lines fills a format with each number below count.
func lines(count int, format string) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

func configMap(namespace, text string) client.Object {
	return &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: "config"}, Data: map[string]string{"text": text}}
}

func merging(servers int, text string) func(*rig, string) ([]client.Object, error) {
	return func(_ *rig, namespace string) ([]client.Object, error) {
		objects := []client.Object{configMap(namespace, text)}
		for server := range servers {
			objects = append(objects, newServer(namespace, server, openWindow, "files: [{path: bukkit.yml, mode: merge, configMapKeyRef: {name: config, key: text}}]"))
		}
		return objects, nil
	}
}

func manyFiles(_ *rig, namespace string) ([]client.Object, error) {
	files := "files: [" + lines(128, "{path: file-%d.txt, configMapKeyRef: {name: config, key: text}}, ") + "]"
	return []client.Object{configMap(namespace, strings.Repeat("x", 1_000_000)), newServer(namespace, 0, openWindow, files)}, nil
}

func manyContainers(_ *rig, namespace string) ([]client.Object, error) {
	return []client.Object{newServer(namespace, 0, openWindow, "podTemplate: {spec: {containers: ["+strings.Repeat("{},", 450_000)+"]}}")}, nil
}

func longSelector(_ *rig, namespace string) ([]client.Object, error) {
	plugin, labels := newPlugin(namespace, "selective", "type: modrinth, project: plugin-01"), map[string]string{}
	for i := range 10_000 {
		labels[fmt.Sprint("not a label ", i)] = "nor a value"
	}
	return []client.Object{plugin}, unstructured.SetNestedStringMap(plugin.Object, labels, "spec", "instanceSelector", "matchLabels")
}

// hosting makes url Plugins, each with a jar of its own, and a server for them.
func hosting(plugins int, fault repositories.Fault, jar func(descriptor string) []byte) func(*rig, string) ([]client.Object, error) {
	return func(r *rig, namespace string) ([]client.Object, error) {
		objects := []client.Object{newServer(namespace, 0, openWindow)}
		for i := range plugins {
			name := fmt.Sprint("hosted", i)
			path := r.catalogue.Host(namespace+"/"+name+".jar", jar("name: "+name+"\nversion: '1'\nmain: standin.Main\n"), "")
			objects = append(objects, newPlugin(namespace, name, "type: url, url: '"+r.repositoriesURL+path+"'"))
		}
		r.catalogue.SetFault(repositories.Target{Service: repositories.Files, Project: namespace}, fault)
		return objects, nil
	}
}

func longListJar(descriptor string) []byte {
	return repositories.Zip(map[string][]byte{"plugin.yml": []byte(descriptor + "unused: [" + strings.Repeat("0,", 500_000) + "]\n")})
}

func manyEntriesJar(descriptor string) []byte {
	entries := map[string][]byte{"plugin.yml": []byte(descriptor)}
	for i := range 300_000 {
		entries[fmt.Sprint(i)] = nil
	}
	return repositories.Zip(entries)
}

func largeJar(descriptor string) []byte {
	return repositories.Zip(map[string][]byte{"plugin.yml": []byte(descriptor), "padding": make([]byte, 1<<20)})
}

func manyGlobs(r *rig, namespace string) ([]client.Object, error) {
	const releases, plugins = 5000, 60
	var errs []error
	for number := range releases {
		published := pluginRelease(0, releasesPerPlugin-1)
		published.Source, published.Project, published.Name = release.Modrinth, "large", releaseName(number)
		published.Time = published.Time.Add(time.Duration(number-releases) * time.Hour)
		errs = append(errs, r.catalogue.Publish(published))
	}
	objects := []client.Object{newServer(namespace, 0, openWindow)}
	for i := range plugins {
		// Half of them match a file in every release, and the others in few.
		glob := "large-" + strings.Repeat("*", 1+i/2)
		if i%2 == 1 {
			glob = fmt.Sprintf("large-%d.*", i)
		}
		objects = append(objects, newPlugin(namespace, fmt.Sprint("glob-", i), "type: modrinth, project: large, file: '"+glob+"'"))
	}
	return objects, errors.Join(errs...)
}

// pigeonhole has one plugin more than each has releases, and releases of one number exclude each other.
func pigeonhole(r *rig, namespace string) ([]client.Object, error) {
	const plugins = 14
	name := func(plugin int) string { return fmt.Sprint("pigeon-", plugin) }
	objects := []client.Object{newServer(namespace, 0, openWindow)}
	var errs []error
	for plugin := range plugins {
		for number := range plugins - 1 {
			published := pluginRelease(0, number)
			published.Source, published.Project, published.Minecraft = release.Modrinth, name(plugin), []string{minecraftName(minecraftVersions - 1)}
			for other := range plugins {
				if other != plugin {
					published.Links = append(published.Links, repositories.Link{Project: name(other), Release: published.Name, Kind: "incompatible"})
				}
			}
			errs = append(errs, r.catalogue.Publish(published))
		}
		objects = append(objects, newPlugin(namespace, name(plugin), "type: modrinth, project: "+name(plugin)))
	}
	return objects, errors.Join(errs...)
}

func missingProjects(_ *rig, namespace string) ([]client.Object, error) {
	objects := []client.Object{newServer(namespace, 0, openWindow)}
	for i := range 1000 {
		objects = append(objects, newPlugin(namespace, fmt.Sprint("missing-", i), fmt.Sprintf("type: %s, project: missing-%d", pluginSource(i), i)))
	}
	return objects, nil
}
