package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net/http/httptest"
	"os"
	"path/filepath"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/operator/controller/resolver"
	"mc.k8s.lex.la/minecraft-operator/test/standin/repositories"
)

const (
	largeFleet  = 1000
	smallFleet  = 100
	secretCount = 300
	idleFor     = time.Minute
)

// fleet is one size of fleet, with a cluster, repositories and a manager of its own.
type fleet struct {
	servers   int
	cluster   *cluster
	catalogue *repositories.Repositories
	manager   *manager

	// What it took to converge.
	took       time.Duration
	cpuSeconds float64
	requests   int
	children   []client.Object
}

func measureFleet(ctx context.Context, profiles string) (figures, error) {
	measured := figures{}
	large, small := &fleet{servers: largeFleet}, &fleet{servers: smallFleet}
	err := large.run(ctx, secretCount, profiles, func() error {
		measured["cpu_seconds"] = large.cpuSeconds
		for _, step := range []func(context.Context, figures) error{large.idle, large.publishRelease, large.stopManager, large.compareWithPlainClient} {
			if err := step(ctx, measured); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return measured, err
	}
	return measured, small.run(ctx, 0, "", func() error {
		measured["cpu_growth"] = large.cpuSeconds / small.cpuSeconds
		measured["request_growth"] = float64(large.requests) / float64(small.requests)
		return nil
	})
}

// run brings the fleet to rest, calls then, and takes everything down.
func (f *fleet) run(ctx context.Context, secrets int, profiles string, then func() error) (err error) {
	if f.catalogue, err = newCatalogue(); err != nil {
		return err
	}
	web := httptest.NewServer(f.catalogue)
	defer web.Close()
	if f.cluster, err = startCluster(); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, f.cluster.env.Stop()) }()
	kubeconfig := filepath.Join(f.cluster.env.ControlPlane.APIServer.CertDir, "kubeconfig")
	if err := errors.Join(os.WriteFile(kubeconfig, f.cluster.env.KubeConfig, 0o600), f.populate(ctx, secrets)); err != nil {
		return err
	}
	if f.manager, err = startManager(ctx, kubeconfig, web.URL); err != nil {
		return err
	}
	defer f.manager.stop()
	if profiles != "" {
		go func() {
			if err := f.manager.saveProfiles(ctx, profiles); err != nil {
				log.Printf("Taking profiles: %v", err)
			}
		}()
	}
	if err := f.converge(ctx); err != nil {
		return err
	}
	return then()
}

func (f *fleet) populate(ctx context.Context, secrets int) error {
	objects, err := fleetObjects(f.servers, time.Now().UTC().Add(day/2).Hour())
	if err != nil {
		return err
	}
	if err := f.cluster.createNamespace(ctx, fleetNamespace); err != nil {
		return err
	}
	if err := f.cluster.createAll(ctx, append(unrelatedSecrets(secrets), objects...)); err != nil {
		return err
	}
	// A new server waits this long for its Plugins by design, whatever the size of the fleet.
	return pause(ctx, resolver.Settle)
}

func (f *fleet) converge(ctx context.Context) error {
	if err := f.cluster.awaitServers(ctx, f.servers, resolved); err != nil {
		return err
	}
	f.took = time.Since(f.manager.began)
	var err error
	if f.children, err = f.cluster.children(ctx, f.servers); err != nil {
		return err
	}
	if _, err := f.cluster.awaitQuiet(ctx); err != nil {
		return err
	}
	used, err := f.manager.usage()
	f.cpuSeconds, f.requests = used.cpuSeconds, f.repositoryRequests()
	log.Printf("%d servers: %.1f s, %.2f CPU seconds, %.0f MiB, %d repository requests", f.servers, f.took.Seconds(), f.cpuSeconds, used.peakMiB, f.requests)
	return err
}

func (f *fleet) repositoryRequests() int { return f.catalogue.Traffic(repositories.Target{}).Requests }

func (f *fleet) idle(ctx context.Context, measured figures) error {
	requests := f.repositoryRequests()
	written, err := f.writesDuring(ctx, func() error { return pause(ctx, idleFor) })
	if err != nil {
		return err
	}
	measured["idle_writes"], measured["idle_requests"] = float64(written.total()), float64(f.repositoryRequests()-requests)
	log.Printf("Writes at rest: %v", written)
	return nil
}

func (f *fleet) publishRelease(ctx context.Context, measured figures) error {
	news := pluginRelease(0, releasesPerPlugin)
	plugin := &v1alpha1.Plugin{ObjectMeta: metav1.ObjectMeta{Namespace: fleetNamespace, Name: news.Project}}
	checkNow := client.RawPatch(types.MergePatchType, fmt.Appendf(nil, `{"metadata":{"annotations":{%q:"1"}}}`, v1alpha1.AnnotationCheckNow))
	pending := func(status *v1alpha1.PaperMCServerStatus) bool {
		update := status.AvailableUpdate
		return update != nil && len(update.Plugins) == 1 && update.Plugins[0].Version == news.Name
	}
	written, err := f.writesDuring(ctx, func() error {
		if err := errors.Join(f.catalogue.Publish(news), f.cluster.Patch(ctx, plugin, checkNow)); err != nil {
			return err
		}
		if err := f.cluster.awaitServers(ctx, f.servers, pending); err != nil {
			return err
		}
		_, err := f.cluster.awaitQuiet(ctx)
		return err
	})
	if err != nil {
		return err
	}
	measured["release_writes_per_server"] = float64(written.total()) / float64(f.servers)
	log.Printf("Writes for one release: %v", written)
	return nil
}

func (f *fleet) writesDuring(ctx context.Context, do func() error) (writes, error) {
	before, err := f.cluster.writes(ctx)
	if err != nil {
		return nil, err
	}
	if err := do(); err != nil {
		return nil, err
	}
	after, err := f.cluster.writes(ctx)
	return after.since(before), err
}

func (f *fleet) stopManager(_ context.Context, measured figures) error {
	used, err := f.manager.usage()
	if err != nil {
		return err
	}
	measured["peak_rss_mib"] = used.peakMiB
	f.manager.stop()
	return nil
}

// compareWithPlainClient runs once the manager is gone, whose watches would slow the plain client.
func (f *fleet) compareWithPlainClient(ctx context.Context, measured figures) error {
	for _, child := range f.children {
		moveTo(plainNamespace, child)
	}
	if err := f.cluster.createNamespace(ctx, plainNamespace); err != nil {
		return err
	}
	began := time.Now()
	if err := f.cluster.createAll(ctx, f.children); err != nil {
		return err
	}
	plain := time.Since(began)
	measured["converge_ratio"] = f.took.Seconds() / plain.Seconds()
	log.Printf("The plain client: %d objects in %.1f s", len(f.children), plain.Seconds())
	return nil
}
