package solver

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode"

	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
)

// Bounds on the outside text in a message, in characters, and on the length of a list.
const (
	maxWord   = 64
	maxText   = 600
	maxListed = 4
)

var channelNames = map[release.Channel]string{release.Stable: "stable", release.Beta: "stable or beta", release.Alpha: "published"}

var plainWord = regexp.MustCompile(`^[A-Za-z0-9_.+/-]+$`)

// word renders a name that someone else chose. Anything but a plain word is quoted.
func word(name string) string {
	if len(name) <= maxWord && plainWord.MatchString(name) {
		return name
	}
	return strconv.Quote(cut(name, maxWord))
}

// bounded renders outside text as part of a sentence, on one line.
func bounded(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return ' '
	}, strings.TrimRight(cut(text, maxText), ". \n"))
}

func cut(text string, limit int) string {
	for i := range text {
		if limit--; limit < 0 {
			return text[:i] + "…"
		}
	}
	return text
}

func date(t time.Time) string { return t.UTC().Format(time.RFC3339) }

// list joins the first few distinct items.
func list(items []string) string {
	var distinct []string
	seen := map[string]bool{}
	for _, item := range items {
		if !seen[item] {
			distinct, seen[item] = append(distinct, item), true
		}
	}
	switch last := len(distinct) - 1; {
	case last < 1:
		return strings.Join(distinct, "")
	case last >= maxListed:
		return fmt.Sprintf("%s and %d more", strings.Join(distinct[:maxListed], ", "), len(distinct)-maxListed)
	default:
		return strings.Join(distinct[:last], ", ") + " and " + distinct[last]
	}
}

// name is what a project is called in notes. It is the repository's name, which does not change as jars are
// read; an address may hold secrets, so the Plugin's name stands in for it.
func (d *demand) name() string {
	switch {
	case d.catalog.ref.Source.IsAddress() && d.plugin.Name != "":
		return d.plugin.Name
	case d.listing().Project == nil && d.installed != nil && d.installed.project == d.catalog.ref:
		return d.installed.Jar.Name
	}
	return cmp.Or(d.catalog.name, d.plugin.Name, d.catalog.ref.Project)
}

// title is the name as part of a sentence.
func (d *demand) title() string { return word(d.name()) }

// label names one release.
func (d *demand) label(e *entry) string {
	if e.name() == "" {
		return d.title()
	}
	return d.title() + " " + word(e.name())
}
