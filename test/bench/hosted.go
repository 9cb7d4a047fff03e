package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/operator/controller/resolver"
)

const pluginsPerNamespace = 10

// hosted is a namespace for each server.
type hosted struct {
	*rig
	namespaces int

	// What it took to converge.
	took       time.Duration
	cpuSeconds float64
	// children and statuses are all that the manager has written by then, events aside.
	children, statuses []client.Object
}

func hostedNamespace(number int) string { return fmt.Sprintf("tenant-%04d", number) }

// projectsOf gives each namespace ten neighbouring projects, so that a third of the namespaces has each.
func projectsOf(namespace int) []int {
	projects := make([]int, pluginsPerNamespace)
	for i := range projects {
		projects[i] = (namespace + i) % pluginCount
	}
	return projects
}

// tenantObjects are the Plugins and the server of one namespace.
func tenantObjects(number int) (objects []client.Object) {
	for _, project := range projectsOf(number) {
		objects = append(objects, catalogued(hostedNamespace(number), project))
	}
	return append(objects, newServer(hostedNamespace(number), number, openWindow))
}

func (h *hosted) objects() (objects []client.Object) {
	for number := range h.namespaces {
		objects = append(objects, tenantObjects(number)...)
	}
	return objects
}

func measureHosted(ctx context.Context, profiles string) (figures, error) {
	measured := figures{}
	many, few := &hosted{namespaces: large}, &hosted{namespaces: small}
	err := withRig(profiles, func(r *rig) error {
		if err := many.converge(ctx, r); err != nil {
			return err
		}
		return many.run(ctx, measured)
	})
	if err == nil {
		err = withRig("", func(r *rig) error { return many.compareWithPlainClient(ctx, r.cluster, measured) })
	}
	if err == nil {
		err = withRig("", func(r *rig) error { return few.converge(ctx, r) })
	}
	if err == nil {
		measured["hosted_cpu_growth"] = many.cpuSeconds / few.cpuSeconds
	}
	return measured, err
}

func (h *hosted) converge(ctx context.Context, r *rig) error {
	h.rig = r
	if err := h.cluster.populate(ctx, h.objects()); err != nil {
		return err
	}
	newest := fmt.Sprintf("%s-build-%d", minecraftName(minecraftVersions-1), buildsPerVersion)
	plugins := make(chan error, 1)
	// This begins before the manager does, while the Plugins are small.
	go func() {
		plugins <- await(ctx, h.cluster, &v1alpha1.PluginList{}, h.namespaces*pluginsPerNamespace, func(plugin *v1alpha1.Plugin) bool {
			st := &plugin.Status
			return st.ResolvedVersion == releaseName(releasesPerPlugin-1) && len(st.MatchedInstances) == 1 && st.MatchedInstances[0].PaperVersion == newest
		})
	}()
	if err := errors.Join(pause(ctx, resolver.Settle), h.startManager(ctx, "hosted")); err != nil {
		return err
	}
	if err := h.cluster.awaitServers(ctx, h.namespaces, resolved(pluginsPerNamespace)); err != nil {
		return err
	}
	serversTook := time.Since(h.manager.began)
	if err := <-plugins; err != nil {
		return err
	}
	h.took = time.Since(h.manager.began)
	if _, err := h.cluster.awaitQuiet(ctx); err != nil {
		return err
	}
	used, err := h.manager.usage()
	h.cpuSeconds = used.cpuSeconds
	log.Printf("%d namespaces: the servers in %.1f s and all in %.1f s, %.2f CPU seconds, %.0f MiB",
		h.namespaces, serversTook.Seconds(), h.took.Seconds(), h.cpuSeconds, used.peakMiB)
	return errors.Join(err, h.readResult(ctx))
}

func (h *hosted) readResult(ctx context.Context) (err error) {
	if h.children, err = h.cluster.children(ctx, h.namespaces); err != nil {
		return err
	}
	var servers v1alpha1.PaperMCServerList
	var plugins v1alpha1.PluginList
	if err := errors.Join(h.cluster.List(ctx, &servers), h.cluster.List(ctx, &plugins)); err != nil {
		return err
	}
	for i := range servers.Items {
		h.statuses = append(h.statuses, unstored(&servers.Items[i]))
	}
	for i := range plugins.Items {
		h.statuses = append(h.statuses, unstored(&plugins.Items[i]))
	}
	return nil
}

