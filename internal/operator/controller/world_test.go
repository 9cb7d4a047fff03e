package controller_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
	"mc.k8s.lex.la/minecraft-operator/test/harness"
)

var oldWorld = agentapi.World{Minecraft: "1.21.4"}

func awaitUpgrade() OmegaMatcher {
	return And(beRunning(oldPaper), awaitWindow(), HaveField("AvailableUpdate.PaperVersion", newPaper))
}

var _ = Describe("A world that the server did not expect", func() {
	It("runs on its own version when it is copied onto a new server's claim", func() {
		scene.NewServer(survival, `suspend: true`)
		Eventually(status).Should(And(HaveField("Phase", v1alpha1.PhaseSuspended), HaveField("CurrentPaperVersion", newPaper)))
		scene.Node.SetVolume("survival-data", harness.Volume{World: oldWorld})
		scene.EditServer(survival, `suspend: false`)
		Eventually(status).Should(And(awaitUpgrade(), HaveField("LastUpdate", BeNil())))
		Eventually(scene.Events(survival)).Should(And(ContainElement("WorldFound"), Not(ContainElement("UpdateFailed"))))

		scene.OpenWindow(survival)
		Eventually(status).Should(beRunning(newPaper))
	})

	It("is not upgraded again by the revision that upgraded it before", func() {
		scene.NewServer(survival, `paperVersion: "1.21.4"`)
		Eventually(status).Should(beRunning(oldPaper))
		scene.EditServer(survival, `paperVersion: latest`)
		scene.Ask(survival, updateNow)
		Eventually(status).Should(beRunning(newPaper))
		beQuiet()

		// The volume's own lock is the newer one, as when only the world's folder is put back.
		scene.Node.SetVolume("survival-data", harness.Volume{World: oldWorld, Lock: lastGame().Lock.Bytes})
		evict()
		Eventually(status).Should(And(awaitUpgrade(), HaveField("WorldVersion", "1.21.4")))
	})

	It("is waited for where it has gone missing, until a new one is allowed", func() {
		startSurvival()
		beQuiet()
		scene.Node.SetVolume("survival-data", harness.Volume{})
		scene.Node.OnStart(func(game *harness.Game) {
			if game.Lock != nil {
				game.State, game.Refusal = harness.Refused, agentapi.Failure{Reason: agentapi.WorldMissing, Message: "it is gone"}
			}
		})
		evict()
		Eventually(status).Should(haveCondition(v1alpha1.ConditionStalled, "WorldMissing", "The volume is empty", "allowNewWorld"))
		scene.Node.OnStart(nil)
		scene.EditServer(survival, `storage: {allowNewWorld: true}`)
		Eventually(status).Should(beRunning(oldPaper, "Homes 1.0"))
	})

	DescribeTable("is named, with the way to it", func(spec string, other agentapi.OtherWorld, remedy string) {
		createClaim("old", harness.Volume{Survey: agentapi.Survey{Worlds: []agentapi.OtherWorld{other}}})
		scene.NewServer(survival, `storage: {existingClaim: old}`, spec)
		Eventually(status).Should(haveCondition(v1alpha1.ConditionStalled, "WorldMissing", remedy))
		Expect(games()).To(BeEmpty())
	},
		Entry("in a subfolder", `{}`, agentapi.OtherWorld{Dir: "mc/world", Server: "mc"}, `storage.subPath: "mc"`),
		Entry("under another name", `storage: {subPath: mc}`, agentapi.OtherWorld{Dir: "mc/realm", Server: "mc"}, `level-name: "realm"`),
		Entry("above the subfolder", `storage: {subPath: mc}`, agentapi.OtherWorld{Dir: "world", Server: "."}, "remove storage.subPath"),
	)

	It("is waited for where a source should have brought it", func() {
		scene.NewServer(survival, `storage: {dataSource: {apiGroup: volsync.backube, kind: ReplicationDestination, name: world}}`)
		Eventually(status).Should(haveCondition(v1alpha1.ConditionStalled, "WorldMissing", "dataSource has not filled it"))
		Expect(harness.Read[corev1.PersistentVolumeClaim](scene, "survival-data")()).To(HaveField("Spec.DataSourceRef.Kind", "ReplicationDestination"))
	})

	It("is not expected on an empty claim of the user's own", func() {
		createClaim("own", harness.Volume{})
		scene.NewServer(survival, `storage: {existingClaim: own}`)
		Eventually(status).Should(beRunning(newPaper))
	})
})
