package controller_test

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/test/harness"
	"mc.k8s.lex.la/minecraft-operator/test/standin/repositories"
)

var _ = Describe("A Plugin's status", func() {
	homes := func() (*v1alpha1.Plugin, error) { return harness.Read[v1alpha1.Plugin](scene, "homes")() }
	check := func() {
		GinkgoHelper()
		scene.Clock.Step(time.Minute)
		harness.Edit(scene, "homes", func(plugin *v1alpha1.Plugin) {
			metav1.SetMetaDataAnnotation(&plugin.ObjectMeta, checkNow, scene.Clock.Now().String())
		})
		Eventually(homes).Should(HaveField("Status.LastFetched.Time", BeTemporally("==", scene.Clock.Now())))
	}

	It("is not written after a restart that brings no news, although checks were asked for before it", func() {
		startSurvival()
		scene.Ask(survival, checkNow)
		check()
		beQuiet()
		operator.Stop()
		scene.Clock.Step(3 * time.Hour)
		requests := func() int { return scene.Repositories.Traffic(repositories.Target{Project: "Homes"}).Requests }
		before := requests()
		restartOperator(harness.OperatorOptions{})
		Eventually(requests).Should(BeNumerically(">", before+1))
		Consistently(operator.Writes).Should(BeEmpty())
		check()
	})

	It("keeps the date on which each release was first recorded", func() {
		first := scene.Clock.Now()
		startSurvival()
		Eventually(homes).Should(HaveField("Status.ResolvedVersion", "1.0"))
		scene.Release("Homes", "1.1")
		check()
		Eventually(homes).Should(HaveField("Status.AvailableVersions", HaveExactElements(
			HaveField("CachedAt.Time", BeTemporally("==", scene.Clock.Now())), HaveField("CachedAt.Time", BeTemporally("==", first)))))
	})
})
