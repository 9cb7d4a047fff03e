package cli_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/cli"
	"mc.k8s.lex.la/minecraft-operator/test/harness"
)

var _ = Describe("snapshot and restore", func() {
	It("copy a server as it was, and overwrite nothing", func() {
		scene.InstallSnapshots().Serve(nil)
		startSurvival("service: {type: NodePort, nodePort: 30071}")
		Expect(mc("snapshot survival")).To(exit(cli.ExitOK, "is ready"))
		taken := status().Snapshot.Latest.Name
		Expect(mc("status survival")).To(exit(cli.ExitOK, "Last snapshot "+taken+", on 1.21.4-build-1"))

		Expect(mc("restore nothing copy")).To(exit(cli.ExitError, `no VolumeSnapshot "nothing"`))
		Expect(mc("restore " + taken + " Copy")).To(exit(cli.ExitError, "cannot name a server"))
		Expect(mc("restore " + taken + " survival")).To(exit(cli.ExitError, "server survival exists"))
		original, err := harness.Read[v1alpha1.PaperMCServer](scene, "survival")()
		Expect(err).NotTo(HaveOccurred())
		Expect(scene.Delete(GinkgoT().Context(), original)).To(Succeed())
		Expect(mc("restore " + taken + " survival")).To(exit(cli.ExitError, "claim survival-data exists"))

		Expect(mc("restore " + taken + " copy --dry-run")).To(exit(cli.ExitOK, "kind: PaperMCServer", "name: "+taken))
		Expect(mc("restore " + taken + " copy")).To(exit(cli.ExitOK, "has been created"))
		Expect(harness.Read[v1alpha1.PaperMCServer](scene, "copy")()).To(And(
			HaveField("Labels", original.Labels), HaveField("Annotations", HaveKeyWithValue(v1alpha1.AnnotationAutoUpdate, "false")),
			HaveField("Spec.PaperVersion", "1.21.4-build-1"), HaveField("Spec.Service.NodePort", BeZero()),
		))
	})
})
