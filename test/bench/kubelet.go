package main

import (
	"context"
	"log"
	"net/http"
	"sync/atomic"

	"k8s.io/client-go/rest"
	"k8s.io/utils/clock"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"

	"mc.k8s.lex.la/minecraft-operator/test/harness"
)

// kubelet simulates pods with the node of the controllers' tests. Each has an agent and a console on a loopback address.
type kubelet struct {
	next http.RoundTripper
	// writes counts its own, which are not the manager's.
	writes atomic.Int64
}

func (k *kubelet) RoundTrip(request *http.Request) (*http.Response, error) {
	if request.Method != http.MethodGet {
		k.writes.Add(1)
	}
	return k.next.RoundTrip(request)
}

// startKubelet runs until the context ends.
func (c *cluster) startKubelet(ctx context.Context) (*kubelet, error) {
	k, connection := &kubelet{}, rest.CopyConfig(c.env.Config)
	connection.QPS = -1
	mgr, err := ctrl.NewManager(connection, ctrl.Options{Scheme: c.Scheme(), Metrics: metricsserver.Options{BindAddress: "0"}})
	if err != nil {
		return nil, err
	}
	counted := rest.CopyConfig(connection)
	counted.Wrap(func(next http.RoundTripper) http.RoundTripper { k.next = next; return k })
	direct, err := client.New(counted, client.Options{Scheme: c.Scheme()})
	if err != nil {
		return nil, err
	}
	node, err := harness.AddNode(mgr, direct, clock.RealClock{})
	if err != nil {
		return nil, err
	}
	go func() {
		defer node.Close()
		if err := mgr.Start(ctx); err != nil {
			log.Printf("The simulated kubelet has stopped: %v", err)
		}
	}()
	return k, nil
}
