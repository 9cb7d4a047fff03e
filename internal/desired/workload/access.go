package workload

import (
	"strings"

	corev1 "k8s.io/api/core/v1"

	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
)

func agentVariables(access agentapi.Access) []corev1.EnvVar {
	var variables []corev1.EnvVar
	for _, variable := range []corev1.EnvVar{
		{Name: "MC_ALLOWED_HOSTS", Value: strings.Join(access.AllowedHosts, ",")},
		{Name: "MC_CONTACT", Value: access.Contact},
		{Name: "HTTP_PROXY", Value: access.HTTPProxy},
		{Name: "HTTPS_PROXY", Value: access.HTTPSProxy},
		{Name: "NO_PROXY", Value: access.NoProxy},
	} {
		// A proxy's password reaches the agent through the staging Secret alone.
		if variable.Value != "" && (!strings.HasSuffix(variable.Name, "_PROXY") || !hasLogin(variable.Value)) {
			variables = append(variables, variable)
		}
	}
	return variables
}

// NeedsStagingSecret reports whether an access holds something that the agent's variables leave out.
func NeedsStagingSecret(access agentapi.Access) bool {
	return len(access.Credentials) > 0 || access.CABundle != "" || hasLogin(access.HTTPProxy) || hasLogin(access.HTTPSProxy)
}

func hasLogin(proxy string) bool { return strings.Contains(proxy, "@") }
