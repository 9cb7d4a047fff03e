package webhook

import (
	"context"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/types"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	apitypes "k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
	ctrlwebhook "sigs.k8s.io/controller-runtime/pkg/webhook"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
)

// heard collects the warnings that kubectl would print.
type heard []string

func (h *heard) HandleWarningHeaderWithContext(_ context.Context, _ int, _, text string) {
	*h = append(*h, text)
}

func refusalOf(field string) types.GomegaMatcher {
	return MatchError(And(ContainSubstring("denied the request"), ContainSubstring(field)))
}

var _ = Describe("Admission", func() {
	var (
		user     client.Client
		warnings heard
		server   *v1alpha1.PaperMCServer
		plugin   *v1alpha1.Plugin
	)
	patch := func(ctx context.Context, object client.Object, body string, options ...client.PatchOption) error {
		return user.Patch(ctx, object, client.RawPatch(apitypes.MergePatchType, []byte(body)), options...)
	}

	BeforeEach(func(ctx SpecContext) {
		warnings = nil
		listening := rest.CopyConfig(config)
		listening.WarningHandlerWithContext = &warnings
		direct, err := client.New(listening, client.Options{Scheme: kinds})
		Expect(err).NotTo(HaveOccurred())
		namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{GenerateName: "test-"}}
		Expect(direct.Create(ctx, namespace)).To(Succeed())
		user = client.NewNamespacedClient(direct, namespace.Name)

		server = &v1alpha1.PaperMCServer{ObjectMeta: metav1.ObjectMeta{Name: "survival", Labels: map[string]string{"game": "survival"}}}
		server.Spec.PaperVersion = "latest"
		plugin = &v1alpha1.Plugin{ObjectMeta: metav1.ObjectMeta{Name: "via"}}
		plugin.Spec.Source = v1alpha1.PluginSource{Type: v1alpha1.SourceHangar, Project: "ViaVersion"}
	})

	It("leaves the manager running when no certificate is mounted", func() {
		empty := GinkgoT().TempDir()
		mgr := newManager(ctrlwebhook.Options{Host: "127.0.0.1", CertDir: empty})
		Expect(Setup(mgr, empty)).To(Succeed())
		start(mgr)
		Eventually(mgr.Elected(), "10s").Should(BeClosed())
	})

	It("keeps its reply short, however much is wrong", func(ctx SpecContext) {
		server.Spec.JVM.Args = slices.Repeat([]string{strings.Repeat("x", 1000)}, 128)
		err := user.Create(ctx, server)
		Expect(err).To(refusalOf("and 123 more problems"))
		Expect(len(err.Error())).To(BeNumerically("<", 2000))
	})

	It("refuses a new server that is invalid, and admits a plain one in silence", func(ctx SpecContext) {
		bad := server.DeepCopy()
		bad.Spec.UpdateSchedule.TimeZone = "Mars/Olympus"
		Expect(user.Create(ctx, bad)).To(refusalOf("spec.updateSchedule.timeZone"))
		Expect(user.Create(ctx, server)).To(Succeed())
		Expect(warnings).To(BeEmpty())
	})

	DescribeTable("refuses an edit to a server", func(ctx SpecContext, spec, field string) {
		Expect(user.Create(ctx, server)).To(Succeed())
		Expect(patch(ctx, server, `{"spec":`+spec+`}`)).To(refusalOf(field))
	},
		Entry("a bad cron", `{"updateSchedule":{"checkCron":"daily"}}`, "spec.updateSchedule.checkCron"),
		Entry("a cron that never fires", `{"updateSchedule":{"maintenanceWindow":{"cron":"0 4 30 2 *"}}}`, "maintenanceWindow.cron"),
		Entry("a bad range", `{"paperVersion":"newest"}`, "spec.paperVersion"),
		Entry("a reserved property", `{"properties":{"rcon.password":"x"}}`, "rcon.password"),
		Entry("a misspelt pod template", `{"podTemplate":{"spec":{"containerz":[]}}}`, "spec.podTemplate"),
	)

	DescribeTable("compares paperVersion with a world that 1.21.8 has opened", func(ctx SpecContext, paperVersion string, verdict types.GomegaMatcher) {
		Expect(user.Create(ctx, server)).To(Succeed())
		server.Status.CurrentPaperVersion, server.Status.WorldVersion = "1.21.4-build-10", "1.21.8"
		Expect(user.Status().Update(ctx, server)).To(Succeed())
		Expect(patch(ctx, server, `{"spec":{"paperVersion":"`+paperVersion+`"}}`)).To(verdict)
	},
		Entry(nil, "1.21.4", refusalOf("opened by Minecraft 1.21.8")),
		Entry(nil, "1.21.7-build-9", refusalOf("spec.paperVersion")),
		Entry(nil, "1.20.x", refusalOf("spec.paperVersion")),
		Entry(nil, "<1.21.8", refusalOf("spec.paperVersion")),
		Entry(nil, "1.21.8-build-1", Succeed()),
		Entry(nil, "1.21.x", Succeed()),
		Entry(nil, "1.20.x || 26.x", Succeed()),
		Entry(nil, ">=99", Succeed()),
	)

	It("lets a server that never ran ask for any version", func(ctx SpecContext) {
		Expect(user.Create(ctx, server)).To(Succeed())
		Expect(patch(ctx, server, `{"spec":{"paperVersion":"1.20.1"}}`)).To(Succeed())
	})

	It("warns of a short shutdown time-out when the spec changes, and only then", func(ctx SpecContext) {
		server.Spec.GracefulShutdown.Timeout = "20s"
		Expect(user.Create(ctx, server)).To(Succeed())
		Expect(patch(ctx, server, `{"metadata":{"labels":{"a":"b"}}}`)).To(Succeed())
		Expect(warnings).To(ConsistOf(ContainSubstring("spec.gracefulShutdown.timeout")))
	})

	It("refuses a Plugin with a bad selector or constraint", func(ctx SpecContext) {
		bad := plugin.DeepCopy()
		bad.Spec.InstanceSelector.MatchExpressions = []metav1.LabelSelectorRequirement{{Key: "game", Operator: "Near"}}
		Expect(user.Create(ctx, bad)).To(refusalOf("spec.instanceSelector"))
		Expect(user.Create(ctx, plugin)).To(Succeed())
		Expect(patch(ctx, plugin, `{"spec":{"versionConstraint":"about two"}}`)).To(refusalOf("spec.versionConstraint"))
	})

	It("warns of a Plugin that selects nothing, or that overlaps another", func(ctx SpecContext) {
		warningsFor := func(candidate *v1alpha1.Plugin) func() (heard, error) {
			return func() (heard, error) {
				warnings = nil
				err := user.Create(ctx, candidate.DeepCopy(), client.DryRunAll)
				return warnings, err
			}
		}
		second := plugin.DeepCopy()
		second.Name = "second"
		Eventually(warningsFor(second), "10s").Should(ConsistOf(ContainSubstring("matches no PaperMCServer")))

		Expect(user.Create(ctx, server)).To(Succeed())
		Eventually(warningsFor(second), "10s").Should(BeEmpty())

		Expect(user.Create(ctx, plugin)).To(Succeed())
		Eventually(warningsFor(second), "10s").Should(ConsistOf(ContainSubstring("Plugin via also installs this plugin on server survival")))

		second.Spec.Source.File = "ViaBackwards-*"
		Expect(warningsFor(second)()).To(BeEmpty())
	})

	It("lets what got in without the webhook be labelled, paused and deleted, but not made worse", func(ctx SpecContext) {
		server.Spec.UpdateSchedule.TimeZone = "Mars/Olympus"
		plugin.Spec.VersionConstraint = "about two"
		server.Finalizers = []string{"example.com/hold"}
		admin, err := client.New(config, client.Options{Scheme: kinds})
		Expect(err).NotTo(HaveOccurred())
		hooks := &admissionv1.ValidatingWebhookConfiguration{ObjectMeta: metav1.ObjectMeta{Name: "validating-webhook-configuration"}}
		Expect(admin.Get(ctx, client.ObjectKeyFromObject(hooks), hooks)).To(Succeed())
		Expect(admin.Delete(ctx, hooks)).To(Succeed())
		Eventually(func() error { return user.Create(ctx, server) }, "10s").Should(Succeed())
		Expect(user.Create(ctx, plugin)).To(Succeed())
		hooks.ResourceVersion = ""
		Expect(admin.Create(ctx, hooks)).To(Succeed())

		const worse = `{"spec":{"paperVersion":"newest"}}`
		Eventually(func() error { return patch(ctx, server, worse, client.DryRunAll) }, "10s").Should(refusalOf("spec.paperVersion"))
		Expect(patch(ctx, plugin, `{"metadata":{"labels":{"a":"b"}}}`)).To(Succeed())
		Expect(patch(ctx, plugin, `{"spec":{"optional":true}}`)).To(Succeed())
		Expect(patch(ctx, server, `{"spec":{"paused":true}}`)).To(Succeed())
		Expect(user.Delete(ctx, plugin)).To(Succeed())
		Expect(user.Delete(ctx, server)).To(Succeed())
		Expect(patch(ctx, server, worse)).To(Succeed())
		Expect(patch(ctx, server, `{"metadata":{"finalizers":null}}`)).To(Succeed())
	})
})
