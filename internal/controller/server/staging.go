package server

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"

	corev1 "k8s.io/api/core/v1"

	"mc.k8s.lex.la/minecraft-operator/internal/controller/state"
	"mc.k8s.lex.la/minecraft-operator/internal/controller/store"
	"mc.k8s.lex.la/minecraft-operator/internal/handover"
	"mc.k8s.lex.la/minecraft-operator/internal/revision"
	"mc.k8s.lex.la/minecraft-operator/internal/workload"
)

// keepStaging tells the running agent what to stage and how to reach it. A server that has never needed
// either goes without the Secret.
func (p *pass) keepStaging(ctx context.Context) error {
	if !p.resolved {
		return nil // The credentials come with the plan.
	}
	access := p.Environment.Access
	access.Credentials = map[string]handover.Credential{}
	staged := cmp.Or(p.next, p.current)
	for _, summary := range []*revision.Summary{p.current, staged} {
		for i := range summary.Lock.Plugins {
			plugin := summary.Lock.Plugins[i].Resource
			if credential, ok := p.plan.Credentials[plugin]; ok {
				access.Credentials[plugin] = credential
			}
		}
	}
	name := workload.StagingSecretName(p.key.Name)
	secretive := len(access.Credentials) > 0 || p.Environment.HasProxyLogin()
	if staged.Lock.Name == p.current.Lock.Name && !secretive && !p.pod.Outdated(p.status) && !state.Broken(p.status) {
		if existing, err := store.Find[corev1.Secret](ctx, p.Store, p.key.Namespace, name); existing == nil {
			return err
		}
	}
	encoded, err := json.Marshal(access)
	if err != nil {
		return fmt.Errorf("encoding the agent's settings: %w", err)
	}
	data := map[string][]byte{handover.LockKey: staged.Lock.Bytes, handover.AccessKey: encoded}
	_, err = keep(ctx, p, child[*corev1.Secret]{
		blank:    &corev1.Secret{ObjectMeta: workload.Meta(p.server, name, workload.ComponentServer)},
		upToDate: func(secret *corev1.Secret) bool { return maps.EqualFunc(secret.Data, data, bytes.Equal) },
		update:   func(secret *corev1.Secret) error { secret.Data = data; return nil },
	})
	return refusal(state.ReasonObjectRefused, err)
}
