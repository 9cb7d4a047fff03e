package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"time"

	"go.uber.org/zap/zapcore"
	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	coreclient "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/log/zap"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
)

const clientWorkers = 16

// cluster is an API server and etcd, with the project's CRDs and nothing else.
type cluster struct {
	client.WithWatch
	env *envtest.Environment
	raw rest.Interface
}

func startCluster() (*cluster, error) {
	log.SetLogger(zap.New(zap.Level(zapcore.ErrorLevel)))
	kinds := runtime.NewScheme()
	if err := errors.Join(clientgoscheme.AddToScheme(kinds), v1alpha1.AddToScheme(kinds)); err != nil {
		return nil, err
	}
	env := &envtest.Environment{CRDDirectoryPaths: []string{"config/crd/bases"}, ErrorIfCRDPathMissing: true, UseExistingCluster: new(false)}
	env.ControlPlane.GetAPIServer().Configure().Set("service-cluster-ip-range", "10.96.0.0/16")
	connection, err := env.Start()
	if err != nil {
		return nil, fmt.Errorf("starting the API server: %w", err)
	}
	connection.QPS = -1
	direct, err := client.NewWithWatch(connection, client.Options{Scheme: kinds})
	core, coreErr := coreclient.NewForConfig(connection)
	if err := errors.Join(err, coreErr); err != nil {
		return nil, errors.Join(err, env.Stop())
	}
	return &cluster{WithWatch: direct, env: env, raw: core.RESTClient()}, nil
}

// populate creates objects, and their namespaces first.
func (c *cluster) populate(ctx context.Context, objects []client.Object) error {
	namespaces := map[string]client.Object{}
	for _, object := range objects {
		namespaces[object.GetNamespace()] = newNamespace(object.GetNamespace())
	}
	if err := c.createAll(ctx, slices.Collect(maps.Values(namespaces))); err != nil {
		return err
	}
	return c.createAll(ctx, objects)
}

// createAll is the plain client: no cache, no rate limit, and protobuf for the built-in kinds.
func (c *cluster) createAll(ctx context.Context, objects []client.Object) error {
	return inParallel(ctx, objects, func(ctx context.Context, object client.Object) error { return c.Create(ctx, object) })
}

func inParallel(ctx context.Context, objects []client.Object, write func(context.Context, client.Object) error) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(clientWorkers)
	for _, object := range objects {
		group.Go(func() error { return write(ctx, object) })
	}
	return group.Wait()
}

func (c *cluster) checkNow(ctx context.Context, object client.Object) error {
	patch := fmt.Appendf(nil, `{"metadata":{"annotations":{%q:"%d"}}}`, v1alpha1.AnnotationCheckNow, time.Now().UnixNano())
	return c.Patch(ctx, object, client.RawPatch(types.MergePatchType, patch))
}

var writeCounter = regexp.MustCompile(`(?m)^apiserver_request_total\{.*,resource="([^"]+)",.*,verb="(POST|PUT|PATCH|APPLY|DELETE|DELETECOLLECTION)".*\} (\S+)$`)

// writes counts requests by verb and resource.
type writes map[string]int

// writes returns the API server's own count of everybody's writes, refused ones included and leases aside.
func (c *cluster) writes(ctx context.Context) (writes, error) {
	text, err := c.raw.Get().AbsPath("/metrics").DoRaw(ctx)
	if err != nil {
		return nil, fmt.Errorf("reading the API server's metrics: %w", err)
	}
	counts := writes{}
	for _, match := range writeCounter.FindAllStringSubmatch(string(text), -1) {
		count, err := strconv.ParseFloat(match[3], 64)
		if err != nil {
			return nil, err
		}
		if match[1] != "leases" {
			counts[match[2]+" "+match[1]] += int(count)
		}
	}
	if len(counts) == 0 {
		return nil, errors.New("the API server's metrics show no write at all: has apiserver_request_total changed?")
	}
	return counts, nil
}

func (w writes) since(earlier writes) writes {
	added := writes{}
	for kind, count := range w {
		if count > earlier[kind] {
			added[kind] = count - earlier[kind]
		}
	}
	return added
}

func (w writes) total() (sum int) {
	for _, count := range w {
		sum += count
	}
	return sum
}
