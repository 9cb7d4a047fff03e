package olm

import (
	"context"
	"fmt"
	"sync"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/operator-framework/operator-lib/conditions"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/config"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
)

func TestOLM(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "OLM")
}

// storedCondition stands in for the OperatorCondition, which operator-lib finds only from inside a pod.
type storedCondition struct {
	mutex     sync.Mutex
	condition metav1.Condition
	refusal   error
	attempts  int
}

func (s *storedCondition) Get(context.Context) (*metav1.Condition, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.condition.DeepCopy(), s.refusal
}

func (s *storedCondition) Set(_ context.Context, status metav1.ConditionStatus, options ...conditions.Option) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.attempts++
	if s.refusal != nil {
		return s.refusal
	}
	s.condition = metav1.Condition{Status: status}
	for _, option := range options {
		option(&s.condition)
	}
	return nil
}

// permitAfterAttempt lifts the refusal once a write has met it, and reports whether it did.
func (s *storedCondition) permitAfterAttempt() bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.attempts > 0 {
		s.refusal = nil
	}
	return s.refusal == nil
}

func serverAt(name string, purpose v1alpha1.UpdatePurpose, step v1alpha1.UpdateStep) v1alpha1.PaperMCServer {
	return v1alpha1.PaperMCServer{
		ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: name},
		Spec:       v1alpha1.PaperMCServerSpec{PaperVersion: "latest"},
		Status:     v1alpha1.PaperMCServerStatus{Update: &v1alpha1.UpdateProgress{Purpose: purpose, Step: step, Since: metav1.Now()}},
	}
}

var _ = DescribeTable("Upgradeable for one server", func(purpose v1alpha1.UpdatePurpose, step v1alpha1.UpdateStep, want metav1.ConditionStatus) {
	Expect(upgradeable([]v1alpha1.PaperMCServer{serverAt("a", purpose, step)}).Status).To(Equal(want))
},
	Entry(nil, v1alpha1.PurposeUpdate, v1alpha1.StepWaiting, metav1.ConditionTrue),
	Entry(nil, v1alpha1.PurposeUpdate, v1alpha1.StepSaving, metav1.ConditionTrue),
	Entry(nil, v1alpha1.PurposeUpdate, v1alpha1.StepStopping, metav1.ConditionFalse),
	Entry(nil, v1alpha1.PurposeRepair, v1alpha1.StepVerifying, metav1.ConditionFalse),
	Entry(nil, v1alpha1.PurposeInstall, v1alpha1.StepVerifying, metav1.ConditionTrue),
	Entry(nil, v1alpha1.PurposeSleep, v1alpha1.StepStopping, metav1.ConditionTrue),
	Entry(nil, v1alpha1.PurposeSuspend, v1alpha1.StepStopping, metav1.ConditionTrue),
)

var _ = It("names a few servers, in order", func() {
	var servers []v1alpha1.PaperMCServer
	for i := 7; i > 0; i-- {
		servers = append(servers, serverAt(fmt.Sprint("s", i), v1alpha1.PurposeUpdate, v1alpha1.StepStopping))
	}
	Expect(upgradeable(servers).Message).To(HaveSuffix("default/s4, default/s5, and 2 more."))
})

var _ = Describe("The publisher", Ordered, func() {
	var (
		cluster *rest.Config
		user    client.Client
		stored  *storedCondition
		server  v1alpha1.PaperMCServer
	)
	newManager := func() ctrl.Manager {
		mgr, err := ctrl.NewManager(cluster, ctrl.Options{
			Scheme:     user.Scheme(),
			Metrics:    metricsserver.Options{BindAddress: "0"},
			Controller: config.Controller{SkipNameValidation: new(true)},
		})
		Expect(err).NotTo(HaveOccurred())
		return mgr
	}
	start := func() *publisher {
		mgr := newManager()
		p := &publisher{servers: mgr.GetClient(), condition: stored}
		Expect(p.addTo(mgr)).To(Succeed())
		Expect(p.ready(nil)).NotTo(Succeed())
		ctx, stop := context.WithCancel(context.Background())
		ended := make(chan error, 1)
		go func() { ended <- mgr.Start(ctx) }()
		DeferCleanup(func() {
			stop()
			Expect(<-ended).To(Succeed())
		})
		return p
	}
	becomes := func(ctx context.Context, status metav1.ConditionStatus) {
		GinkgoHelper()
		Eventually(stored.Get, "20s").WithArguments(ctx).Should(And(HaveField("Status", status), HaveField("Reason", Not(BeEmpty()))))
	}
	stopServer := func(ctx context.Context) {
		server = serverAt("survival", v1alpha1.PurposeUpdate, v1alpha1.StepStopping)
		status := server.Status.DeepCopy()
		Expect(user.Create(ctx, &server)).To(Succeed())
		server.Status = *status
		Expect(user.Status().Update(ctx, &server)).To(Succeed())
	}

	BeforeAll(func() {
		ctrl.SetLogger(GinkgoLogr)
		env := &envtest.Environment{CRDDirectoryPaths: []string{"../../../config/crd/bases"}}
		var err error
		cluster, err = env.Start()
		Expect(err).NotTo(HaveOccurred())
		DeferCleanup(env.Stop)
		scheme := runtime.NewScheme()
		Expect(v1alpha1.AddToScheme(scheme)).To(Succeed())
		user, err = client.New(cluster, client.Options{Scheme: scheme})
		Expect(err).NotTo(HaveOccurred())
	})
	BeforeEach(func(ctx SpecContext) {
		stored = &storedCondition{}
		Expect(user.DeleteAllOf(ctx, &v1alpha1.PaperMCServer{}, client.InNamespace("default"))).To(Succeed())
	})

	It("needs nothing without OLM", func() {
		GinkgoT().Setenv(conditionNameVariable, "")
		Expect(Setup(newManager())).To(Succeed())
	})

	It("lifts a hold that a crashed operator left, though no server exists", func(ctx SpecContext) {
		stored.condition.Status = metav1.ConditionFalse
		start()
		becomes(ctx, metav1.ConditionTrue)
	})

	It("retries until OLM grants access, and is ready then", func(ctx SpecContext) {
		stopServer(ctx)
		stored.refusal = context.DeadlineExceeded
		p := start()
		Eventually(stored.permitAfterAttempt, "20s").Should(BeTrue())
		Eventually(func() error { return p.ready(nil) }, "20s").Should(Succeed())
		Expect(stored.Get(ctx)).To(HaveField("Status", metav1.ConditionFalse))
	})

	DescribeTable("holds during an update, until", func(ctx SpecContext, end func(context.Context) error) {
		start()
		becomes(ctx, metav1.ConditionTrue)
		stopServer(ctx)
		becomes(ctx, metav1.ConditionFalse)
		Expect(end(ctx)).To(Succeed())
		becomes(ctx, metav1.ConditionTrue)
	},
		Entry("it ends, even in failure", func(ctx context.Context) error {
			server.Status = v1alpha1.PaperMCServerStatus{Phase: v1alpha1.PhaseFailed}
			return user.Status().Update(ctx, &server)
		}),
		Entry("the server is paused", func(ctx context.Context) error {
			server.Spec.Paused = true
			return user.Update(ctx, &server)
		}),
		Entry("the server is deleted", func(ctx context.Context) error { return user.Delete(ctx, &server) }),
	)
})
