package status

import "mc.k8s.lex.la/minecraft-operator/api/v1alpha1"

// Migrate fills in the typed fields for which version 0.1.0 had only conditions.
func Migrate(status *v1alpha1.PaperMCServerStatus) {
	Diagnose(status)
	if status.Console != "" || status.CheckedRun == "" {
		return
	}
	switch Get(status.Conditions, v1alpha1.ConditionPluginsHealthy).Reason {
	case "":
	case ReasonConsoleOff:
		status.Console = v1alpha1.ConsoleOff
	case ReasonConsoleUnavailable:
		status.Console = v1alpha1.ConsoleUnavailable
	default:
		status.Console = v1alpha1.ConsoleAnswering
	}
}
