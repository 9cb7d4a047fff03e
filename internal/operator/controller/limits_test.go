package controller_test

import (
	"fmt"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/test/harness"
)

// numbered joins copies of a format, which takes the copy's number.
func numbered(count int, format string) string {
	items := make([]string, count)
	for i := range items {
		items[i] = fmt.Sprintf(format, i)
	}
	return strings.Join(items, ", ")
}

var _ = Describe("Limits", func() {
	DescribeTable("of the schemas", func(kind, spec, says string) {
		required := map[string]string{"Plugin": "source: {type: hangar, project: Maps}", "PaperMCServer": "paperVersion: latest"}[kind]
		var object unstructured.Unstructured
		Expect(yaml.Unmarshal(fmt.Appendf(nil, "{apiVersion: %s, kind: %s, metadata: {name: a, namespace: %s}, spec: {%s, %s}}",
			v1alpha1.GroupVersion, kind, scene.Namespace, required, spec), &object.Object)).To(Succeed())
		if err := scene.Create(ctx, &object, client.DryRunAll); says == "" {
			Expect(err).NotTo(HaveOccurred())
		} else {
			Expect(err).To(MatchError(And(ContainSubstring(says), WithTransform(func(text string) int { return len(text) }, BeNumerically("<", 1000)))))
		}
	},
		Entry("a large selector", "Plugin", `instanceSelector: {matchLabels: {`+numbered(64, "k%d: v")+`}, matchExpressions: [{key: a, operator: In, values: [`+numbered(256, "v%d")+`]}]}`, ""),
		Entry("too many labels", "Plugin", `instanceSelector: {matchLabels: {`+numbered(10_000, `"no key %d": v`)+`}}`, "more than 64 labels"),
		Entry("too many expressions", "Plugin", `instanceSelector: {matchExpressions: [`+numbered(33, "{key: k%d, operator: Exists}")+`]}`, "more than 32 expressions"),
		Entry("too many values", "PaperMCServer", `canary: {selector: {matchExpressions: [{key: a, operator: In, values: [`+numbered(257, "v%d")+`]}]}}`, "more than 256 values"),
		Entry("too many Service labels", "PaperMCServer", `service: {labels: {`+numbered(65, "k%d: v")+`}}`, "at most 64"),
		Entry("ordinary sizes", "PaperMCServer", `jvm: {heap: 3221225472}, storage: {size: "1e10"}, trial: {memory: 1.5Gi}`, ""),
		Entry("a size that takes minutes to parse", "PaperMCServer", `jvm: {heap: "1e-999999999"}`, "exponent"),
		Entry("a size that does not parse", "PaperMCServer", `storage: {size: "1e1.5"}`, "exponent"),
	)

	It("refuse a huge podTemplate by name, while the server runs on", func() {
		startSurvival()
		harness.Edit(scene, survival, func(server *v1alpha1.PaperMCServer) {
			server.Spec.PodTemplate = &runtime.RawExtension{Raw: []byte(`{"spec":{"containers":[{}` + strings.Repeat(",{}", 30_000) + `]}}`)}
		})
		Eventually(status).Should(And(
			haveCondition(v1alpha1.ConditionStalled, "InvalidSpec", "spec.podTemplate", "the limit, which is 65536"), beRunning(oldPaper, "Homes 1.0")))
	})

	It("end the reading of files at the one that passes their total", func() {
		Expect(scene.Create(ctx, &corev1.ConfigMap{ObjectMeta: scene.Meta("large"), Data: map[string]string{"a": strings.Repeat("x", 1_000_000)}})).To(Succeed())
		scene.NewServer(survival, `files: [`+numbered(128, "{path: f%d, configMapKeyRef: {name: large, key: a}}")+`]`)
		Eventually(status).Should(haveCondition(v1alpha1.ConditionStalled, "InvalidSpec", "spec.files[1]: ", "2000000 bytes"))
	})
})
