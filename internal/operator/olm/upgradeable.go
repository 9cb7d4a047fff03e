// Package olm tells the Operator Lifecycle Manager not to replace the operator while a server is down for an update.
package olm

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	operatorsv2 "github.com/operator-framework/api/pkg/operators/v2"
	"github.com/operator-framework/operator-lib/conditions"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/status"
)

const (
	// conditionNameVariable is set by OLM v0, and by nothing else.
	conditionNameVariable = "OPERATOR_CONDITION_NAME"
	// resync repairs the condition if someone else changes it. OLM grants no right to watch it.
	resync = 5 * time.Minute
	// maxNamed is how many servers the condition's message names.
	maxNamed = 5
)

// Setup keeps the operator's Upgradeable condition true to the servers' status. Without OLM it does nothing.
func Setup(mgr ctrl.Manager) error {
	if os.Getenv(conditionNameVariable) == "" {
		return nil
	}
	uncached, err := conditionClient(mgr)
	if err != nil {
		return err
	}
	condition, err := conditions.InClusterFactory{Client: uncached}.NewCondition(operatorsv2.ConditionType(operatorsv2.Upgradeable))
	if err != nil {
		return fmt.Errorf("finding the OperatorCondition: %w", err)
	}
	return (&publisher{servers: mgr.GetClient(), condition: condition}).addTo(mgr)
}

func conditionClient(mgr ctrl.Manager) (client.Client, error) {
	scheme := runtime.NewScheme()
	if err := operatorsv2.AddToScheme(scheme); err != nil {
		return nil, err
	}
	return client.New(mgr.GetConfig(), client.Options{Scheme: scheme, HTTPClient: mgr.GetHTTPClient(), Mapper: mgr.GetRESTMapper()})
}

// publisher derives the condition from all servers each time, so a crash leaves nothing to undo.
type publisher struct {
	servers   client.Reader
	condition conditions.Condition
	published atomic.Bool
}

func (p *publisher) addTo(mgr ctrl.Manager) error {
	atStart := source.Func(func(_ context.Context, queue workqueue.TypedRateLimitingInterface[ctrl.Request]) error {
		queue.Add(ctrl.Request{})
		return nil
	})
	// An update is mapped both as it was and as it is, so this sees a server enter and leave.
	whenMidUpdate := handler.EnqueueRequestsFromMapFunc(func(_ context.Context, object client.Object) []ctrl.Request {
		if server, ok := object.(*v1alpha1.PaperMCServer); ok && midUpdate(server) {
			return []ctrl.Request{{}}
		}
		return nil
	})
	options := controller.Options{
		// A new version has a condition of its own, and must be ready before the old leader is stopped.
		NeedLeaderElection: new(false),
		RateLimiter:        workqueue.NewTypedItemExponentialFailureRateLimiter[ctrl.Request](100*time.Millisecond, 10*time.Second),
	}
	return errors.Join(
		ctrl.NewControllerManagedBy(mgr).Named("upgradeable").WithOptions(options).
			WatchesRawSource(atStart).Watches(&v1alpha1.PaperMCServer{}, whenMidUpdate).Complete(p),
		mgr.AddReadyzCheck("upgradeable", p.ready),
	)
}

// ready fails until the condition is set, because OLM takes a ready operator without one to be upgradeable.
func (p *publisher) ready(*http.Request) error {
	if !p.published.Load() {
		return errors.New("the Upgradeable condition is not set yet")
	}
	return nil
}

func (p *publisher) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	var servers v1alpha1.PaperMCServerList
	if err := p.servers.List(ctx, &servers, client.UnsafeDisableDeepCopy); err != nil {
		return ctrl.Result{}, err
	}
	want := upgradeable(servers.Items)
	// Get also fails for a condition that was never set. Any other cause fails Set too.
	if have, err := p.condition.Get(ctx); err != nil || have.Status != want.Status || have.Message != want.Message {
		if err := p.condition.Set(ctx, want.Status, conditions.WithReason(want.Reason), conditions.WithMessage(want.Message)); err != nil {
			return ctrl.Result{}, fmt.Errorf("setting the Upgradeable condition: %w", err)
		}
	}
	p.published.Store(true)
	return ctrl.Result{RequeueAfter: resync}, nil
}

func upgradeable(servers []v1alpha1.PaperMCServer) metav1.Condition {
	var names []string
	for i := range servers {
		if midUpdate(&servers[i]) {
			names = append(names, client.ObjectKeyFromObject(&servers[i]).String())
		}
	}
	if len(names) == 0 {
		return metav1.Condition{Status: metav1.ConditionTrue, Reason: "NoServerUpdating", Message: "No server is down for an update."}
	}
	slices.Sort(names)
	if more := len(names) - maxNamed; more > 0 {
		names = append(names[:maxNamed], fmt.Sprintf("and %d more", more))
	}
	return metav1.Condition{
		Status: metav1.ConditionFalse, Reason: "ServerUpdating",
		Message: "Waiting for these servers to come back from an update: " + strings.Join(names, ", ") + ".",
	}
}

// midUpdate is true between an update's stop and its verdict. A paused server may stay there for good, so it does not count.
// Nor does one that is being suspended or put to sleep, since nobody waits for it to come back.
func midUpdate(server *v1alpha1.PaperMCServer) bool {
	return !server.Spec.Paused && status.Updating(&server.Status) && status.Committed(&server.Status)
}
