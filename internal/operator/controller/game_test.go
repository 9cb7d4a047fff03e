package controller_test

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
	"mc.k8s.lex.la/minecraft-operator/test/harness"
)

func haveNote(reason, text string) OmegaMatcher {
	return HaveField("Notes", ContainElement(And(HaveField("Reason", reason), HaveField("Message", ContainSubstring(text)))))
}

var _ = Describe("A running game", func() {
	It("takes no waiting edit because it is stopped twice from its console", func() {
		startSurvival()
		scene.EditServer(survival, `properties: {motd: new}`)
		Eventually(status).Should(awaitWindow())
		scene.Node.Change(survivalPod, func(game *harness.Game) {
			game.State, game.AmendReport = harness.Crashing, func(report *agentapi.Report) { report.StoppedCleanly = true }
		})
		Eventually(status).Should(haveCondition(v1alpha1.ConditionWorkloadReady, "Starting", "from its console"))
		Consistently(games).Should(HaveLen(1))
		scene.Node.Change(survivalPod, func(game *harness.Game) { game.State, game.Restarts = harness.Up, 2 })
		Eventually(status).Should(And(beRunning(oldPaper, "Homes 1.0"), awaitWindow()))
		Expect(games()).To(HaveLen(1))
	})

	It("fails its update if a plugin disables itself just after the first answer", func() {
		startSurvival()
		scene.Node.OnStart(func(game *harness.Game) { game.JustStarted = true })
		stageHomes("1.1")
		scene.Ask(survival, updateNow)
		Eventually(lastGame).Should(And(HaveField("JustStarted", true), HaveField("Commands", ContainElement("bukkit:plugins"))))
		scene.Node.Change(survivalPod, func(game *harness.Game) { game.Problems = []agentapi.Problem{{Plugin: "Homes", Line: "no licence"}} })
		Eventually(status, time.Minute).Should(haveCondition(v1alpha1.ConditionReady, "UpdateFailed", "no licence"))
	})

	It("is given the properties that its file no longer carries, and says which do nothing", func() {
		scene.NewServer(survival, `properties: {pvp: false, difficulty: hard, max-player: 5}`)
		Eventually(status).Should(And(beRunning(newPaper), haveNote("Ineffective", "write max-players")))
		Expect(lastGame().Commands).To(ContainElements(
			"minecraft:execute in minecraft:the_end run gamerule pvp false", "minecraft:execute in minecraft:overworld run difficulty hard"))
		scene.EditServer(survival, `properties: {level-seed: 7}`)
		Eventually(status).Should(haveNote("Ineffective", "only when a world is made"))
	})

	It("is not upgraded to a Minecraft that one of its files would send back into migration", func() {
		createSecret("nether", "file", "a: 1")
		startSurvival(`files: [{path: world_nether/paper-world.yml, secretKeyRef: {name: nether, key: file}}]`)
		scene.Release("Homes", "2.0", "26.2")
		scene.Ask(survival, checkNow)
		Eventually(status).Should(haveCondition(v1alpha1.ConditionStalled, "InvalidSpec", "world/dimensions/minecraft/the_nether/paper-world.yml"))
	})

	It("warns as its disk fills, and is not stopped once it is full", func() {
		startSurvival()
		stageHomes("1.1")
		leave := func(free int64) {
			scene.Node.Change(survivalPod, func(game *harness.Game) {
				game.Restarts++ // A new start is looked at without delay.
				game.AmendReport = func(report *agentapi.Report) { report.Disk.Free = free }
			})
		}
		leave(100 << 20)
		Eventually(status).Should(And(haveCondition(v1alpha1.ConditionDiskPressure, "DiskLow"), haveCondition(v1alpha1.ConditionReady, "Running")))
		leave(0)
		Eventually(status).Should(And(haveCondition(v1alpha1.ConditionReady, "DiskFull"), haveCondition(v1alpha1.ConditionStorageReady, "DiskFull")))
		Eventually(scene.Events(survival)).Should(ContainElements("DiskLow", "DiskFull"))
		scene.Ask(survival, updateNow)
		Eventually(status).Should(haveCondition(v1alpha1.ConditionUpdating, "SaveFailed", "full"))
		Expect(games()).To(HaveLen(1))
		leave(1 << 30)
		Eventually(status).Should(beRunning(oldPaper, "Homes 1.1"))
	})

	It("has its claim kept from Argo CD, also one that is older than that rule", func() {
		startSurvival()
		const options = "argocd.argoproj.io/sync-options"
		harness.Edit(scene, "survival-data", func(claim *corev1.PersistentVolumeClaim) { delete(claim.Annotations, options) })
		Eventually(harness.Read[corev1.PersistentVolumeClaim](scene, "survival-data")).Should(HaveField("Annotations", HaveKey(options)))
	})
})
