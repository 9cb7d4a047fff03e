//go:build linux

// Command addons gives the test cluster what a hosted cluster comes with: an image registry, DNS for
// Services, a storage provisioner, and a way in from the host. It runs inside the node's namespaces.
package main

import (
	"context"
	"flag"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"github.com/go-logr/logr/funcr"
	"github.com/google/go-containerregistry/pkg/registry"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"
)

func main() {
	state := flag.String("state", "", "the cluster's state folder")
	nodeIP := flag.String("node-ip", "", "the node's address")
	hostNetwork := flag.String("host-network", "", "a file that refers to the host's network namespace")
	flag.Parse()
	ctrl.SetLogger(funcr.New(func(prefix, args string) { fmt.Println(prefix, args) }, funcr.Options{LogTimestamp: true}))
	if err := run(*state, *nodeIP, *hostNetwork); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(state, nodeIP, hostNetwork string) error {
	mgr, err := newManager()
	if err != nil {
		return err
	}
	if err := addVolumes(mgr, filepath.Join(state, "volumes")); err != nil {
		return err
	}
	images, err := net.Listen("tcp", net.JoinHostPort(nodeIP, "5000"))
	if err != nil {
		return err
	}
	services := []manager.RunnableFunc{
		func(context.Context) error { return serveRegistry(images, filepath.Join(state, "blobs")) },
		func(context.Context) error { return serveDNS(net.JoinHostPort(nodeIP, "53"), mgr.GetClient()) },
		func(context.Context) error {
			return forward(hostNetwork, images.Addr().String(), filepath.Join(state, "registry.address"))
		},
		func(context.Context) error {
			return forward(hostNetwork, net.JoinHostPort(nodeIP, "6443"), filepath.Join(state, "api.address"))
		},
	}
	for _, service := range services {
		if err := mgr.Add(service); err != nil {
			return err
		}
	}
	// The process ends with the node, so there is nothing to shut down.
	return mgr.Start(context.Background())
}

func newManager() (ctrl.Manager, error) {
	config, err := ctrl.GetConfig()
	if err != nil {
		return nil, err
	}
	return ctrl.NewManager(config, ctrl.Options{Metrics: metricsserver.Options{BindAddress: "0"}})
}

func serveRegistry(listener net.Listener, blobs string) error {
	server := http.Server{
		Handler:           registry.New(registry.WithBlobHandler(registry.NewDiskBlobHandler(blobs))),
		ReadHeaderTimeout: time.Minute,
	}
	return server.Serve(listener)
}
