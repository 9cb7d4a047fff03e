package cli

import (
	"bufio"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/api/equality"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/cli/output"
	"mc.k8s.lex.la/minecraft-operator/internal/fleet"
)

type updateCommand struct {
	steering
	yes bool
}

func newUpdate(env Env) *cobra.Command {
	u := &updateCommand{steering: steering{env: env}}
	cmd := u.command(&cobra.Command{
		Use:   "update SERVER",
		Short: "Apply a server's update now, and follow it",
		Long: `Check for an update, show it, apply it without waiting for the window, and follow its steps.

It asks first if the update upgrades Minecraft, which cannot be undone, or tries a release again
that has failed. Interrupting the command does not call the update off.

Exit status: 0 if the update succeeded or there is none, 1 if it failed or was declined.`,
		Example: `  kubectl mc update survival
  kubectl mc update survival --yes --timeout 10m`,
	}, time.Hour, u.run)
	cmd.Flags().BoolVarP(&u.yes, "yes", "y", false, "Do not ask")
	return cmd
}

func (u *updateCommand) run(ctx context.Context) error {
	name := u.server.Name
	switch {
	case u.server.Spec.Suspend || u.server.Status.Stopped != "":
		return fmt.Errorf("server %s is suspended, and updates only while it runs: use `kubectl mc resume %[1]s` first", name)
	case u.server.Status.Revisions.Current == "":
		return fmt.Errorf("server %s has not started yet, so there is nothing to update: see `kubectl mc status %[1]s`", name)
	}
	last := u.server.Status.LastUpdate
	// The check makes sure that what is shown includes an edit of a moment ago.
	if u.server.Status.Phase != v1alpha1.PhaseUpdating {
		if err := u.check(ctx); err != nil {
			return err
		}
	}
	if u.server.Status.Phase == v1alpha1.PhaseUpdating {
		u.tell("%s is already updating.", name)
		return u.await(ctx, last)
	}
	server := u.view()
	if !u.propose(server) {
		return nil
	}
	if err := u.confirm(ctx, server); err != nil {
		return err
	}
	last = u.server.Status.LastUpdate
	if err := u.request(ctx, v1alpha1.AnnotationUpdateNow, "The update of %s has been requested."); err != nil {
		return err
	}
	return u.await(ctx, last)
}

// propose shows what a request would do, and reports whether that is anything.
func (u *updateCommand) propose(server *fleet.Server) bool {
	var page output.Page
	defer u.show(&page)
	switch retried := server.SetAside(); {
	case server.Update != nil:
		page.Line(server.Name + " has an update:")
		writeChanges(&page, server.Update.Changes)
		writeRetries(&page, retried)
	case len(retried) > 0:
		writeRetries(&page, retried)
	case server.Phase == v1alpha1.PhaseFailed:
		page.Line(server.Name + " has failed and has no update, so it is restarted as it is.")
	default:
		page.Line(server.Name + " has no update. It runs Paper " + server.PaperVersion + ".")
		writeHolds(&page, server.Holds)
		return false
	}
	page.Line("")
	return true
}

func writeRetries(page *output.Page, notes []v1alpha1.Note) {
	if len(notes) > 0 {
		page.Section("Releases that have failed are tried again")
	}
	for _, note := range notes {
		writeNote(page, note)
	}
}

// confirm asks where the stakes are high, and makes sure that the answer is about the update that is then pending.
func (u *updateCommand) confirm(ctx context.Context, shown *fleet.Server) error {
	question := riskOf(shown)
	if question == "" || u.yes {
		return nil
	}
	u.tell("%s", question)
	_, _ = fmt.Fprint(u.progress(), "Continue? [y/N] ")
	answered := make(chan string, 1)
	go func() {
		line, _ := bufio.NewReader(u.env.In).ReadString('\n')
		answered <- line
	}()
	var answer string
	select {
	case answer = <-answered:
	case <-ctx.Done():
	}
	if !strings.HasSuffix(answer, "\n") || !isTerminal(u.env.In) {
		_, _ = fmt.Fprintln(u.progress())
	}
	if !slices.Contains([]string{"y", "yes"}, strings.ToLower(strings.TrimSpace(answer))) {
		return u.fail("the update was not requested: answer yes, or pass --yes")
	}
	latest, err := u.cluster.Server(ctx, shown.Name)
	if err != nil {
		return err
	}
	if latest.UID != u.server.UID || latest.Status.Revisions != u.server.Status.Revisions {
		return u.fail("the update has changed since it was shown, and was not requested: run the command again")
	}
	u.server, u.began = latest, time.Now()
	return nil
}

func riskOf(server *fleet.Server) string {
	switch {
	case server.Update != nil && server.Update.UpgradesMinecraft:
		return fmt.Sprintf("This moves the world from Minecraft %s to %s, and a world cannot go back.",
			fleet.Minecraft(server.PaperVersion), fleet.Minecraft(server.Object.Status.AvailableUpdate.PaperVersion))
	case len(server.SetAside()) > 0 && len(server.Holds) > 0:
		return "This may end a hold and upgrade Minecraft, and a world cannot go back."
	case len(server.SetAside()) > 0:
		return "They may fail here too."
	}
	return ""
}

// await follows an update to its verdict. last is that of the update before.
func (u *updateCommand) await(ctx context.Context, last *v1alpha1.LastUpdate) error {
	if !u.wait {
		return nil
	}
	status := &u.server.Status
	heard := func() bool {
		asked := u.server.Annotations[v1alpha1.AnnotationUpdateNow]
		return asked == "" || asked == status.Requests.UpdateNow
	}
	// A request does not change a verdict's time, though a good restart turns a failure into a success.
	judged := func() bool {
		return status.LastUpdate != nil && (last == nil || !equality.Semantic.DeepEqual(last.AppliedAt, status.LastUpdate.AppliedAt))
	}
	var obstacle *fleet.Reason
	err := u.follow(ctx, func() bool {
		if judged() && status.Phase != v1alpha1.PhaseUpdating {
			return true
		}
		update := u.view().Update
		if !heard() {
			obstacle = u.refusal()
			return obstacle != nil
		}
		if update != nil && update.Blocked {
			obstacle = &update.Progress
			return true
		}
		if update != nil && !update.AwaitsWindow() {
			u.step(update.Progress)
		}
		return status.Phase != v1alpha1.PhaseUpdating && status.Requests.UpdateUntil == nil
	})
	switch name := u.server.Name; {
	case err != nil:
		return err
	case obstacle != nil:
		return u.fail("the update of %s cannot go on: %s%s", name, obstacle.Message, standsUntil(status))
	case judged() && !status.LastUpdate.Successful:
		return u.fail("the update of %s failed: %s", name, status.LastUpdate.Message)
	case judged():
		u.tell("%s is updated, and runs Paper %s.", name, status.CurrentPaperVersion)
	case status.AvailableUpdate != nil:
		return u.fail("the update of %s has not been applied: %s", name, u.view().Update.Progress.Message)
	default:
		u.tell("%s has no update any more.", name)
	}
	return nil
}

func standsUntil(status *v1alpha1.PaperMCServerStatus) string {
	if until := status.Requests.UpdateUntil; until != nil {
		return " (The operator keeps trying until " + until.Local().Format("15:04 MST") + ".)"
	}
	return ""
}
