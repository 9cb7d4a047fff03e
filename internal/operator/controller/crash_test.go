package controller_test

import (
	"fmt"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/test/harness"
)

// updateOnce publishes a release and sees it installed with exactly one pod deletion, whatever happens to
// the operator meanwhile. An operator that dies is replaced; updateOnce reports whether one did.
func updateOnce(release string, options harness.OperatorOptions) (died bool) {
	GinkgoHelper()
	before := len(games())
	scene.Release("Homes", release)
	scene.Ask(survival, checkNow, updateNow)
	Eventually(func() v1alpha1.PaperMCServerStatus {
		if operator.Dead() {
			died = true
			restartOperator(options)
		}
		return status()
	}).Should(And(beRunning(oldPaper, "Homes "+release), HaveField("Update", BeNil()), HaveField("LastUpdate.Successful", true)))

	all := games()
	Expect(all).To(HaveLen(before+1), "exactly one pod is deleted")
	Expect(all[before-1].Commands).To(ContainElement(saveCommand))
	Expect(all[before].Runs("Homes", release)).To(BeTrue())
	Expect(all[before].Deleted).To(BeFalse())
	return died
}

// These are the longest specs, so they start first.
var _ = Describe("An update ends on its target with exactly one pod deletion", SpecPriority(1), func() {
	const lag = 150 * time.Millisecond

	It("when the operator is stopped after each of its writes in turn", func() {
		startSurvival()
		writes := 1
		for ; ; writes++ {
			By(fmt.Sprintf("stopping it after write %d", writes))
			operator.DieAfter(writes)
			if !updateOnce(fmt.Sprintf("1.%d", writes), harness.OperatorOptions{}) {
				break
			}
		}
		// Revision, staging Secret, nudge, claim, StatefulSet, pod, and a status for each step.
		Expect(writes).To(BeNumerically(">", 12))
		Expect(games()).To(HaveLen(writes + 1))
	})

	It("when one watch after another is stale, with and without a stop on the way", func() {
		startSurvival()
		for i, stale := range []map[string]time.Duration{
			{"papermcservers": lag},
			{"pods": 2 * lag},
			{"statefulsets": 2 * lag, "persistentvolumeclaims": lag},
			{"secrets": 2 * lag, "plugins": lag},
			{"papermcservers": lag, "pods": 3 * lag, "statefulsets": 2 * lag, "secrets": lag},
		} {
			By(fmt.Sprint("lagging ", stale))
			options := harness.OperatorOptions{WatchLag: stale}
			restartOperator(options)
			updateOnce(fmt.Sprintf("1.%d", 2*i+1), options)
			operator.DieAfter(8 + i)
			Expect(updateOnce(fmt.Sprintf("1.%d", 2*i+2), options)).To(BeTrue())
		}
		beQuiet()
		Expect(games()).To(HaveLen(11))
	})
})

var _ = Describe("A first start makes one pod", func() {
	It("when the operator is stopped after every write", func() {
		operator.DieAfter(1)
		scene.Release("Homes", "1.0")
		scene.NewPlugin("Homes")
		scene.NewServer(survival)
		Eventually(func() v1alpha1.PaperMCServerStatus {
			if operator.Dead() {
				restartOperator(harness.OperatorOptions{})
				operator.DieAfter(1)
			}
			return status()
		}).Should(beRunning(oldPaper, "Homes 1.0"))
		Expect(games()).To(HaveLen(1))
	})
})
