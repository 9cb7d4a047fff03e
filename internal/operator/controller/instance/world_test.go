package instance_test

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/test/harness"
)

const lessons = `steps: [{name: one, image: "one:26.2"}, {name: two, image: "two:1.21.4"}, {name: unpullable, image: "unpullable:1"}, {name: empty, image: "empty:1"}]`

var _ = Describe("An instance's world", func() {
	BeforeEach(func() {
		startHosting()
		newTemplate(lessons)
		newInstance("{}")
		Eventually(status).Should(beHosted(atStep("one")))
	})

	It("is replaced whole by a step, even an older Minecraft's, and once by each reset", func() {
		first := claim()
		service, err := harness.Read[corev1.Service](scene, name)()
		Expect(err).NotTo(HaveOccurred())
		editInstance("spec: {step: two}")
		Eventually(status).Should(beHosted(atStep("two"), HaveField("CompletedSteps", ConsistOf(v1alpha1.StepName("one")))))
		Expect(scene.Status(name)()).To(harness.BeRunning("1.21.4-build-1"))
		Expect(claims()).To(ConsistOf(And(Equal(claim()), Not(Equal(first)))))
		Expect(harness.Read[corev1.Service](scene, name)()).To(HaveField("UID", service.UID))

		reset("a")
		Eventually(status).Should(beHosted(HaveField("LastReset", "a")))
		Expect(scene.Node.Games(claim())[0].Pod.Spec.Containers[0].Image).To(Equal("two:1.21.4@" + digest))
		beQuiet()
		Expect(games()).To(HaveLen(3))
		Expect(hard(corev1.ResourceRequestsStorage)()).To(Equal("10Gi"))
	})

	It("is left alone by a step that cannot be had, by a new list of steps, and by a lost status", func() {
		first := claim()
		for step, reason := range map[string]string{"three": "UnknownStep", "unpullable": "ImageUnavailable", "empty": "CopyFailed"} {
			editInstance("spec: {step: " + step + "}")
			Eventually(status).Should(And(atStep("one"), HaveField("Phase", v1alpha1.PhaseRunning), haveCondition(v1alpha1.ConditionStalled, reason, "left alone")))
			if reason != "UnknownStep" {
				Expect(hard(corev1.ResourceRequestsStorage)()).To(Equal("20Gi"))
				Expect(hard(corev1.ResourcePods)()).To(Equal("2"))
			}
		}
		editInstance("spec: {step: null}")
		editTemplate(`steps: [{name: other, image: "other:26.2"}]`)
		Eventually(status).Should(beHosted(atStep("one")))

		Expect(cluster.Client.Status().Patch(ctx, &v1alpha1.ServerInstance{ObjectMeta: metav1.ObjectMeta{Name: name}}, merge("status: null"))).To(Succeed())
		Eventually(status).Should(beHosted(HaveField("Claim", first)))
		Expect(claims()).To(ConsistOf(first))
		Expect(games()).To(beUndisturbed())
	})

	It("is not hit by a reset that only retried a step that is then withdrawn", func() {
		first := claim()
		editInstance("spec: {step: empty}")
		reset("again")
		Eventually(status).Should(And(haveCondition(v1alpha1.ConditionStalled, "CopyFailed"), HaveField("Replacement.Reset", "again")))
		editInstance("spec: {step: one}")
		Eventually(status).Should(beHosted(HaveField("LastReset", "again"), HaveField("Replacement", BeNil())))
		Expect(claims()).To(ConsistOf(first))
	})

	It("begins again at its step if the namespace is deleted", func() {
		first := claim()
		Expect(cluster.Delete(ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: scene.Namespace}})).To(Succeed())
		Eventually(status).Should(beHosted(atStep("one"), HaveField("Claim", Not(Equal(first)))))
	})

	It("is replaced exactly once by operators that die after every few writes and read stale caches", func() {
		first := claim()
		operator.Stop()
		reset("a")
		done := beHosted(HaveField("LastReset", "a"))
		finished := func() bool {
			current, err := status()
			matches, _ := done.Match(current)
			return err == nil && matches
		}
		for deaths := 0; !finished(); deaths++ {
			Expect(deaths).To(BeNumerically("<", 20))
			startAs(host, harness.OperatorOptions{Environ: []string{hostingOn}, WatchLag: map[string]time.Duration{"serverinstances": 30 * time.Millisecond}})
			operator.DieAfter(3)
			Eventually(func() bool { return operator.Dead() || finished() }).Should(BeTrue())
			operator.Stop()
			Expect(claims()).NotTo(BeEmpty())
		}
		Expect(claims()).To(ConsistOf(And(Equal(claim()), Not(Equal(first)))))
		Expect(scene.Node.Games(claim())).To(HaveLen(1))
		Expect(games()).To(HaveLen(2))
	})
})
