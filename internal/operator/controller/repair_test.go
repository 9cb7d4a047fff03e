package controller_test

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
	"mc.k8s.lex.la/minecraft-operator/test/harness"
)

func failToEnable(plugin, version string) {
	scene.Node.OnStart(func(game *harness.Game) {
		if game.Runs(plugin, version) {
			game.Problems = []agentapi.Problem{{Plugin: plugin, Line: "Error occurred while enabling " + plugin}}
		}
	})
}

var _ = Describe("A broken server", func() {
	It("names the plugin that failed, holds its release back from others, and takes an exclusion at once and alone", func() {
		failToEnable("Homes", "1.1")
		startSurvival(`paperVersion: "1.21.4"`)
		scene.NewServer("creative", `paperVersion: "1.21.4"`)
		Eventually(scene.Status("creative")).Should(beRunning(oldPaper, "Homes 1.0"))
		stageHomes("1.1")
		scene.Ask(survival, updateNow)
		Eventually(status).Should(And(
			HaveField("Phase", v1alpha1.PhaseFailed), haveCondition(v1alpha1.ConditionStalled, "UpdateFailed", "Homes 1.1", "Error occurred while enabling Homes"),
		))
		Eventually(scene.Events(survival)).Should(ContainElement("UpdateFailed"))
		Eventually(scene.Status("creative")).Should(And(
			HaveField("AvailableUpdate", BeNil()), HaveField("Notes", ContainElement(HaveField("Message", ContainSubstring("failed on server survival")))),
		))

		By("letting a Minecraft upgrade become possible, which is no spec change")
		scene.Release("Homes", "0.9", "26.2")
		scene.EditServer(survival, `paperVersion: latest`)
		scene.Ask(survival, checkNow)
		scene.EditPlugin("homes", `excludeVersions: ["1.1"]`)
		Eventually(status).Should(And(beRunning(oldPaper, "Homes 1.0"), HaveField("LastUpdate.Successful", true)))
		Expect(games()).To(HaveLen(3))
	})

	It("goes back to the release that last ran, not to a newer one that it has never had", func() {
		failToEnable("Homes", "1.2")
		startSurvival()
		scene.Release("Homes", "1.1")
		stageHomes("1.2")
		scene.Ask(survival, updateNow)
		Eventually(status).Should(HaveField("Phase", v1alpha1.PhaseFailed))
		scene.EditPlugin("homes", `excludeVersions: ["1.2"]`)
		Eventually(status).Should(And(beRunning(oldPaper, "Homes 1.0"), awaitWindow(), HaveField("AvailableUpdate.Plugins", ConsistOf(HaveField("Version", "1.1")))))
		Expect(games()).To(HaveLen(3))
	})

	It("is not failed by a plugin that was disabled before", func() {
		startSurvival()
		failToEnable("Homes", "1.0")
		evict()
		Eventually(status).Should(And(haveCondition(v1alpha1.ConditionPluginsHealthy, "PluginDisabled"), beRunning(oldPaper, "Homes 1.0")))
		scene.EditServer(survival, `properties: {motd: new}`)
		scene.Ask(survival, updateNow)
		Eventually(status).Should(HaveField("LastUpdate", And(Not(BeNil()), HaveField("Successful", true))))
	})

	It("quotes the log of a crash loop, and takes a spec edit without the pending upgrade", func() {
		startSurvival()
		stageHomes("2.0", "1.21.4", "26.2")
		scene.Node.Change(survivalPod, func(game *harness.Game) {
			game.State, game.Problems = harness.Crashing, []agentapi.Problem{{Line: "Failed to load datapacks"}}
		})
		Eventually(status).Should(And(HaveField("Phase", v1alpha1.PhaseFailed), haveCondition(v1alpha1.ConditionReady, "Crashing", "Failed to load datapacks")))
		Consistently(games).Should(HaveLen(1))
		scene.EditServer(survival, `jvm: {args: [-Dsafe=true]}`)
		Eventually(status).Should(And(beRunning(oldPaper, "Homes 1.0"), awaitWindow()))
		Expect(lastGame().Pod.Spec.Containers[0].Command).To(ContainElement("-Dsafe=true"))
	})

	It("takes no edit that was waiting for the window just because a drain leaves it without a node", func() {
		scene.NewServer(survival, `paperVersion: "1.21.4"`)
		Eventually(status).Should(beRunning(oldPaper))
		scene.EditServer(survival, `paperVersion: "26.2"`)
		Eventually(status).Should(awaitWindow())
		scene.Node.OnStart(func(game *harness.Game) { game.State = harness.Unschedulable })
		evict()
		Eventually(status).Should(haveCondition(v1alpha1.ConditionWorkloadReady, "Creating", "Insufficient memory"))
		scene.Clock.Step(time.Minute)
		Eventually(status).Should(HaveField("Phase", v1alpha1.PhaseFailed))
		Consistently(status).Should(HaveField("CurrentPaperVersion", oldPaper))

		scene.Node.OnStart(nil)
		scene.EditServer(survival, `{paperVersion: "1.21.4", jvm: {heap: 1Gi}}`)
		Eventually(status).Should(beRunning(oldPaper))
	})

	DescribeTable("takes no waiting edit because it finds no node as it is resumed",
		func(amend func(*v1alpha1.Revisions)) {
			scene.NewServer(survival, `paperVersion: "1.21.4"`)
			Eventually(status).Should(beRunning(oldPaper))
			scene.EditServer(survival, `suspend: true`)
			Eventually(status).Should(HaveField("Phase", v1alpha1.PhaseSuspended))
			scene.EditServer(survival, `paperVersion: "26.2"`)
			Eventually(status).Should(HaveField("AvailableUpdate", Not(BeNil())))
			scene.Node.OnStart(func(game *harness.Game) { game.State = harness.Unschedulable })
			scene.EditServer(survival, `suspend: false`)
			Eventually(status).Should(haveCondition(v1alpha1.ConditionWorkloadReady, "Creating", "Insufficient memory"))

			operator.Stop()
			server, err := harness.Read[v1alpha1.PaperMCServer](scene, survival)()
			Expect(err).NotTo(HaveOccurred())
			amend(&server.Status.Revisions)
			Expect(scene.Client.Status().Update(ctx, server)).To(Succeed())
			scene.Clock.Step(time.Minute)
			operator = scene.StartOperator(harness.OperatorOptions{})
			Eventually(status).Should(And(HaveField("Phase", v1alpha1.PhaseFailed), HaveField("Revisions.Deferred", HavePrefix("1-"))))
			Consistently(status).Should(And(HaveField("Revisions.Current", server.Status.Revisions.Current), HaveField("Revisions.Repair", false)))
		},
		Entry("under one release", func(*v1alpha1.Revisions) {}),
		Entry("across an upgrade of the operator", func(revisions *v1alpha1.Revisions) { revisions.Deferred = "0123456789abcdef0123" }),
	)

	It("still has its plugins checked if it comes up after its update has been failed", func() {
		startSurvival()
		scene.Node.OnStart(func(game *harness.Game) {
			game.State, game.Problems = harness.Unschedulable, []agentapi.Problem{{Plugin: "Homes", Line: "no database"}}
		})
		stageHomes("1.1")
		scene.Ask(survival, updateNow)
		Eventually(status).Should(haveCondition(v1alpha1.ConditionWorkloadReady, "Creating", "Insufficient memory"))
		scene.Clock.Step(16 * time.Minute)
		Eventually(status).Should(HaveField("Phase", v1alpha1.PhaseFailed))
		scene.Node.Change(survivalPod, func(game *harness.Game) { game.State = harness.Up })
		Eventually(status).Should(And(haveCondition(v1alpha1.ConditionReady, "UpdateFailed", "no database"), HaveField("FailedReleases", HaveLen(1))))
	})

	It("may go back to its version if the newer Minecraft never started", func() {
		startSurvival()
		scene.Node.OnStart(func(game *harness.Game) {
			if game.Lock.Minecraft == "26.2" {
				game.State = harness.Unschedulable
			}
		})
		stageHomes("2.0", "1.21.4", "26.2")
		scene.Ask(survival, updateNow)
		Eventually(status).Should(haveCondition(v1alpha1.ConditionWorkloadReady, "Creating", "Insufficient memory"))
		scene.Clock.Step(16 * time.Minute)
		Eventually(status).Should(And(HaveField("Phase", v1alpha1.PhaseFailed), HaveField("WorldVersion", "1.21.4")))
		scene.EditServer(survival, `paperVersion: "1.21.4"`)
		Eventually(status).Should(beRunning(oldPaper, "Homes 2.0"))
	})

	It("is left alone while it may be migrating, and never goes back afterwards", func() {
		startSurvival()
		scene.Node.OnStart(func(game *harness.Game) { game.State = harness.Starting })
		stageHomes("2.0", "1.21.4", "26.2")
		scene.Ask(survival, updateNow)
		Eventually(status).Should(HaveField("WorldVersion", "26.2"))
		scene.Node.OnStart(nil)

		scene.EditServer(survival, `{paperVersion: "1.21.4", startupTimeout: 30m, properties: {motd: new}}`)
		scene.Ask(survival, updateNow)
		scene.Clock.Step(29 * time.Minute)
		Consistently(games).Should(HaveLen(2))
		Expect(status().Phase).To(Equal(v1alpha1.PhaseUpdating))

		scene.Clock.Step(time.Minute)
		Eventually(games).Should(HaveLen(3))
		Eventually(status).Should(And(beRunning(newPaper, "Homes 2.0"), HaveField("Notes", ContainElement(HaveField("Reason", "Downgrade")))))
	})

	It("is repaired before it has ever run", func() {
		scene.NewServer(survival, `podTemplate: {spec: {containers: [{name: papermc, volumeMounts: [{name: absent, mountPath: /x}]}]}}`)
		Eventually(status).Should(And(HaveField("Phase", v1alpha1.PhaseFailed), haveCondition(v1alpha1.ConditionStalled, "WorkloadRefused", "absent")))
		harness.Edit(scene, survival, func(server *v1alpha1.PaperMCServer) { server.Spec.PodTemplate = nil })
		Eventually(status).Should(And(beRunning(newPaper), haveCondition(v1alpha1.ConditionReady, "Running")))
	})
})
