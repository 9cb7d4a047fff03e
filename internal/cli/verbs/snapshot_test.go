package verbs_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/cli/verbs"
	"mc.k8s.lex.la/minecraft-operator/test/harness"
)

var _ = Describe("snapshot and restore", func() {
	It("copy a server as it was, and overwrite nothing", func() {
		scene.InstallSnapshots().Serve(nil)
		startSurvival("service: {type: NodePort, nodePort: 30071}")
		Expect(mc("snapshot survival")).To(exit(verbs.ExitOK, "is ready"))
		taken := status().Snapshot.Latest.Name
		Expect(mc("status survival")).To(exit(verbs.ExitOK, "Last snapshot "+taken+", on 1.21.4-build-1"))

		Expect(mc("restore nothing copy")).To(exit(verbs.ExitError, `no VolumeSnapshot "nothing"`))
		Expect(mc("restore " + taken + " Copy")).To(exit(verbs.ExitError, "cannot name a server"))
		Expect(mc("restore " + taken + " survival")).To(exit(verbs.ExitError, "server survival exists"))
		original, err := harness.Read[v1alpha1.PaperMCServer](scene, "survival")()
		Expect(err).NotTo(HaveOccurred())
		Expect(scene.Delete(GinkgoT().Context(), original)).To(Succeed())
		Expect(mc("restore " + taken + " survival")).To(exit(verbs.ExitError, "claim survival-data exists"))

		Expect(mc("restore " + taken + " copy --dry-run")).To(exit(verbs.ExitOK, "kind: PaperMCServer", "name: "+taken))
		Expect(mc("restore " + taken + " copy")).To(exit(verbs.ExitOK, "has been created"))
		Expect(harness.Read[v1alpha1.PaperMCServer](scene, "copy")()).To(And(
			HaveField("Labels", original.Labels), HaveField("Annotations", HaveKeyWithValue(v1alpha1.AnnotationAutoUpdate, "false")),
			HaveField("Spec.PaperVersion", "1.21.4-build-1"), HaveField("Spec.Service.NodePort", BeZero()),
		))
	})
})
