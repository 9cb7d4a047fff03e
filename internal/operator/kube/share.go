package kube

import (
	"reflect"
	"slices"
	"sync"

	corev1 "k8s.io/api/core/v1"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
	"mc.k8s.lex.la/minecraft-operator/internal/core/lock"
)

// recentLists is how many kinds of server can take turns and still share their lists.
const recentLists = 32

// pluginLists lets cached servers share equal lists of plugins, which are most of a server's size.
// That is safe because nothing modifies a cached object.
type pluginLists struct {
	mu     sync.Mutex
	recent [][]v1alpha1.ServerPlugin
}

func (l *pluginLists) share(plugins []v1alpha1.ServerPlugin) []v1alpha1.ServerPlugin {
	if len(plugins) == 0 {
		return plugins
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, known := range l.recent {
		if reflect.DeepEqual(known, plugins) {
			return known
		}
	}
	l.recent = slices.Insert(l.recent[:min(len(l.recent), recentLists-1)], 0, slices.Clip(plugins))
	return l.recent[0]
}

// shareLock points a staging Secret at the one copy of its lock. The caller holds c.mu.
func (c *Client) shareLock(secret *corev1.Secret) {
	if staged, ok := secret.Data[agentapi.LockKey]; ok {
		if shared := c.locks[lock.Name(staged)].Value(); shared != nil {
			secret.Data[agentapi.LockKey] = shared.Bytes
		}
	}
}
