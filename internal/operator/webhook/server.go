package webhook

import (
	"context"
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/core/schedule"
	"mc.k8s.lex.la/minecraft-operator/internal/core/version"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/validation"
)

// +kubebuilder:webhook:name=papermcservers.mc.k8s.lex.la,path=/validate-mc-k8s-lex-la-v1alpha1-papermcserver,mutating=false,failurePolicy=ignore,timeoutSeconds=5,sideEffects=None,groups=mc.k8s.lex.la,resources=papermcservers,verbs=create;update,versions=v1alpha1,admissionReviewVersions=v1

// shortShutdown is the time-out below which a server may be killed while it saves.
const shortShutdown = time.Minute

type serverValidator struct{}

func (serverValidator) ValidateCreate(_ context.Context, server *v1alpha1.PaperMCServer) (admission.Warnings, error) {
	return serverWarnings(server), refuse("PaperMCServer", server.Name, validation.Server(server))
}

func (serverValidator) ValidateUpdate(_ context.Context, old, server *v1alpha1.PaperMCServer) (admission.Warnings, error) {
	if !server.DeletionTimestamp.IsZero() || equality.Semantic.DeepEqual(old.Spec, server.Spec) {
		return nil, nil
	}
	problems := introduced(validation.Server(server), validation.Server(old))
	if server.Spec.PaperVersion != old.Spec.PaperVersion {
		problems = append(problems, downgrade(server.Spec.PaperVersion, &old.Status)...)
	}
	return serverWarnings(server), refuse("PaperMCServer", server.Name, problems)
}

func (serverValidator) ValidateDelete(context.Context, *v1alpha1.PaperMCServer) (admission.Warnings, error) {
	return nil, nil
}

func serverWarnings(server *v1alpha1.PaperMCServer) admission.Warnings {
	var warnings admission.Warnings
	minecraft, _, _ := version.ParseBuild(server.Status.CurrentPaperVersion)
	for _, note := range validation.Ineffective(&server.Spec, minecraft) {
		warnings = append(warnings, note.Message)
	}
	return append(firstFew(warnings), shutdownWarnings(server)...)
}

func shutdownWarnings(server *v1alpha1.PaperMCServer) admission.Warnings {
	text := server.Spec.GracefulShutdown.Timeout
	if timeout, err := schedule.ParseDuration(string(text)); err != nil || timeout >= shortShutdown {
		return nil
	}
	return admission.Warnings{fmt.Sprintf(
		"spec.gracefulShutdown.timeout: after %s the server is killed, even while it saves the world; allow %.0fs or more",
		text, shortShutdown.Seconds())}
}
