package instance_test

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/hosting"
	"mc.k8s.lex.la/minecraft-operator/test/harness"
)

var _ = Describe("An instance", func() {
	It("gets its isolated namespace and its server, keeps them as the template says, and leaves nothing behind", func() {
		startHosting()
		scene.Release("Homes", "1.0")
		instance := newInstance("owners: [{kind: User, name: red}]")
		Eventually(status).Should(haveCondition(v1alpha1.ConditionStalled, "TemplateMissing"))
		Expect(gone[corev1.Namespace](scene.Namespace)()).To(BeTrue())

		newTemplate("{networkIsolation: true, plugins: [{name: homes, spec: {source: {type: modrinth, project: Homes}}}]}")
		Eventually(status).Should(beHosted(HaveField("Address", name+"."+scene.Namespace+".svc:25565")))
		Expect(scene.Status(name)()).To(harness.BeRunning("1.21.4-build-1", "Homes 1.0"))
		Expect(hard(corev1.ResourcePods)()).To(Equal("1"))
		beQuiet()

		By("repairing drift")
		binding := harness.Read[rbacv1.RoleBinding](scene, hosting.ObjectName)
		harness.Edit(scene, hosting.ObjectName, func(binding *rbacv1.RoleBinding) { binding.Subjects[0].Name, binding.Labels = "blue", nil })
		harness.Edit(scene, hosting.ObjectName, func(quota *corev1.ResourceQuota) { quota.Spec.Hard = nil })
		harness.Edit(scene, scene.Namespace, func(namespace *corev1.Namespace) { delete(namespace.Labels, "pod-security.kubernetes.io/enforce") })
		scene.EditServer(name, "updateDelay: 1d")
		Eventually(binding).Should(HaveField("Subjects", ConsistOf(HaveField("Name", "red"))))
		Eventually(hard(corev1.ResourcePods)).Should(Equal("1"))
		Eventually(harness.Read[corev1.Namespace](scene, scene.Namespace)).Should(HaveField("Labels", ContainElement("restricted")))
		Eventually(harness.Read[v1alpha1.PaperMCServer](scene, name)).Should(HaveField("Spec.UpdateDelay", BeEquivalentTo("0s")))

		By("taking a change of the template in its window")
		Expect(gone[networkingv1.NetworkPolicy](hosting.ObjectName)()).To(BeFalse())
		editTemplate("{networkIsolation: false, plugins: null}")
		Eventually(gone[networkingv1.NetworkPolicy](hosting.ObjectName)).Should(BeTrue())
		Eventually(scene.Status(name)).Should(haveCondition(v1alpha1.ConditionUpdating, "OutsideWindow"))
		Expect(games()).To(beUndisturbed())
		scene.OpenWindow(name)
		Eventually(scene.Status(name)).Should(harness.BeRunning("1.21.4-build-1"))

		Expect(cluster.Delete(ctx, instance)).To(Succeed())
		Eventually(gone[v1alpha1.ServerInstance](name)).Should(BeTrue())
		Expect(gone[corev1.Namespace](scene.Namespace)()).To(BeTrue())
	})

	It("runs on, and can be suspended and paused, while its template is invalid", func() {
		startHosting()
		newTemplate()
		newInstance("{}")
		Eventually(status).Should(beHosted())
		editTemplate("quota: {limits.memory: 1Gi}")
		Eventually(status).Should(And(HaveField("Phase", v1alpha1.PhaseRunning), haveCondition(v1alpha1.ConditionStalled, "InvalidTemplate", "spec.quota[limits.memory]", "3200Mi")))
		Eventually(harness.Read[v1alpha1.ServerTemplate](scene, name)).Should(HaveField("Status", haveCondition(v1alpha1.ConditionReady, "InvalidTemplate")))
		Expect(hard(corev1.ResourceLimitsMemory)()).To(Equal("4Gi"))
		Expect(games()).To(beUndisturbed())

		editInstance("spec: {suspend: true}")
		Eventually(status).Should(HaveField("Phase", v1alpha1.PhaseSuspended))

		editInstance("spec: {paused: true, suspend: false, ttl: 1s}")
		Eventually(scene.Status(name)).Should(haveCondition(v1alpha1.ConditionReconciled, "Paused"))
		editTemplate("quota: {limits.memory: 5Gi}")
		reset("1")
		beQuiet()
		Expect(status()).To(And(haveCondition(v1alpha1.ConditionReady, "Paused"), HaveField("LastReset", "")))
		Expect(hard(corev1.ResourceLimitsMemory)()).To(Equal("4Gi"))

		By("generating a new world for a reset, since there are no steps")
		old, err := harness.Read[corev1.PersistentVolumeClaim](scene, claim())()
		Expect(err).NotTo(HaveOccurred())
		editInstance("spec: {paused: false, ttl: null}")
		Eventually(status).Should(beHosted(HaveField("LastReset", "1")))
		Expect(harness.Read[corev1.PersistentVolumeClaim](scene, claim())()).NotTo(HaveField("UID", old.UID))
	})

	It("never touches a namespace that was not made for it", func() {
		startHosting()
		predecessor := hosting.Namespace(&v1alpha1.ServerInstance{ObjectMeta: metav1.ObjectMeta{Name: name, UID: "another"}})
		Expect(cluster.Create(ctx, predecessor)).To(Succeed())
		newTemplate()
		instance := newInstance("{}")
		Eventually(status).Should(And(HaveField("Phase", v1alpha1.PhaseFailed), haveCondition(v1alpha1.ConditionNamespaceReady, "NamespaceTaken", scene.Namespace)))
		Expect(cluster.Delete(ctx, instance)).To(Succeed())
		Eventually(gone[v1alpha1.ServerInstance](name)).Should(BeTrue())
		Expect(operator.Writes()).NotTo(ContainElement(ContainSubstring("/namespaces")))
	})

	It("warns its players before it expires, and can be lengthened until then", func() {
		startHosting()
		newTemplate()
		created := newInstance("ttl: 1h").CreationTimestamp
		Eventually(status).Should(beHosted(HaveField("ExpiresAt.Time", BeTemporally("==", created.Add(time.Hour)))))
		scene.Node.Change(name+"-0", func(game *harness.Game) { game.Players = 1 })
		told := func() []string { return games()[0].Commands }

		scene.Clock.SetTime(created.Add(45 * time.Minute))
		Eventually(told).Should(ContainElement(ContainSubstring("deleted in 15 minutes")))
		scene.Clock.SetTime(created.Add(59 * time.Minute))
		Eventually(status).Should(HaveField("CountdownEndsAt", Not(BeNil())))
		editInstance("spec: {ttl: 2h}")
		Eventually(status).Should(HaveField("CountdownEndsAt", BeNil()))

		By("giving a full warning even if the operator was down when the time ran out")
		operator.Stop()
		scene.Clock.SetTime(created.Add(3 * time.Hour))
		startHosting()
		Eventually(status).Should(HaveField("CountdownEndsAt", HaveValue(HaveField("Time", BeTemporally("==", scene.Clock.Now().Add(time.Minute))))))
		Expect(games()).To(beUndisturbed())
		scene.Clock.Step(time.Minute)
		Eventually(gone[v1alpha1.ServerInstance](name)).Should(BeTrue())
		Expect(gone[corev1.Namespace](scene.Namespace)()).To(BeTrue())
	})

	It("says why nothing happens, until hosting is on and has its role", func() {
		newTemplate()
		Expect(newInstance("{}").Status).To(haveCondition(v1alpha1.ConditionReady, "NotSeen", "MC_HOSTING"))
		for reason, environ := range map[string][]string{"HostingDisabled": nil, "NotAllNamespaces": {hostingOn, "WATCH_NAMESPACE=games"}} {
			startAs(plainOperator, harness.OperatorOptions{Environ: environ})
			Eventually(status).Should(haveCondition(v1alpha1.ConditionStalled, reason))
			operator.Stop()
		}
		grant("manager-role", "latecomer")
		startAs("latecomer", harness.OperatorOptions{Environ: []string{hostingOn}})
		Eventually(status).Should(haveCondition(v1alpha1.ConditionStalled, "HostingRoleMissing"))
		Expect(gone[corev1.Namespace](scene.Namespace)()).To(BeTrue())
		grant("minecraft-operator-hosting", "latecomer")
		Eventually(status).Should(beHosted())
	})

	It("does not keep an operator from starting that may see only one namespace", func() {
		scene = cluster.NewScene()
		Expect(cluster.Create(ctx, &rbacv1.RoleBinding{
			ObjectMeta: scene.Meta("operator"), RoleRef: rbacv1.RoleRef{Kind: "ClusterRole", Name: "manager-role"},
			Subjects: []rbacv1.Subject{{Kind: rbacv1.UserKind, Name: "tenant"}},
		})).To(Succeed())
		startAs("tenant", harness.OperatorOptions{Environ: []string{hostingOn, "WATCH_NAMESPACE=" + scene.Namespace}})
		scene.NewServer(name)
		Eventually(scene.Status(name)).Should(harness.BeRunning("26.2-build-1"))
	})
})
