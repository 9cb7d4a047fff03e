package status_test

import (
	"testing"
	"time"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/status"
)

func TestAReleasedStatusGetsItsTypedFields(t *testing.T) {
	st := &v1alpha1.PaperMCServerStatus{CheckedRun: "pod/0", Revisions: v1alpha1.Revisions{Current: "first"}}
	status.Set(&st.Conditions, v1alpha1.ConditionPluginsHealthy, status.Unknown("RCONUnavailable", ""), time.Unix(0, 0))
	status.Set(&st.Conditions, v1alpha1.ConditionWorkloadReady, status.False("Unresponsive", ""), time.Unix(0, 0))
	if status.Migrate(st); st.Console != v1alpha1.ConsoleUnavailable || st.Fault != v1alpha1.FaultUnresponsive {
		t.Errorf("got console %q and fault %q", st.Console, st.Fault)
	}
}
