// Command ordering replays release histories, and counts those in which the solver's order of releases freezes:
// five releases in a row are published, and none of them is the one picked.
//
// Its argument is a tab-separated file with a heading row and the columns project, version, date (RFC 3339),
// channel and service. Rows of other channels than release or none, and of the service git-tag, are passed over.
package main

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
	"mc.k8s.lex.la/minecraft-operator/internal/resolve/solver"
)

const frozenAfter = 5

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(arguments []string) error {
	if len(arguments) != 1 {
		return errors.New("usage: ordering HISTORIES.tsv")
	}
	histories, err := read(arguments[0])
	if err != nil {
		return err
	}
	frozen := 0
	for _, name := range slices.Sorted(maps.Keys(histories)) {
		if length := longestFreeze(histories[name]); length >= frozenAfter {
			fmt.Printf("%s: frozen for %d releases\n", name, length)
			frozen++
		}
	}
	fmt.Printf("%d of %d histories freeze\n", frozen, len(histories))
	return nil
}

func read(path string) (map[string][]release.Release, error) {
	data, err := os.ReadFile(path) //nolint:gosec // The user names the file.
	if err != nil {
		return nil, err
	}
	histories := map[string][]release.Release{}
	for i, row := range strings.Split(strings.TrimSpace(string(data)), "\n")[1:] {
		columns := strings.Split(strings.TrimSuffix(row, "\r"), "\t")
		if len(columns) < 5 {
			return nil, fmt.Errorf("%s:%d: want five columns", path, i+2)
		}
		project, name, date, channel, service := columns[0], columns[1], columns[2], columns[3], columns[4]
		if service == "git-tag" || channel != "" && !strings.EqualFold(channel, "release") {
			continue
		}
		published, err := time.Parse(time.RFC3339, date)
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", path, i+2, err)
		}
		key := service + "/" + project
		histories[key] = append(histories[key], release.Release{ID: strconv.Itoa(i), Name: name, PublishedAt: published})
	}
	return histories, nil
}

func longestFreeze(history []release.Release) int {
	slices.SortStableFunc(history, func(a, b release.Release) int { return a.PublishedAt.Compare(b.PublishedAt) })
	longest, length := 0, 0
	for i := range history {
		length++
		if solver.Order(&release.Project{Releases: history[:i+1]})[0] == &history[i] {
			length = 0
		}
		longest = max(longest, length)
	}
	return longest
}
