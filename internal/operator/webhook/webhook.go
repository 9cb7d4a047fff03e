// Package webhook refuses at apply what the controllers would otherwise report in a condition, and warns of
// likely mistakes. It is a convenience: requests pass while it is down, and the operator is correct without it.
package webhook

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/validation/field"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/validation"
)

// CertDir is where OLM and the webhooks overlay mount tls.crt and tls.key, and where the manager looks by default.
const CertDir = "/tmp/k8s-webhook-server/serving-certs"

// Setup serves the webhooks if certDir, the folder that the manager's webhook server reads, holds a certificate.
func Setup(mgr ctrl.Manager, certDir string) error {
	if _, err := os.Stat(filepath.Join(certDir, "tls.crt")); errors.Is(err, fs.ErrNotExist) {
		mgr.GetLogger().Info("Not serving webhooks: no certificate is mounted", "folder", certDir)
		return nil
	}
	return errors.Join(
		ctrl.NewWebhookManagedBy(mgr, &v1alpha1.PaperMCServer{}).WithValidator(serverValidator{}).Complete(),
		ctrl.NewWebhookManagedBy(mgr, &v1alpha1.Plugin{}).WithValidator(pluginValidator{mgr.GetClient()}).Complete(),
		mgr.AddReadyzCheck("webhooks", mgr.GetWebhookServer().StartedChecker()),
	)
}

// introduced drops the problems that an object already had, so that one which got in while the webhook
// was down can still be paused, suspended, or corrected one field at a time.
func introduced(problems, before field.ErrorList) field.ErrorList {
	had := make(map[string]bool, len(before))
	for _, old := range before {
		had[old.Error()] = true
	}
	return slices.DeleteFunc(problems, func(problem *field.Error) bool { return had[problem.Error()] })
}

// firstFew keeps a reply short.
func firstFew(warnings admission.Warnings) admission.Warnings {
	const most = 10
	if len(warnings) <= most {
		return warnings
	}
	return append(warnings[:most], fmt.Sprintf("and %d more warnings", len(warnings)-most))
}

func refuse(kind, name string, problems field.ErrorList) error {
	if len(problems) == 0 {
		return nil
	}
	return apierrors.NewInvalid(v1alpha1.GroupVersion.WithKind(kind).GroupKind(), name, validation.Brief(problems))
}
