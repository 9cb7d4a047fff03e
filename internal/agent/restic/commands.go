package restic

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
)

// openLimit ends the wait for a repository that takes connections and says nothing.
const openLimit = time.Minute

// Snapshot is restic's word for one backup.
type Snapshot struct {
	ID      string    `json:"id"`
	Time    time.Time `json:"time"`
	Host    string    `json:"hostname"`
	Paths   []string  `json:"paths"`
	Tags    []string  `json:"tags"`
	Summary struct {
		Size int64 `json:"total_bytes_processed"`
	} `json:"summary"`
}

// Open finds out whether the repository is there and takes the password.
func (c *Client) Open(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, openLimit)
	defer cancel()
	return c.run(ctx, nil, "cat", "config", "--no-lock")
}

// OpenToWrite is Open that also clears stale locks. restic tells those by their process id, which in a container is soon
// used again. As a pod's first command it has a lower id, with all its threads, than any that held a lock in the last pod.
func (c *Client) OpenToWrite(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, openLimit)
	defer cancel()
	return c.runOnce(ctx, nil, "unlock")
}

// OpenOrCreate must not run twice at once for one repository: both would succeed, and it would never open again.
func (c *Client) OpenOrCreate(ctx context.Context) error {
	if err := c.Open(ctx); !exitedWith(err, exitNoRepository) {
		return err
	}
	return c.run(ctx, nil, "init")
}

// Snapshots lists those of a host, or all for no host, oldest first.
func (c *Client) Snapshots(ctx context.Context, host string) ([]Snapshot, error) {
	args := []string{"snapshots", "--no-lock"}
	if host != "" {
		args = append(args, "--host="+host)
	}
	snapshots, err := list[Snapshot](ctx, c, args...)
	slices.SortStableFunc(snapshots, func(a, b Snapshot) int { return a.Time.Compare(b.Time) })
	return snapshots, err
}

// Backup copies a folder. After an error for which IsIncomplete holds, the repository has a snapshot all the same.
func (c *Client) Backup(ctx context.Context, dir, host string, tags, exclude []string, progress func(float64)) (Snapshot, error) {
	args := slices.Concat([]string{"backup", "--host=" + host, "--exclude-caches"}, each("--tag=", tags), each("--exclude=", exclude), []string{dir})
	summary, err := c.follow(ctx, "summary", progress, args...)
	snapshot := Snapshot{ID: summary.SnapshotID, Time: summary.Start, Host: host, Paths: []string{dir}, Tags: tags}
	snapshot.Summary.Size = summary.Processed
	return snapshot, err
}

// Retag replaces a snapshot's tags, which gives it a new id.
func (c *Client) Retag(ctx context.Context, snapshot Snapshot, tags []string) (Snapshot, error) {
	changed, err := c.follow(ctx, "changed", nil, "tag", "--set="+strings.Join(tags, ","), snapshot.ID)
	snapshot.ID, snapshot.Tags = changed.NewID, tags
	return snapshot, err
}

// Expired returns those of a host's snapshots with all of some tags that a policy does not keep. It removes nothing.
func (c *Client) Expired(ctx context.Context, host string, tags []string, keep *agentapi.PruneOrder) ([]Snapshot, error) {
	type group struct {
		Remove []Snapshot `json:"remove"`
	}
	groups, err := list[group](ctx, c, "forget", "--dry-run", "--no-lock", "--group-by=host", "--host="+host, "--tag="+strings.Join(tags, ","),
		fmt.Sprint("--keep-last=", max(keep.Last, 1)), fmt.Sprint("--keep-daily=", keep.Daily),
		fmt.Sprint("--keep-weekly=", keep.Weekly), fmt.Sprint("--keep-monthly=", keep.Monthly))
	var expired []Snapshot
	for _, g := range groups {
		expired = append(expired, g.Remove...)
	}
	return expired, err
}

// Forget removes snapshots, and leaves their data to Prune.
func (c *Client) Forget(ctx context.Context, snapshots []Snapshot) error {
	if len(snapshots) == 0 {
		return nil
	}
	args := []string{"forget"}
	for i := range snapshots {
		args = append(args, snapshots[i].ID)
	}
	return c.run(ctx, nil, args...)
}

// Prune deletes the data that no snapshot needs.
func (c *Client) Prune(ctx context.Context) error { return c.run(ctx, nil, "prune") }

// Extract says what to restore, and where to.
type Extract struct {
	Snapshot Snapshot
	Target   string
	// Only lists the paths within the snapshot's folder, or nothing for all but Except.
	Only, Except []string
	// ReadOnly is for a repository that cannot take a lock.
	ReadOnly bool
}

// Size returns the bytes that Restore would write.
func (c *Client) Size(ctx context.Context, extract Extract) (int64, error) {
	summary, err := c.follow(ctx, "summary", nil, append(extract.args(), "--dry-run")...)
	return summary.Total, err
}

// Restore writes files, and reads them back.
func (c *Client) Restore(ctx context.Context, extract Extract, progress func(float64)) error {
	_, err := c.follow(ctx, "summary", progress, append(extract.args(), "--verify")...)
	return err
}

func (e Extract) args() []string {
	// Attributes such as SELinux labels are the old volume's, and only root could set them.
	args := []string{"restore", e.Snapshot.ID + ":" + e.Snapshot.Paths[0], "--target=" + e.Target, "--exclude-xattr=*"}
	if e.ReadOnly {
		args = append(args, "--no-lock")
	}
	flag, paths := "--include=/", e.Only
	if len(paths) == 0 {
		flag, paths = "--exclude=/", e.Except
	}
	for _, name := range paths {
		args = append(args, flag+Literal(name))
	}
	return args
}

// Literal is the pattern that matches one path.
func Literal(name string) string {
	return strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`).Replace(name)
}

func each(flag string, values []string) []string {
	args := make([]string, len(values))
	for i, value := range values {
		args[i] = flag + value
	}
	return args
}
