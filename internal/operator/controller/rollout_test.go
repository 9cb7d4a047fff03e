package controller_test

import (
	"encoding/json"
	"sync/atomic"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/workload"
	"mc.k8s.lex.la/minecraft-operator/test/harness"
)

// ticking gets a server's status, and lets a few seconds pass each time.
func ticking(server string) func() v1alpha1.PaperMCServerStatus {
	return func() v1alpha1.PaperMCServerStatus {
		scene.Clock.Step(3 * time.Second)
		return scene.Status(server)()
	}
}

func breakHomes(game *harness.Game, version string) {
	if game.Runs("Homes", version) {
		game.Problems = []agentapi.Problem{{Plugin: "Homes", Line: "NoSuchMethodError"}}
	}
}

var _ = Describe("A trial", Label("rollout"), func() {
	const withTrial = `trial: {enabled: true}`
	isTrial := func(game *harness.Game) bool {
		return game.Pod.Labels[v1alpha1.LabelComponent] == workload.ComponentTrial
	}
	trialPods := func() []corev1.Pod {
		var pods corev1.PodList
		Expect(scene.List(ctx, &pods, client.InNamespace(scene.Namespace), client.MatchingLabels(workload.TrialLabels()))).To(Succeed())
		return pods.Items
	}
	inPhase := func(phase v1alpha1.TrialPhase) OmegaMatcher {
		return HaveField("Trial", And(Not(BeNil()), HaveField("Phase", phase)))
	}

	It("sets a failing release aside for the servers that share it, lets the rest through, and remembers", func() {
		var trials atomic.Int32
		scene.Node.OnStart(func(game *harness.Game) {
			if breakHomes(game, "1.1"); isTrial(game) {
				trials.Add(1)
			}
		})
		scene.Release("Maps", "1.0")
		scene.Release("Homes", "1.0")
		scene.NewPlugin("Maps")
		scene.NewPlugin("Homes")
		for _, name := range []string{survival, "creative"} {
			scene.NewServer(name, withTrial)
			Eventually(scene.Status(name)).Should(beRunning(oldPaper, "Homes 1.0", "Maps 1.0"))
		}
		Expect(trials.Load()).To(BeZero(), "a first start needs no trial")

		scene.Release("Homes", "1.1")
		scene.Release("Maps", "1.1")
		scene.Ask(survival, checkNow, updateNow)
		Eventually(ticking(survival)).Should(beRunning(oldPaper, "Homes 1.0", "Maps 1.1"))
		Eventually(scene.Status("creative")).Should(And(awaitWindow(), inPhase(v1alpha1.TrialPassed)))
		Expect(status().Notes).To(ContainElement(HaveField("Message", ContainSubstring(`failed a trial: it did not enable ("NoSuchMethodError")`))))
		Expect(games()).To(HaveLen(2))
		Eventually(trialPods).Should(BeEmpty())

		restartOperator(harness.OperatorOptions{})
		scene.OpenWindow("creative")
		Eventually(scene.Status("creative")).Should(beRunning(oldPaper, "Homes 1.0", "Maps 1.1"))
		beQuiet()
		Expect(trials.Load()).To(BeEquivalentTo(3), "the update, the present jars, and the update without Homes 1.1")
		Expect(status().Trial.Results).To(HaveLen(1))

		scene.Node.OnStart(nil)
		scene.Ask(survival, v1alpha1.AnnotationRetryTrial)
		Eventually(ticking(survival)).Should(beRunning(oldPaper, "Homes 1.1", "Maps 1.1"))
	})

	It("keeps the server's secrets from its pod, takes its turn, and is no verdict if it cannot run", func() {
		restartOperator(harness.OperatorOptions{Environ: []string{"MC_MAX_CONCURRENT_TRIALS=1"}})
		scene.Node.OnStart(func(game *harness.Game) {
			if isTrial(game) {
				game.State = harness.Unschedulable
			}
		})
		createSecret("private", "key", "private")
		startSurvival(withTrial, `{properties: {motd: private}, jvm: {args: [-Dprivate]}, files: [{path: a.txt, secretKeyRef: {name: private, key: key}}],
  podTemplate: {metadata: {labels: {private: x}}, spec: {serviceAccountName: private, nodeSelector: {pool: games}, imagePullSecrets: [{name: registry}],
  volumes: [{name: private, secret: {secretName: private}}],
  containers: [{name: papermc, image: own-java, env: [{name: A, value: private}], resources: {limits: {memory: 16Gi}}}]}}}`)
		scene.NewServer("creative", withTrial)
		Eventually(scene.Status("creative")).Should(beRunning(oldPaper, "Homes 1.0"))
		scene.EditServer("creative", `paused: true`)
		scene.Release("Homes", "1.1")
		scene.Ask(survival, checkNow, updateNow)

		Eventually(trialPods).Should(HaveLen(1))
		pod := trialPods()[0]
		secret, err := harness.Read[corev1.Secret](scene, pod.Name)()
		Expect(err).NotTo(HaveOccurred())
		Expect(json.Marshal([]any{pod.Labels, pod.Spec, string(secret.Data[agentapi.SetupKey])})).NotTo(Or(ContainSubstring("private"), ContainSubstring(survival)))
		Expect(pod.Spec).To(And(HaveField("NodeSelector", HaveKey("pool")), HaveField("ImagePullSecrets", HaveLen(1))))
		Expect(pod.Spec.Containers[0].Image).To(Equal("own-java"))
		Expect(pod.Spec.Containers[0].Resources.Limits.Memory().String()).To(Equal("2Gi"))
		Expect(pod.Spec.Containers).To(HaveEach(HaveField("VolumeMounts", HaveEach(HaveField("Name", BeElementOf("data", "tmp"))))))

		scene.EditServer("creative", `paused: false`)
		Eventually(scene.Status("creative")).Should(haveCondition(v1alpha1.ConditionUpdating, "AwaitingTrial", "MC_MAX_CONCURRENT_TRIALS"))
		Expect(trialPods()).To(HaveLen(1))

		scene.Node.OnStart(nil)
		scene.Clock.Step(6 * time.Minute)
		Eventually(status).Should(And(inPhase(v1alpha1.TrialRetrying), haveCondition(v1alpha1.ConditionUpdating, "AwaitingTrial", "no verdict", "Insufficient memory")))
		Expect(status().Trial.SetAside).To(BeEmpty())
		Eventually(ticking(survival)).Should(beRunning(oldPaper, "Homes 1.1"))
	})

	It("is not needed for new settings or a repair", func() {
		scene.Node.OnStart(func(game *harness.Game) {
			if isTrial(game) {
				game.State = harness.Starting
			}
		})
		startSurvival(withTrial)
		scene.EditServer(survival, `properties: {motd: hello}`)
		Eventually(status).Should(awaitWindow())
		Expect(status().Trial).To(BeNil())

		scene.Node.Change(survivalPod, func(game *harness.Game) { game.State = harness.Crashing })
		Eventually(games).Should(HaveLen(2))
		Eventually(status).Should(beRunning(oldPaper, "Homes 1.0"))
		scene.Node.Change(survivalPod, func(game *harness.Game) { game.State = harness.Crashing })
		scene.Release("Homes", "1.1")
		scene.Ask(survival, checkNow)
		scene.EditPlugin("homes", `{versionPolicy: pinned, pinnedVersion: "1.1"}`)
		Eventually(status).Should(beRunning(oldPaper, "Homes 1.1"))
	})
})

