package server

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
	"mc.k8s.lex.la/minecraft-operator/internal/desired/status"
	"mc.k8s.lex.la/minecraft-operator/internal/minecraft/world"
	"mc.k8s.lex.la/minecraft-operator/internal/operator/kube"
)

// worldRefused is true while the agent keeps the game from a world that is not the one that the server knows.
// Such a world is treated as a new arrival. Only a newer one than the server has run waits for a person instead.
func (p *pass) worldRefused() bool {
	switch p.pod.Refusal {
	case agentapi.WorldOlder, agentapi.WorldMissing, agentapi.RestoreLost:
		return true
	case agentapi.WorldNewer:
		return p.status.WorldVersion == ""
	}
	return false
}

// forgetWorld takes the server back to before its first start. The pod goes only afterwards, in
// clearForInspection, so that it still says what is to be done if this is interrupted.
func (p *pass) forgetWorld() error {
	st := p.status
	st.Revisions, st.CurrentPaperVersion, st.WorldVersion, st.InspectedClaim = v1alpha1.Revisions{}, "", "", ""
	st.Update, st.LastUpdate, st.AvailableUpdate, st.Requests.UpdateUntil = nil, nil, nil, nil
	st.Plugins, st.DisabledPlugins, st.Notes, st.EmptySince = nil, nil, nil, nil
	for _, condition := range []string{v1alpha1.ConditionPluginsHealthy, v1alpha1.ConditionUpdateAvailable, v1alpha1.ConditionHeldBack, v1alpha1.ConditionUpdating} {
		p.setCondition(condition, status.Verdict{})
	}
	p.setCondition(v1alpha1.ConditionWorkloadReady, p.pod.Health)
	p.current, p.next = nil, nil
	return p.awaitingInspection()
}

// clearForInspection drops what the claim remembers of another world, and the pod, in which no game runs.
func (p *pass) clearForInspection(ctx context.Context) error {
	if err := p.Kube.Confirm(ctx, p.server); err != nil {
		return err
	}
	err := p.forgetClaim(ctx)
	if err == nil && p.set != nil {
		err = kube.DeleteExactly(ctx, p.Kube, p.set)
	}
	if err != nil {
		return err
	}
	pod, err := kube.Pod(ctx, p.Kube, p.server)
	if pod != nil && pod.UID == p.pod.UID {
		err = kube.DeleteExactly(ctx, p.Kube, pod)
	}
	if err != nil {
		return err
	}
	return p.awaitingInspection()
}

// forgetClaim drops what the claim remembers of its world, and some more of its annotations.
func (p *pass) forgetClaim(ctx context.Context, more ...string) error {
	keys := append([]string{annotationCreatedFor, annotationWorld, annotationRevision, annotationLockName, kube.AnnotationLock}, more...)
	if !slices.ContainsFunc(keys, func(key string) bool { return p.claim.Annotations[key] != "" }) {
		return nil
	}
	return p.patchClaim(ctx, func(claim *corev1.PersistentVolumeClaim) {
		if had := claim.Annotations[annotationWorld]; had != "" {
			claim.Annotations[annotationFormerWorld] = had
		}
		for _, key := range keys {
			delete(claim.Annotations, key)
		}
	})
}

func (p *pass) awaitingInspection() error {
	return blockedBy(status.ReasonInspecting, "The game was not started, because %s. The volume is inspected next.", p.pod.Health.Message)
}

// missingWorld says what an inspection saw in place of a world, and how to go on. It is nil if a new world is in order.
func (p *pass) missingWorld(found *inspection) *blockedError {
	storage, others := p.server.Spec.Storage, found.survey.Worlds
	var seen, remedy string
	switch {
	case storage.AllowNewWorld:
		return nil
	case len(others) > 0:
		dirs := make([]string, len(others))
		for i := range others {
			dirs[i] = fmt.Sprintf("%q", others[i].Dir)
		}
		seen, remedy = "There is one in "+status.List(dirs), wayTo(others[0], storage.SubPath)
	case storage.DataSource != nil && !p.hadWorld(found):
		seen = contentsOf(found.survey) + ", so storage.dataSource has not filled it"
		remedy = "Check that source's apiGroup, kind and name, and that its populator runs, then delete the claim " + p.claim.Name
	case storage.FromBackup != nil && !p.hadWorld(found):
		seen, remedy = contentsOf(found.survey), "Choose a backup that has one in storage.fromBackup, then delete the claim "+p.claim.Name
	case p.hadWorld(found):
		seen, remedy = contentsOf(found.survey), "Put the world back"
	default:
		return nil
	}
	where := path.Join(storage.SubPath, cmp.Or(found.world.Dir, world.DefaultName))
	return blockedBy(status.ReasonWorldMissing, "The claim %s has no world in %q. %s. %s. For a new, empty world, set storage.allowNewWorld: true.",
		p.claim.Name, where, seen, remedy)
}

func (p *pass) hadWorld(found *inspection) bool {
	return found.world.Lost || p.claim.Annotations[annotationFormerWorld] != ""
}

func contentsOf(survey agentapi.Survey) string {
	if len(survey.Entries) == 0 {
		return "The volume is empty"
	}
	return "The volume holds " + status.List(survey.Entries)
}

// wayTo names the setting that makes the game open another world.
func wayTo(other agentapi.OtherWorld, subPath string) string {
	switch {
	case other.Dir == ".":
		return `To use it, move all its files into a folder named "world"`
	case other.Server == cmp.Or(subPath, "."):
		return fmt.Sprintf("To use it, set properties.level-name: %q", strings.TrimPrefix(other.Dir, other.Server+"/"))
	case other.Server == ".":
		return "To use it, remove storage.subPath"
	}
	return fmt.Sprintf("To use it, set storage.subPath: %q", other.Server)
}