// run starts the pods, rolls a release out and restarts the manager.
func (h *hosted) run(ctx context.Context, measured figures) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	pods, err := h.cluster.startKubelet(ctx)
	if err != nil {
		return err
	}
	written, err := h.writesDuring(ctx, func() error { return h.cluster.awaitServers(ctx, h.namespaces, verified) })
	if err != nil {
		return err
	}
	log.Printf("Writes for the first starts: %v", written)
	if measured["hosted_rollout_writes_per_server"], err = h.rollOut(ctx, pods); err != nil {
		return err
	}
	before, err := h.peak(ctx, "hosted")
	if err != nil {
		return err
	}
	if measured["hosted_restart_writes"], err = h.restart(ctx); err != nil {
		return err
	}
	after, err := h.peak(ctx, "hosted-restart")
	measured["hosted_peak_rss_mib"] = max(before, after)
	log.Printf("Peak memory: %.0f MiB before the restart, and %.0f MiB after it", before, after)
	return err
}

// verified is true of a server that runs, has no operation under way and has had its plugins checked.
func verified(status *v1alpha1.PaperMCServerStatus) bool {
	return status.Phase == v1alpha1.PhaseRunning && status.Update == nil && meta.IsStatusConditionTrue(status.Conditions, v1alpha1.ConditionPluginsHealthy)
}

func (h *hosted) rollOut(ctx context.Context, pods *kubelet) (writesPerServer float64, _ error) {
	users, began, simulated := 0, time.Now(), pods.writes.Load()
	for number := range h.namespaces {
		if slices.Contains(projectsOf(number), 0) {
			users++
		}
	}
	runsIt := func(plugin v1alpha1.ServerPlugin) bool {
		return plugin.InstalledVersion == releaseName(releasesPerPlugin)
	}
	written, err := h.writesDuring(ctx, func() error {
		if err := h.release(ctx, hostedNamespace(0)); err != nil {
			return err
		}
		return h.cluster.awaitServers(ctx, users, func(status *v1alpha1.PaperMCServerStatus) bool {
			return verified(status) && status.LastUpdate != nil && status.LastUpdate.Successful && slices.ContainsFunc(status.Plugins, runsIt)
		})
	})
	simulated = pods.writes.Load() - simulated
	log.Printf("Writes for updating %d servers in %.0f s: %v, of which the kubelet made %d", users, time.Since(began).Seconds(), written, simulated)
	return float64(int64(written.total())-simulated) / float64(users), err
}

// restart counts the writes of a new manager until it has rested, and then has it show that it was at work.
func (h *hosted) restart(ctx context.Context) (float64, error) {
	written, err := h.writesDuring(ctx, func() error {
		h.stopManager()
		if err := h.startManager(ctx, "hosted-restart"); err != nil {
			return err
		}
		return h.manager.awaitRest(ctx)
	})
	if err != nil {
		return 0, err
	}
	log.Printf("Writes after a restart: %v", written)
	last := newServer(hostedNamespace(h.namespaces-1), h.namespaces-1, openWindow)
	if err := h.cluster.checkNow(ctx, last); err != nil {
		return 0, err
	}
	answered := func(status *v1alpha1.PaperMCServerStatus) bool { return status.Requests.CheckNow != "" }
	return float64(written.total()), h.cluster.awaitServers(ctx, 1, answered, client.InNamespace(last.GetNamespace()))
}

// compareWithPlainClient writes the same children and statuses to a new cluster that has the same resources.
func (h *hosted) compareWithPlainClient(ctx context.Context, fresh *cluster, measured figures) error {
	objects := h.objects()
	if err := fresh.populate(ctx, objects); err != nil {
		return err
	}
	versions := map[client.ObjectKey]string{}
	for _, object := range objects {
		versions[client.ObjectKeyFromObject(object)] = object.GetResourceVersion()
	}
	began := time.Now()
	err := errors.Join(fresh.createAll(ctx, h.children), inParallel(ctx, h.statuses, func(ctx context.Context, object client.Object) error {
		object.SetResourceVersion(versions[client.ObjectKeyFromObject(object)])
		return fresh.Status().Update(ctx, object)
	}))
	if err != nil {
		return err
	}
	plain := time.Since(began)
	measured["hosted_converge_ratio"] = h.took.Seconds() / plain.Seconds()
	log.Printf("The plain client: %d objects and %d statuses in %.1f s", len(h.children), len(h.statuses), plain.Seconds())
	return nil
}
