package controller_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/test/harness"
)

func labelUsable(name string) {
	harness.Edit(scene, name, func(secret *corev1.Secret) {
		metav1.SetMetaDataLabel(&secret.ObjectMeta, v1alpha1.LabelUsable, "true")
	})
}

func fromSecret(name string) string {
	return `podTemplate: {spec: {containers: [{name: papermc, envFrom: [{secretRef: {name: ` + name + `}}]}]}}`
}

var _ = Describe("Where Secrets need the label", func() {
	requireLabel := func() { restartOperator(harness.OperatorOptions{Environ: []string{"MC_REQUIRE_SECRET_LABEL=always"}}) }
	beRefused := func(texts ...string) OmegaMatcher {
		return haveCondition(v1alpha1.ConditionStalled, "SecretNotUsable", texts...)
	}

	DescribeTable("a new server waits for it, and learns nothing of the Secret", func(field, spec string) {
		requireLabel()
		scene.NewServer(survival, spec)
		Eventually(status).Should(beRefused(field, "kubectl label secret db mc.k8s.lex.la/usable=true --overwrite -n "+scene.Namespace))
		beQuiet()
		whileMissing := status().Conditions
		createSecret("db", "other", "hunter2")
		Consistently(status).Should(HaveField("Conditions", whileMissing))
		harness.Edit(scene, "db", func(secret *corev1.Secret) { secret.Data["password"] = []byte("hunter2") })
		Consistently(status).Should(HaveField("Conditions", whileMissing))
		Expect(games()).To(BeEmpty())

		labelUsable("db")
		Eventually(status).Should(beRunning(newPaper))
	},
		Entry("in files", "spec.files[0]", `files: [{path: a.txt, secretKeyRef: {name: db, key: password}}]`),
		Entry("for RCON", "spec.rcon.passwordSecret", `rcon: {passwordSecret: {name: db, key: password}}`),
		Entry("in podTemplate", "spec.podTemplate", fromSecret("db")),
	)

	It("a Plugin's credentials go unused until they have it", func() {
		requireLabel()
		createSecret("token", "token", "hunter2")
		scene.Release("Homes", "1.0")
		scene.NewPlugin("Homes", `source: {credentialsSecret: {name: token, key: token}}`)
		scene.NewServer(survival)
		Eventually(status).Should(HaveField("Notes", ContainElement(HaveField("Message", ContainSubstring("kubectl label secret token")))))
		Expect(games()).To(BeEmpty())

		labelUsable("token")
		Eventually(status).Should(beRunning(oldPaper, "Homes 1.0"))
	})

	It("a name that is none gets into no command", func() {
		requireLabel()
		scene.NewServer(survival, fromSecret(`"a; date"`))
		Eventually(status).Should(beRefused("no Secret can have that name"))
	})

	It("a server that ran without it runs on", func() {
		createSecret("db", "password", "hunter2")
		startSurvival(fromSecret("db"))
		requireLabel()
		Eventually(status).Should(And(beRefused("spec.podTemplate"), beRunning(oldPaper, "Homes 1.0")))
		labelUsable("db")
		Eventually(status).Should(And(Not(beRefused()), HaveField("AvailableUpdate", BeNil())))
		Expect(games()).To(HaveExactElements(HaveField("Deleted", false)))
	})

	It("a pod may have its own generated password, and no other Secret of the operator's", func() {
		requireLabel()
		startSurvival(fromSecret("survival-rcon"))
		scene.NewServer("lobby", fromSecret("survival-rcon"))
		Eventually(scene.Status("lobby")).Should(beRefused("survival-rcon"))
		scene.EditServer(survival, fromSecret("survival-staging"))
		Eventually(status).Should(beRefused("survival-staging"))
	})
})
