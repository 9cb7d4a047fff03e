package volume

import (
	"testing"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
)

func TestPressure(t *testing.T) {
	const mebi, gibi = 1 << 20, 1 << 30
	for _, c := range []struct {
		free, total  int64
		before, want v1alpha1.DiskPressure
	}{
		{1100 * mebi, 10 * gibi, "", ""},
		{1000 * mebi, 10 * gibi, "", v1alpha1.DiskLow},
		{1100 * mebi, 10 * gibi, v1alpha1.DiskLow, v1alpha1.DiskLow},
		{1300 * mebi, 10 * gibi, v1alpha1.DiskFull, ""},
		{4096, 10 * gibi, "", v1alpha1.DiskFull},
		{20 * gibi, 1000 * gibi, "", ""},
		{0, 0, "", ""},
	} {
		if got := pressureOf(&agentapi.Disk{Free: c.free, Total: c.total}, c.before); got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}
