package webhook

import (
	"context"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"
	ctrlwebhook "sigs.k8s.io/controller-runtime/pkg/webhook"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
)

var (
	config *rest.Config
	kinds  = runtime.NewScheme()
)

func TestWebhooks(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Webhooks")
}

var _ = BeforeSuite(func() {
	ctrl.SetLogger(GinkgoLogr)
	Expect(scheme.AddToScheme(kinds)).To(Succeed())
	Expect(v1alpha1.AddToScheme(kinds)).To(Succeed())
	env := &envtest.Environment{
		CRDDirectoryPaths:     []string{"../../../config/crd/bases"},
		WebhookInstallOptions: envtest.WebhookInstallOptions{Paths: []string{"../../../config/webhook/manifests.yaml"}},
	}
	var err error
	config, err = env.Start()
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(env.Stop)

	serving := env.WebhookInstallOptions
	mgr := newManager(ctrlwebhook.Options{Host: serving.LocalServingHost, Port: serving.LocalServingPort, CertDir: serving.LocalServingCertDir})
	Expect(Setup(mgr, serving.LocalServingCertDir)).To(Succeed())
	start(mgr)
	Eventually(func() error { return mgr.GetWebhookServer().StartedChecker()(nil) }, "30s").Should(Succeed())
})

func newManager(serving ctrlwebhook.Options) ctrl.Manager {
	mgr, err := ctrl.NewManager(config, ctrl.Options{
		Scheme:        kinds,
		Metrics:       metricsserver.Options{BindAddress: "0"},
		WebhookServer: ctrlwebhook.NewServer(serving),
	})
	Expect(err).NotTo(HaveOccurred())
	return mgr
}

func start(mgr ctrl.Manager) {
	ctx, stop := context.WithCancel(context.Background())
	ended := make(chan error, 1)
	go func() { ended <- mgr.Start(ctx) }()
	DeferCleanup(func() {
		stop()
		Expect(<-ended).To(Succeed())
	})
}
