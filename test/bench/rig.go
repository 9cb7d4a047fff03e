package main

import (
	"context"
	"errors"
	"log"
	"net/http/httptest"
	"os"
	"path/filepath"

	"mc.k8s.lex.la/minecraft-operator/test/standin/repositories"
)

// rig is a cluster, repositories and a manager, for one measurement.
type rig struct {
	cluster   *cluster
	catalogue *repositories.Repositories
	// manager is nil until it is started.
	manager *manager

	repositoriesURL, kubeconfig string
	// profiles starts the names of the manager's profiles. None are taken if it is empty.
	profiles string
}

// withRig calls use on a new rig, and takes everything down.
func withRig(profiles string, use func(*rig) error) (err error) {
	r := &rig{profiles: profiles}
	if r.catalogue, err = newCatalogue(); err != nil {
		return err
	}
	web := httptest.NewServer(r.catalogue)
	defer web.Close()
	if r.cluster, err = startCluster(); err != nil {
		return err
	}
	defer func() {
		r.stopManager()
		err = errors.Join(err, r.cluster.env.Stop())
	}()
	r.repositoriesURL, r.kubeconfig = web.URL, filepath.Join(r.cluster.env.ControlPlane.APIServer.CertDir, "kubeconfig")
	if err := os.WriteFile(r.kubeconfig, r.cluster.env.KubeConfig, 0o600); err != nil {
		return err
	}
	return use(r)
}

// startManager names the CPU profile of its first 30 seconds after a phase.
func (r *rig) startManager(ctx context.Context, phase string) (err error) {
	if r.manager, err = startManager(ctx, r.kubeconfig, r.repositoriesURL, r.profiles != ""); err == nil && r.profiles != "" {
		go r.profile(ctx, r.manager, "profile?seconds=30", phase+"-cpu")
	}
	return err
}

func (r *rig) stopManager() {
	if r.manager != nil {
		r.manager.stop()
		r.manager = nil
	}
}

// peak returns the most memory that the manager has had, and names a profile of its heap after a phase.
func (r *rig) peak(ctx context.Context, phase string) (float64, error) {
	used, err := r.manager.usage()
	if err == nil && r.profiles != "" {
		r.profile(ctx, r.manager, "heap?gc=1", phase+"-heap")
	}
	return used.peakMiB, err
}

func (r *rig) profile(ctx context.Context, of *manager, route, name string) {
	if err := of.saveProfile(ctx, route, filepath.Join(r.profiles, name+".pprof")); err != nil {
		log.Printf("Taking the profile %s: %v", name, err)
	}
}

func (r *rig) repositoryRequests() int { return r.catalogue.Traffic(repositories.Target{}).Requests }

// release publishes the first project's next release, and has the Plugin of one namespace look for it.
func (r *rig) release(ctx context.Context, namespace string) error {
	return errors.Join(r.catalogue.Publish(pluginRelease(0, releasesPerPlugin)), r.cluster.checkNow(ctx, catalogued(namespace, 0)))
}

// writesDuring counts everybody's writes from the start of something until they have ended.
func (r *rig) writesDuring(ctx context.Context, do func() error) (writes, error) {
	before, err := r.cluster.writes(ctx)
	if err != nil {
		return nil, err
	}
	if err := do(); err != nil {
		return nil, err
	}
	after, err := r.cluster.awaitQuiet(ctx)
	return after.since(before), err
}