var _ = Describe("A canary", Label("rollout"), func() {
	const canary, follows = "canary", `canary: {selector: {matchLabels: {server: canary}}, soak: 1h}`
	awaits := func(matchers ...OmegaMatcher) OmegaMatcher {
		return HaveField("Canary", And(Not(BeNil()), HaveField("Awaiting", ContainElement(And(matchers...)))))
	}
	updateCanary := func(version string) {
		scene.Release("Homes", version)
		scene.Ask(canary, checkNow, updateNow)
	}

	It("is followed in what it has proved, and not in what failed on it", func() {
		scene.Node.OnStart(func(game *harness.Game) { breakHomes(game, "1.3") })
		scene.Release("Homes", "1.0")
		scene.NewPlugin("Homes")
		scene.NewServer(canary)
		scene.NewServer(survival, follows)
		Eventually(scene.Status(canary)).Should(beRunning(oldPaper, "Homes 1.0"))
		Eventually(status).Should(And(beRunning(oldPaper, "Homes 1.0"), haveCondition(v1alpha1.ConditionCanaryValid, "Following", canary)))

		updateCanary("1.1")
		Eventually(status).Should(awaits(HaveField("Version", "1.1"), HaveField("Until", And(Not(BeNil()), HaveField("Time", BeTemporally("==", scene.Clock.Now().Add(time.Hour)))))))
		scene.Ask(survival, updateNow)
		beQuiet()
		Expect(status()).To(And(HaveField("AvailableUpdate", BeNil()), HaveField("Notes", Not(ContainElement(HaveField("Reason", "Conflict"))))))

		restartOperator(harness.OperatorOptions{})
		scene.Clock.Step(time.Hour)
		Eventually(status).Should(awaitWindow())
		updateCanary("1.2")
		Eventually(scene.Status(canary)).Should(beRunning(oldPaper, "Homes 1.2"))
		updateCanary("1.3")
		Eventually(status).Should(awaits(HaveField("Version", "1.3"), HaveField("Failed", true)))
		scene.OpenWindow(survival)
		Eventually(status).Should(beRunning(oldPaper, "Homes 1.1"))
		beQuiet()
		Expect(status().AvailableUpdate).To(BeNil())
		Expect(scene.Events(survival)()).To(ContainElement("CanaryFailed"))

		scene.NewServer("late", follows)
		Eventually(scene.Status("late")).Should(beRunning(oldPaper, "Homes 1.1"))
	})

	It("is reported missing, which holds releases until spec.canary goes", func() {
		startSurvival(follows)
		scene.Release("Homes", "1.1")
		scene.Ask(survival, checkNow)
		Eventually(status).Should(And(haveCondition(v1alpha1.ConditionCanaryValid, "NoMatch"), awaits(HaveField("Version", "1.1"))))

		harness.Edit(scene, survival, func(server *v1alpha1.PaperMCServer) { server.Spec.Canary = nil })
		Eventually(status).Should(And(awaitWindow(), HaveField("Canary", BeNil()), Not(haveCondition(v1alpha1.ConditionCanaryValid, "NoMatch"))))
	})
})
