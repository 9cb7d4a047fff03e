package kube

import (
	"context"
	"fmt"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	toolscache "k8s.io/client-go/tools/cache"
	"k8s.io/client-go/tools/pager"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
)

func storedPlugin(version string, cachedAt time.Time) v1alpha1.Plugin {
	plugin := v1alpha1.Plugin{ObjectMeta: metav1.ObjectMeta{Annotations: map[string]string{corev1.LastAppliedConfigAnnotation: "{}", v1alpha1.AnnotationCheckNow: "1"}}}
	plugin.Status.AvailableVersions = []v1alpha1.AvailableVersion{{Version: version, CachedAt: &metav1.Time{Time: cachedAt}}}
	return plugin
}

func TestEachPageOfAListIsTrimmedAndSharesEqualReleases(t *testing.T) {
	now := time.Now()
	page := &v1alpha1.PluginList{Items: []v1alpha1.Plugin{storedPlugin("1.0", now), storedPlugin("1.0", now.Add(time.Hour)), storedPlugin("2.0", now)}}
	source := &toolscache.ListWatch{ListWithContextFunc: func(_ context.Context, options metav1.ListOptions) (runtime.Object, error) {
		if options.Limit != listPage || options.ResourceVersion != "" {
			t.Errorf("the API server was asked for %+v, which it may answer with everything", options)
		}
		return page, nil
	}}
	if _, err := inPages(source, newTrimmer()).ListWithContext(t.Context(), metav1.ListOptions{ResourceVersion: "0"}); err != nil {
		t.Fatal(err)
	}
	first := func(i int) *v1alpha1.AvailableVersion { return &page.Items[i].Status.AvailableVersions[0] }
	if first(0) != first(1) || first(2).Version != "2.0" {
		t.Errorf("got %p %v, %p %v and %v", first(0), first(0), first(1), first(1), first(2))
	}
	if kept := page.Items[0].Annotations; len(kept) != 1 || kept[v1alpha1.AnnotationCheckNow] != "1" {
		t.Errorf("the annotations are %v", kept)
	}
}

func TestAListThatExpiresIsNotTakenForAShortOne(t *testing.T) {
	source := &toolscache.ListWatch{ListWithContextFunc: func(_ context.Context, options metav1.ListOptions) (runtime.Object, error) {
		if options.Continue != "" {
			return nil, apierrors.NewResourceExpired("too old")
		}
		return &v1alpha1.PluginList{ListMeta: metav1.ListMeta{Continue: "more"}, Items: make([]v1alpha1.Plugin, listPage)}, nil
	}}
	if _, _, err := pager.New(inPages(source, newTrimmer()).ListWithContext).List(t.Context(), metav1.ListOptions{}); err == nil {
		t.Error("the first page has passed for the whole list")
	}
}

func TestAnObjectWaitsForOneOfEachOtherNamespace(t *testing.T) {
	queue := newFairQueue("", workqueue.DefaultTypedControllerRateLimiter[reconcile.Request]())
	defer queue.ShutDown()
	for i := range 1000 {
		queue.Add(reconcile.Request{NamespacedName: types.NamespacedName{Namespace: "busy", Name: fmt.Sprint(i)}})
	}
	queue.Add(reconcile.Request{NamespacedName: types.NamespacedName{Namespace: "neighbour", Name: "only"}})
	for _, want := range []string{"busy/0", "neighbour/only", "busy/1"} {
		if got, _ := queue.Get(); got.String() != want {
			t.Fatalf("got %s, want %s", got, want)
		}
	}
}
