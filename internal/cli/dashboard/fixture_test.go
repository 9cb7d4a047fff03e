package dashboard

import (
	"context"
	"net"
	"os"
	"regexp"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"
	"sigs.k8s.io/yaml"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
)

type resources struct {
	Servers []v1alpha1.PaperMCServer
	Plugins []v1alpha1.Plugin
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func sample(t *testing.T) (sample resources) {
	content, err := os.ReadFile("testdata/fleet.yaml")
	must(t, err)
	content = regexp.MustCompile(`now[-+]\w+`).ReplaceAllFunc(content, func(relative []byte) []byte {
		offset, err := time.ParseDuration(string(relative[len("now"):]))
		must(t, err)
		return time.Now().Add(offset).UTC().AppendFormat(nil, time.RFC3339)
	})
	must(t, yaml.UnmarshalStrict(content, &sample))
	return sample
}

func clusterWith(t *testing.T, r resources) client.WithWatch {
	scheme := runtime.NewScheme()
	must(t, v1alpha1.AddToScheme(scheme))
	return fake.NewClientBuilder().WithScheme(scheme).
		WithLists(&v1alpha1.PaperMCServerList{Items: r.Servers}, &v1alpha1.PluginList{Items: r.Plugins}).Build()
}

// serve starts a dashboard, and returns its address and what stops it.
func serve(t *testing.T, cluster client.WithWatch, namespace string) (string, context.CancelFunc) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	ctx, stop := context.WithCancel(t.Context())
	ended := make(chan error)
	go func() {
		ended <- Serve(ctx, listener, Options{Client: cluster, Context: "home", Namespace: namespace, Explain: func(err error) error { return err }})
	}()
	t.Cleanup(func() { must(t, <-ended) })
	return "http://" + listener.Addr().String(), stop
}
