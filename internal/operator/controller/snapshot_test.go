package controller_test

import (
	"fmt"
	"sync/atomic"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
	"mc.k8s.lex.la/minecraft-operator/test/harness"
)

// The first spec needs a cluster that has never had the snapshot API.
var _ = Describe("Snapshots", Ordered, ContinueOnFailure, func() {
	const always = "snapshot: {beforeUpdate: always, keep: 1, timeout: 52w}"
	saving := func() bool { return lastGame().Saving }
	atStep := func(step v1alpha1.SnapshotStep) OmegaMatcher {
		return HaveField("Snapshot.Attempt", And(Not(BeNil()), HaveField("Step", step)))
	}
	settled := HaveField("Snapshot", And(HaveField("SavingOff", ""), HaveField("Attempt.Tidied", true)))

	It("hold an update without the API, and take it up once that is installed", func() {
		startSurvival(always)
		Eventually(status).Should(haveCondition(v1alpha1.ConditionSnapshotReady, v1alpha1.ReasonSnapshotAPIMissing))
		scene.Release("Homes", "1.1")
		scene.Ask(survival, checkNow, updateNow)
		Eventually(status).Should(And(beRunning(oldPaper, "Homes 1.0"), haveCondition(v1alpha1.ConditionUpdating, v1alpha1.ReasonSnapshotAPIMissing)))
		Expect(lastGame().Commands).NotTo(ContainElement(ContainSubstring("save")))

		scene.InstallSnapshots().Serve(nil)
		Eventually(func() v1alpha1.PaperMCServerStatus {
			scene.Clock.Step(time.Second)
			return status()
		}).Should(And(beRunning(oldPaper, "Homes 1.1"), haveCondition(v1alpha1.ConditionSnapshotReady, "Taken", oldPaper)))
	})

	It("are one to an update and of a quiet world, wherever the operator stops, and keep spares those on request", func() {
		snapshots := scene.InstallSnapshots()
		var quiet, loud atomic.Int32
		snapshots.Serve(func() {
			if saving() {
				loud.Add(1)
			} else {
				quiet.Add(1)
			}
		})
		startSurvival(always)
		scene.Ask(survival, v1alpha1.AnnotationSnapshotNow)
		Eventually(status).Should(And(atStep(v1alpha1.SnapshotReady), settled))
		Expect(saving()).To(BeTrue())
		asked := status().Snapshot.Latest.Name

		stops := []int{8, 10, 12}
		for _, writes := range stops {
			operator.DieAfter(writes)
			Expect(updateOnce(fmt.Sprintf("1.%d", writes), harness.OperatorOptions{})).To(BeTrue())
			Eventually(status).Should(settled)
		}
		Expect([]int32{quiet.Load(), loud.Load()}).To(HaveExactElements(int32(1+len(stops)), int32(0)))
		Expect(snapshots.All()).To(ConsistOf(HaveField("Name", asked), HaveField("Name", status().Snapshot.Latest.Name)))
	})

	It("turn saving off only under the agent's guard, and on again after a pause or a time-out", func() {
		snapshots := scene.InstallSnapshots()
		startSurvival(always)
		guard := func(hold string) {
			scene.Node.Change(survivalPod, func(game *harness.Game) {
				game.AmendReport = func(report *agentapi.Report) { report.Saving = &agentapi.Saving{Hold: hold} }
			})
		}
		guard("")
		stageHomes("1.1")
		scene.OpenWindow(survival)
		Eventually(status).Should(atStep(v1alpha1.SnapshotSaving))
		Consistently(saving).Should(BeTrue())
		guard(agentapi.Hold(5*time.Minute, status().Snapshot.Attempt.Name))
		Eventually(snapshots.All).Should(HaveLen(1))
		Expect(saving()).To(BeFalse())

		scene.EditServer(survival, "paused: true")
		Eventually(status).Should(And(atStep(v1alpha1.SnapshotCancelled), settled))
		Expect(saving()).To(BeTrue())
		Expect(snapshots.All()).To(BeEmpty())

		scene.Node.Change(survivalPod, func(game *harness.Game) { game.AmendReport = nil })
		scene.EditServer(survival, "paused: false")
		Eventually(snapshots.All).Should(HaveLen(1))
		scene.Clock.Step(5 * time.Minute)
		blocked := And(beRunning(oldPaper, "Homes 1.0"), settled, haveCondition(v1alpha1.ConditionUpdating, v1alpha1.ReasonSnapshotFailed, "not cut within 5m"))
		Eventually(status).Should(blocked)
		scene.Clock.Step(10 * time.Minute)
		Consistently(status).Should(blocked)
		Expect(games()).To(HaveExactElements(HaveField("Saving", true)))
		Expect(snapshots.All()).To(BeEmpty())
	})
})
