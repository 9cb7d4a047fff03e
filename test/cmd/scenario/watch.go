package main

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/discovery/cached/memory"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/restmapper"
	"sigs.k8s.io/yaml"
)

var errAbsent = errors.New("it does not exist")

func (c cluster) await(ctx context.Context, target string, expressions []string) error {
	return c.follow(ctx, target, expressions, func(untrue error) bool { return untrue == nil })
}

func (c cluster) holds(ctx context.Context, duration, target string, expressions []string) error {
	length, err := time.ParseDuration(duration)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, length)
	defer cancel()
	return c.follow(ctx, target, expressions, func(untrue error) bool { return untrue != nil })
}

// follow checks every version of an object, however short-lived, until settled says so or ctx ends.
// It returns the last verdict.
func (c cluster) follow(ctx context.Context, target string, expressions []string, settled func(error) bool) error {
	claims, err := compile(expressions)
	if err != nil {
		return err
	}
	events, err := c.watch(ctx, target)
	if err != nil {
		return err
	}
	defer events.Stop()
	verdict := fmt.Errorf("%s: %w", target, errAbsent)
	for event := range events.ResultChan() {
		object, ok := event.Object.(*unstructured.Unstructured)
		if !ok {
			break
		}
		verdict = judge(claims, target, event.Type, object)
		if settled(verdict) {
			return verdict
		}
	}
	if ctx.Err() == nil {
		return fmt.Errorf("%s: the API server ended the watch", target)
	}
	return verdict
}

func judge(claims []claim, target string, event watch.EventType, object *unstructured.Unstructured) error {
	if event == watch.Deleted {
		return fmt.Errorf("%s: %w", target, errAbsent)
	}
	untrue := check(claims, object)
	if untrue == nil {
		return nil
	}
	status, err := yaml.Marshal(object.Object["status"])
	return errors.Join(fmt.Errorf("%s: %w\n%s", target, untrue, status), err)
}

func (c cluster) watch(ctx context.Context, target string) (watch.Interface, error) {
	kind, name, _ := strings.Cut(target, "/")
	if kind == "server" {
		kind = "papermcserver"
	}
	apis, err := discovery.NewDiscoveryClientForConfig(c.config)
	if err != nil {
		return nil, err
	}
	mapper := restmapper.NewDeferredDiscoveryRESTMapper(memory.NewMemCacheClient(apis))
	gvk, err := mapper.KindFor(schema.ParseGroupResource(kind).WithVersion(""))
	if err != nil {
		return nil, err
	}
	mapping, err := mapper.RESTMapping(gvk.GroupKind(), gvk.Version)
	if err != nil {
		return nil, err
	}
	client, err := dynamic.NewForConfig(c.config)
	if err != nil {
		return nil, err
	}
	namespace := c.namespace
	if mapping.Scope.Name() == meta.RESTScopeNameRoot {
		namespace = ""
	}
	return client.Resource(mapping.Resource).Namespace(namespace).
		Watch(ctx, metav1.ListOptions{FieldSelector: "metadata.name=" + name})
}
