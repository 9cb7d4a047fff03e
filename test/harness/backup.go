package harness

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
	"mc.k8s.lex.la/minecraft-operator/internal/core/lock"
)

// storedBackup is a backup in the one repository that a node simulates.
type storedBackup struct {
	agentapi.Point
	host   string
	volume Volume
}

// readJob gives a backup pod its order.
func (g *Game) readJob() error {
	for _, container := range g.Pod.Spec.Containers {
		for _, variable := range container.Env {
			if variable.Name == agentapi.JobVariable {
				return json.Unmarshal([]byte(variable.Value), &g.Job)
			}
		}
	}
	return nil
}

// jobReport does the job when it is first asked for. A top-up lasts as long as the game that it is of.
func (g *Game) jobReport() agentapi.JobReport {
	switch {
	case g.JobHangs:
		return agentapi.JobReport{Percent: 50}
	case g.JobFailure != nil:
		return agentapi.JobReport{Done: true, Failure: g.JobFailure}
	case g.result == nil:
		g.result = new(g.doJob())
	}
	report := *g.result
	report.Done = true
	if order := g.Job.Backup; order != nil && order.TopUp {
		for _, game := range g.node.games {
			report.Done = report.Done && game.address != order.Game
		}
	}
	return report
}

func (g *Game) doJob() (report agentapi.JobReport) {
	n, job := g.node, g.Job
	switch {
	case job.Backup != nil && !job.Backup.IfPlayedSince.IsZero() && !g.volume.Played:
		report.Skipped = true
	case job.Backup != nil:
		report.Backup = g.backUp()
	case job.Prepare != nil:
		return g.prepare()
	case job.Finish != nil:
		g.volume.apply(job.Finish.Apply)
	case job.Prune != nil:
		g.prune()
	}
	for _, stored := range n.backups {
		if stored.host == job.Host && (job.Open || job.Prune != nil) {
			report.Points = append(report.Points, stored.Point)
		}
	}
	return report
}

func (g *Game) backUp() *agentapi.Point {
	order := g.Job.Backup
	point := agentapi.Point{
		ID: fmt.Sprintf("%x", sha256.Sum256([]byte(g.Pod.UID))), Name: order.Name, Claim: g.Job.Claim, Trigger: order.Trigger,
		TakenAt: g.node.clock.Now(), Size: 1 << 20, Quiet: true,
	}
	if installed, err := lock.Open(g.volume.Lock); err == nil {
		point.PaperVersion, point.Java = installed.PaperVersion(), int32(installed.Java)
	}
	g.volume.Played = false
	g.node.backups = append(g.node.backups, storedBackup{point, g.Job.Host, *g.volume})
	return &point
}

// prune knows only keep.last.
func (g *Game) prune() {
	order, seen := g.Job.Prune, int32(0)
	for i, stored := range slices.Backward(slices.Clone(g.node.backups)) {
		if stored.Claim != g.Job.Claim {
			continue
		}
		if seen++; seen > order.Last && !slices.Contains(order.Spare, stored.ID) && !slices.Contains(order.SpareNames, stored.Name) {
			g.node.backups = slices.Delete(g.node.backups, i, i+1)
		}
	}
}

func (g *Game) prepare() agentapi.JobReport {
	order := g.Job.Prepare
	for _, stored := range slices.Backward(g.node.backups) {
		if stored.host != order.From.Host || !strings.HasPrefix(stored.ID, order.From.ID) {
			continue
		}
		if len(order.Paths) > 0 {
			return agentapi.JobReport{}
		}
		g.volume.prepared, g.volume.preparedFor = &stored.volume, order.Restore
		return agentapi.JobReport{Lock: string(stored.volume.Lock), Minecraft: stored.volume.World.Minecraft}
	}
	return agentapi.JobReport{Failure: &agentapi.Failure{Reason: agentapi.PointUnusable, Message: "The repository has no good backup."}}
}

// apply puts in place what has been prepared for a restore.
func (v *Volume) apply(restore string) {
	if restore != "" && v.preparedFor == restore {
		*v = *v.prepared
	}
}

// Play changes the world of a pod, as players do.
func (n *Node) Play(pod, blocks string) {
	n.Change(pod, func(game *Game) { game.volume.Blocks, game.volume.Played = blocks, true })
}

// Blocks returns what Play has left in the world of a pod.
func (n *Node) Blocks(pod string) (blocks string) {
	n.Change(pod, func(game *Game) { blocks = game.volume.Blocks })
	return blocks
}
