package controller_test

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
	"mc.k8s.lex.la/minecraft-operator/test/harness"
	"mc.k8s.lex.la/minecraft-operator/test/standin/repositories"
)

var _ = Describe("An update that meets a mishap", func() {
	It("installs no release that its author has withdrawn since it was staged", func() {
		startSurvival()
		scene.Release("Homes", "1.1")
		stageHomes("1.2")
		scene.Repositories.Withdraw(release.Modrinth, "Homes", "1.2")
		scene.Clock.Step(time.Minute)
		scene.Ask(survival, updateNow)
		Eventually(status).Should(beRunning(oldPaper, "Homes 1.1"))
		Expect(games()).To(HaveLen(2))
	})

	It("is applied although its repository has gone down since it was staged", func() {
		startSurvival()
		stageHomes("1.1")
		scene.Repositories.SetFault(repositories.Target{Project: "Homes"}, repositories.Down)
		scene.Clock.Step(time.Minute)
		scene.Ask(survival, updateNow)
		Eventually(status).Should(beRunning(oldPaper, "Homes 1.1"))
	})

	It("still warns the players when the first calls fail", func() {
		startSurvival()
		stageHomes("1.1")
		scene.Node.Change(survivalPod, func(game *harness.Game) { game.Players, game.HangsUp = 2, 2 })
		scene.OpenWindow(survival)
		Eventually(announcements).Should(ContainElement(ContainSubstring("in 60 seconds")))
		Consistently(games).Should(HaveLen(1))
	})

	It("is still verified when the first call fails", func() {
		startSurvival()
		scene.Node.OnStart(func(game *harness.Game) {
			game.HangsUp, game.Problems = 1, []agentapi.Problem{{Plugin: "Homes", Line: "no database"}}
		})
		stageHomes("1.1")
		scene.Ask(survival, updateNow)
		Eventually(status).Should(haveCondition(v1alpha1.ConditionReady, "UpdateFailed", "no database"))
		Expect(status().History).NotTo(ContainElement(And(HaveField("Kind", v1alpha1.TransitionUpdate), HaveField("Outcome", v1alpha1.Succeeded))))
	})

	It("stops nothing when the operator comes back hours after deciding to", func() {
		startSurvival()
		stageHomes("1.1")
		// The operator gets one write at a time, until it is between the decision and the pod's deletion.
		operator.DieAfter(1)
		scene.OpenWindow(survival)
		Eventually(func() v1alpha1.UpdateStep {
			if !operator.Dead() {
				return ""
			}
			step := status().Update.Step
			if step != v1alpha1.StepStopping {
				restartOperator(harness.OperatorOptions{DieAfter: 1})
			}
			return step
		}).Should(Equal(v1alpha1.StepStopping))

		scene.Clock.Step(6 * time.Hour)
		restartOperator(harness.OperatorOptions{})
		Eventually(status).Should(And(awaitWindow(), beRunning(oldPaper, "Homes 1.0"), HaveField("History", ContainElement(HaveField("Outcome", v1alpha1.Cancelled)))))
		Expect(games()).To(ConsistOf(HaveField("Deleted", false)))
		evict()
		Expect(lastGame().Lock.Name).To(Equal(games()[0].Lock.Name))
		Eventually(status).Should(And(awaitWindow(), beRunning(oldPaper, "Homes 1.0")))
		scene.OpenWindow(survival)
		Eventually(status).Should(beRunning(oldPaper, "Homes 1.1"))
	})

	It("waits for an autoscaler's node, and blames no release", func() {
		startSurvival()
		scene.Node.OnStart(func(game *harness.Game) { game.State = harness.Unschedulable })
		stageHomes("1.1")
		scene.Ask(survival, updateNow)
		Eventually(status).Should(haveCondition(v1alpha1.ConditionWorkloadReady, "Creating", "Insufficient memory"))
		scene.Clock.Step(5 * time.Minute)
		Eventually(status).Should(And(haveCondition(v1alpha1.ConditionWorkloadReady, "Unschedulable"), HaveField("Phase", v1alpha1.PhaseUpdating)))
		scene.Node.Change(survivalPod, func(game *harness.Game) { game.State = harness.Up })
		Eventually(status).Should(And(beRunning(oldPaper, "Homes 1.1"), HaveField("FailedReleases", BeEmpty())))
		Expect(status().History).NotTo(ContainElement(HaveField("Outcome", v1alpha1.Failed)))
	})

	It("is refused while the server runs on, if only its pod would be", func() {
		startSurvival()
		harness.Edit(scene, scene.Namespace, func(namespace *corev1.Namespace) { namespace.Labels["pod-security.kubernetes.io/enforce"] = "baseline" })
		Eventually(func() v1alpha1.PaperMCServerStatus {
			scene.EditServer(survival, `podTemplate: {spec: {containers: [{name: papermc, securityContext: {capabilities: {add: [SYS_ADMIN]}}}]}}`)
			return status()
		}).Should(And(haveCondition(v1alpha1.ConditionStalled, "ObjectRefused", "PodSecurity"), HaveField("AvailableUpdate", BeNil())))
		scene.Ask(survival, updateNow)
		Consistently(games).Should(ConsistOf(HaveField("Deleted", false)))
	})

	It("is held to a quota, in which its pod takes the place of the old one", func() {
		withMemory := func(amount string) string {
			return `podTemplate: {spec: {containers: [{name: papermc, resources: {requests: {memory: ` + amount + `}, limits: {memory: ` + amount + `}}}]}}`
		}
		startSurvival(withMemory("2Gi"))
		quota := &corev1.ResourceQuota{ObjectMeta: scene.Meta("team")}
		quota.Spec.Hard = corev1.ResourceList{corev1.ResourceRequestsMemory: resource.MustParse("4Gi")}
		Expect(scene.Create(ctx, quota)).To(Succeed())
		quota.Status = corev1.ResourceQuotaStatus{Hard: quota.Spec.Hard, Used: corev1.ResourceList{corev1.ResourceRequestsMemory: resource.MustParse("2100Mi")}}
		Expect(scene.Client.Status().Update(ctx, quota)).To(Succeed())

		scene.EditServer(survival, withMemory("3Gi"))
		Eventually(status).Should(awaitWindow())
		scene.EditServer(survival, withMemory("5Gi"))
		Eventually(status).Should(And(haveCondition(v1alpha1.ConditionStalled, "ObjectRefused", "exceeded quota"), HaveField("AvailableUpdate", BeNil())))
	})
})

var _ = Describe("Two servers that name one claim", func() {
	It("never both have it, also while the first has no pod", func() {
		startSurvival()
		scene.NewServer("twin", `storage: {existingClaim: survival-data}`)
		Eventually(scene.Status("twin")).Should(haveCondition(v1alpha1.ConditionReady, "ClaimInUse", "survival"))
		evict()
		Eventually(status).Should(beRunning(oldPaper, "Homes 1.0"))
		_, err := harness.Read[appsv1.StatefulSet](scene, "twin")()
		Expect(err).To(MatchError(ContainSubstring("not found")))

		By("handing it over")
		scene.EditServer(survival, `suspend: true`)
		Eventually(scene.Status("twin")).Should(beRunning(oldPaper, "Homes 1.0"))
		scene.EditServer(survival, `suspend: false`)
		Eventually(status).Should(haveCondition(v1alpha1.ConditionReady, "ClaimInUse", "twin"))
		Expect(games()).To(HaveEach(HaveField("Deleted", true)))
	})
})
