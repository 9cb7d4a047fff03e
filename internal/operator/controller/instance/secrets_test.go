package instance_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/test/harness"
)

func pullingWith(secret string) string {
	return `podTemplate: {spec: {imagePullSecrets: [{name: ` + secret + `}]}}`
}

var _ = Describe("The Secrets of a hosted namespace", func() {
	beRefused := haveCondition(v1alpha1.ConditionStalled, "SecretNotUsable")
	beRunning := And(HaveField("Phase", v1alpha1.PhaseRunning), Not(beRefused))

	It("need the label, unless the template names them", func() {
		startHosting()
		newTemplate(`server: {` + pullingWith("registry") + `}`)
		newInstance(`{}`)
		Eventually(status).Should(beHosted(HaveField("Secrets.FromTemplate", ConsistOf("registry"))))

		Expect(cluster.Create(ctx, &corev1.Secret{ObjectMeta: scene.Meta("db")})).To(Succeed())
		scene.NewServer("own", pullingWith("db"))
		Eventually(scene.Status("own")).Should(beRefused)
		harness.Edit(scene, "db", func(secret *corev1.Secret) { secret.Labels = map[string]string{v1alpha1.LabelUsable: "true"} })
		Eventually(scene.Status("own")).Should(beRunning)

		editTemplate(`server: {` + pullingWith("mirror") + `}`)
		Eventually(status).Should(beHosted(HaveField("Secrets.FromTemplate", ConsistOf("mirror"))))
		Eventually(scene.Status(name)).Should(And(beRunning, HaveField("AvailableUpdate", Not(BeNil()))))

		Expect(cluster.Delete(ctx, &v1alpha1.ServerTemplate{ObjectMeta: metav1.ObjectMeta{Name: name}})).To(Succeed())
		scene.Ask(name, v1alpha1.AnnotationCheckNow)
		Eventually(scene.Status(name)).Should(And(beRunning, HaveField("Requests.CheckNow", "1")))
	})

	It("stay usable if they were in use before the operator asked for a label", func() {
		startAs(host, harness.OperatorOptions{Environ: []string{hostingOn, "MC_REQUIRE_SECRET_LABEL=never"}})
		newTemplate(`server: {` + pullingWith("registry") + `}`)
		newInstance(`{}`)
		Eventually(status).Should(beHosted())
		scene.NewServer("own", pullingWith("db"))
		Eventually(scene.Status("own")).Should(beRunning)
		operator.Stop()
		instance := &v1alpha1.ServerInstance{ObjectMeta: metav1.ObjectMeta{Name: name}}
		Expect(cluster.Status().Patch(ctx, instance, merge("status: {secrets: null}"))).To(Succeed())

		startHosting()
		Eventually(status).Should(beHosted(HaveField("Secrets", Equal(&v1alpha1.InstanceSecrets{FromTemplate: []string{"registry"}, Inherited: []string{"db"}}))))
		scene.Ask("own", v1alpha1.AnnotationCheckNow)
		Eventually(scene.Status("own")).Should(And(beRunning, HaveField("Requests.CheckNow", "1")))
		Expect(games()).To(beUndisturbed())

		scene.EditServer("own", pullingWith("other"))
		Eventually(scene.Status("own")).Should(beRefused)
	})

	It("become usable as soon as the template names them, also for a server that it did not make", func() {
		startHosting()
		newTemplate(`server: {` + pullingWith("registry") + `}`)
		newInstance(`{}`)
		Eventually(status).Should(beHosted())
		scene.NewServer("own", pullingWith("db"))
		Eventually(scene.Status("own")).Should(beRefused)
		editTemplate(`server: {` + pullingWith("db") + `}`)
		Eventually(scene.Status("own")).Should(beRunning)
	})

	It("need the label in an instance that was paused while the operator was upgraded", func() {
		startHosting()
		newTemplate(`server: {` + pullingWith("registry") + `}`)
		newInstance(`{}`)
		Eventually(status).Should(beHosted())
		operator.Stop()
		instance := &v1alpha1.ServerInstance{ObjectMeta: metav1.ObjectMeta{Name: name}}
		Expect(cluster.Patch(ctx, instance, merge("spec: {paused: true}"))).To(Succeed())
		Expect(cluster.Status().Patch(ctx, instance, merge("status: {secrets: null}"))).To(Succeed())

		startHosting()
		Eventually(status).Should(HaveField("Secrets", Not(BeNil())))
		scene.NewServer("own", pullingWith("db"))
		Eventually(scene.Status("own")).Should(beRefused)
	})

	It("are not those of a namespace that only has the name", func() {
		Expect(cluster.Create(ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: scene.Namespace}})).To(Succeed())
		startHosting()
		newTemplate()
		newInstance(`{}`)
		Eventually(status).Should(haveCondition(v1alpha1.ConditionNamespaceReady, "NamespaceTaken"))
		scene.NewServer("own", pullingWith("db"))
		Eventually(scene.Status("own")).Should(beRunning)
	})
})
