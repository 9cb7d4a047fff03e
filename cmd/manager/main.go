// Command manager is the operator.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	goruntime "runtime"

	"k8s.io/apimachinery/pkg/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"k8s.io/klog/v2"
	"k8s.io/utils/clock"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/healthz"
	"sigs.k8s.io/controller-runtime/pkg/log/zap"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/core/settings"
	"mc.k8s.lex.la/minecraft-operator/internal/operator/controller"
	"mc.k8s.lex.la/minecraft-operator/internal/operator/kube"
	"mc.k8s.lex.la/minecraft-operator/internal/operator/metrics"
	"mc.k8s.lex.la/minecraft-operator/internal/operator/olm"
	"mc.k8s.lex.la/minecraft-operator/internal/operator/portal"
	"mc.k8s.lex.la/minecraft-operator/internal/operator/webhook"
)

func main() {
	options := ctrl.Options{
		LeaderElectionID: "minecraft-operator.mc.k8s.lex.la",
		// The process ends with the manager, so its successor need not wait for the lease to run out.
		LeaderElectionReleaseOnCancel: true,
	}
	flag.BoolVar(&options.LeaderElection, "leader-elect", false, "Act only while holding the leader's lease. Needed with more than one replica, and during a rollout.")
	flag.StringVar(&options.LeaderElectionNamespace, "leader-election-namespace", "", "Namespace of the lease. By default the pod's own, so it is needed only outside a cluster.")
	flag.StringVar(&options.HealthProbeBindAddress, "health-probe-bind-address", ":8081", "Address of /healthz and /readyz.")
	flag.StringVar(&options.Metrics.BindAddress, "metrics-bind-address", ":8443", "Address of /metrics, or 0 for none.")
	flag.BoolVar(&options.Metrics.SecureServing, "metrics-secure", true, "Serve metrics over HTTPS, to callers that RBAC allows to get /metrics.")
	flag.StringVar(&options.PprofBindAddress, "pprof-bind-address", "", "Address of Go's profiling routes. By default there are none.")
	portalAddress := flag.String("portal-bind-address", ":8444", "Address of the portal API while MC_HOSTING is true, or 0 for none.")
	var logging zap.Options
	logging.BindFlags(flag.CommandLine)
	flag.Parse()
	ctrl.SetLogger(zap.New(zap.UseFlagOptions(&logging)))
	klog.SetLogger(ctrl.Log)
	if options.PprofBindAddress == "" {
		goruntime.MemProfileRate = 0 // Its records take megabytes, and nobody could read them.
	}

	if err := run(options, *portalAddress); err != nil {
		ctrl.Log.Error(err, "The operator has stopped")
		os.Exit(1)
	}
}

func run(options ctrl.Options, portalAddress string) error {
	config, err := settings.FromEnvironment()
	if err != nil {
		return err
	}
	options.Scheme = runtime.NewScheme()
	if err := errors.Join(clientgoscheme.AddToScheme(options.Scheme), v1alpha1.AddToScheme(options.Scheme)); err != nil {
		return fmt.Errorf("registering kinds: %w", err)
	}
	namespaces := config.WatchNamespaces
	options.Cache = kube.CacheOptions(namespaces)
	options.Metrics = secured(options.Metrics)

	cluster, err := ctrl.GetConfig()
	if err != nil {
		return fmt.Errorf("finding the cluster: %w", err)
	}
	if options.LeaderElectionResourceLockInterface, err = newLease(cluster, options); err != nil {
		return fmt.Errorf("preparing leader election: %w", err)
	}
	mgr, err := ctrl.NewManager(cluster, options)
	if err != nil {
		return fmt.Errorf("creating the manager: %w", err)
	}
	ctx := ctrl.SetupSignalHandler()
	if err := errors.Join(
		controller.Setup(ctx, mgr, config, clock.RealClock{}),
		webhook.Setup(mgr, webhook.CertDir),
		olm.Setup(mgr),
		mgr.AddHealthzCheck("ping", healthz.Ping),
		mgr.AddReadyzCheck("ping", healthz.Ping),
	); err != nil {
		return err
	}
	if config.Hosting {
		if err := portal.Setup(mgr, portalAddress, portal.CertDir); err != nil {
			return err
		}
	}
	ctrl.Log.Info("Starting", "version", settings.Version, "namespaces", namespaces)
	return mgr.Start(ctx)
}

func secured(serving metricsserver.Options) metricsserver.Options {
	if serving.SecureServing {
		serving.FilterProvider = metrics.Guard
	}
	return serving
}
