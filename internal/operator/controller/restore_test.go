package controller_test

import (
	"fmt"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
	"mc.k8s.lex.la/minecraft-operator/test/harness"
)

func askForRestore(name, backup string) func() (*v1alpha1.ServerRestore, error) {
	GinkgoHelper()
	restore := &v1alpha1.ServerRestore{ObjectMeta: scene.Meta(name), Spec: v1alpha1.ServerRestoreSpec{ServerName: survival, BackupName: backup}}
	Expect(scene.Create(ctx, restore)).To(Succeed())
	return harness.Read[v1alpha1.ServerRestore](scene, name)
}

// backUpCastle leaves the backup castle, and a world that has been ruined since.
func backUpCastle() {
	GinkgoHelper()
	scene.Node.Play(survivalPod, "castle")
	Eventually(askForBackup("castle")).Should(bePhase(v1alpha1.RunCompleted))
	Eventually(status).Should(beBackedUp())
	scene.Node.Play(survivalPod, "ruin")
}

var _ = Describe("A restore", func() {
	It("undoes a Minecraft upgrade, which then waits to be asked for", func() {
		startBackedUp()
		scene.Node.Play(survivalPod, "castle")
		scene.Release("Homes", "2.0", "26.2")
		scene.Ask(survival, checkNow, updateNow)
		Eventually(status).Should(And(beRunning(newPaper, "Homes 2.0"), beBackedUp(), HaveField("RollbackPoint", Not(BeNil()))))
		scene.Node.Play(survivalPod, "ruin")

		Eventually(askForRestore("back", status().RollbackPoint.Name)).Should(And(bePhase(v1alpha1.RunCompleted), HaveField("Status.ReplacedStateIn", Not(BeEmpty()))))
		restored := And(beRunning(oldPaper, "Homes 1.0"), HaveField("WorldVersion", "1.21.4"), HaveField("Update", BeNil()), HaveField("AvailableUpdate", BeNil()))
		Eventually(status).Should(restored)
		Expect(scene.Node.Blocks(survivalPod)).To(Equal("castle"))
		scene.OpenWindow(survival)
		scene.Ask(survival, checkNow)
		Consistently(status).Should(restored)

		scene.Ask(survival, updateNow)
		Eventually(status).Should(beRunning(newPaper, "Homes 2.0"))
	})

	It("restarts the server once, wherever the operator stops", SpecPriority(1), func() {
		startBackedUp("backup: {keep: {last: 100}}")
		backUpCastle()
		for writes, died := 1, true; died; writes += 5 {
			By(fmt.Sprintf("stopping it after write %d", writes))
			before := len(games())
			operator.DieAfter(writes)
			restore := askForRestore(fmt.Sprint("back-", writes), "castle")
			died = false
			Eventually(func() (*v1alpha1.ServerRestore, error) {
				if operator.Dead() {
					died = true
					restartOperator(harness.OperatorOptions{})
				}
				return restore()
			}).Should(And(bePhase(v1alpha1.RunCompleted), HaveField("Status.ReplacedStateIn", Not(BeEmpty()))))
			Expect(games()).To(HaveLen(before + 1))
			Expect(scene.Node.Blocks(survivalPod)).To(Equal("castle"))
			scene.Node.Play(survivalPod, "ruin")
		}
	})

	It("runs once, even if it is deleted and applied again", func() {
		startBackedUp()
		backUpCastle()
		Eventually(askForRestore("back", "castle")).Should(bePhase(v1alpha1.RunCompleted))
		scene.Node.Play(survivalPod, "palace")
		Expect(scene.Delete(ctx, &v1alpha1.ServerRestore{ObjectMeta: scene.Meta("back")})).To(Succeed())
		Eventually(askForRestore("back", "castle")).Should(endFor("AlreadyRun"))
		Expect(scene.Node.Blocks(survivalPod)).To(Equal("palace"))
	})

	It("goes before an update whose backup is under way", func() {
		startBackedUp()
		backUpCastle()
		scene.Node.OnStart(func(pod *harness.Game) { pod.JobHangs = true })
		scene.Release("Homes", "1.1")
		scene.Ask(survival, checkNow, updateNow)
		Eventually(backups).Should(ContainElement(HaveField("Status.Percent", int32(50))))
		restore := askForRestore("back", "castle")
		Eventually(restore).Should(bePhase(v1alpha1.RunRunning))
		Eventually(status).Should(HaveField("Backup.Restore", Not(BeNil())))
		scene.Node.OnStart(nil)
		scene.Node.Change(backupPod, func(pod *harness.Game) { pod.JobHangs = false })
		Eventually(restore).Should(bePhase(v1alpha1.RunCompleted))
		Expect(scene.Node.Blocks(survivalPod)).To(Equal("castle"))
	})

	It("replaces nothing if the present state cannot be kept, or there is no such backup", func() {
		startBackedUp()
		backUpCastle()
		Eventually(askForRestore("typo", "castel")).Should(endFor("PointUnusable", "kubectl mc backups survival"))
		failBackups(agentapi.RepositoryFull)
		Eventually(askForRestore("back", "castle")).Should(And(bePhase(v1alpha1.RunFailed), endFor("RepositoryFull", "Nothing was replaced")))
		Eventually(status).Should(And(HaveField("Backup.Restore", BeNil()), HaveField("Update", BeNil())))
		Expect(games()).To(HaveLen(1))
		Expect(scene.Node.Blocks(survivalPod)).To(Equal("ruin"))
	})

	It("leaves a suspended server suspended", func() {
		startBackedUp()
		backUpCastle()
		scene.EditServer(survival, "suspend: true")
		Eventually(status).Should(HaveField("Phase", v1alpha1.PhaseSuspended))
		Eventually(askForRestore("back", "castle")).Should(bePhase(v1alpha1.RunCompleted))
		Expect(games()).To(HaveLen(1))
		scene.EditServer(survival, "suspend: false")
		Eventually(status).Should(beRunning(oldPaper, "Homes 1.0"))
		Expect(scene.Node.Blocks(survivalPod)).To(Equal("castle"))
	})

	It("brings back a server whose update keeps crashing", func() {
		startBackedUp()
		scene.Node.Play(survivalPod, "castle")
		scene.Node.OnStart(func(game *harness.Game) {
			if game.Runs("Homes", "2.0") {
				game.State = harness.Crashing
			}
		})
		scene.Release("Homes", "2.0", "26.2")
		scene.Ask(survival, checkNow, updateNow)
		Eventually(status).Should(HaveField("LastUpdate", And(Not(BeNil()), HaveField("Successful", false))))
		Eventually(askForRestore("back", status().RollbackPoint.Name)).Should(bePhase(v1alpha1.RunCompleted))
		Eventually(status).Should(beRunning(oldPaper, "Homes 1.0"))
		Expect(scene.Node.Blocks(survivalPod)).To(Equal("castle"))
	})

	It("fills a new server, which starts on the backup's lock and never on an empty world", func() {
		startBackedUp()
		backUpCastle()
		scene.Release("Homes", "2.0", "26.2")
		scene.Clock.Step(time.Hour)
		scene.NewServer("copy", withBackups, "storage: {fromBackup: {server: survival, id: '00000000'}}")
		Eventually(scene.Status("copy")).Should(haveCondition(v1alpha1.ConditionReady, "RestoreFailed", "no good backup"))
		Expect(scene.Node.Games("copy-0")).To(BeEmpty())
		scene.EditServer("copy", "storage: {fromBackup: {id: latest}}")
		Eventually(scene.Status("copy")).Should(beRunning(oldPaper, "Homes 1.0"))
		Expect(scene.Node.Blocks("copy-0")).To(Equal("castle"))
	})
})
