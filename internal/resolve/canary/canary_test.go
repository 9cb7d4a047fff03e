package canary_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
	"mc.k8s.lex.la/minecraft-operator/internal/core/lock"
	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
	"mc.k8s.lex.la/minecraft-operator/internal/resolve/canary"
)

const soak = 10 * time.Hour

var start = time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC)

func hour(n int) time.Time { return start.Add(time.Duration(n) * time.Hour) }

func lockOf(shop string) *lock.Lock {
	return &lock.Lock{Minecraft: "26.2", Build: 1, Paper: release.File{Hash: "paper"}, Plugins: []lock.Plugin{
		{Version: shop, File: release.File{Hash: "shop" + shop}, Jar: release.Jar{Name: "Shop"}},
	}}
}

// live plays a canary's life, given as "hour release health" for each change.
func live(t *testing.T, name, life string) *v1alpha1.PaperMCServer {
	t.Helper()
	server := &v1alpha1.PaperMCServer{ObjectMeta: metav1.ObjectMeta{Name: name}}
	for event := range strings.SplitSeq(life, ", ") {
		var at int
		var shop, word string
		if _, err := fmt.Sscan(event, &at, &shop, &word); err != nil {
			t.Fatal(err)
		}
		if word == "pending" {
			server.Status.AvailableUpdate = &v1alpha1.AvailableUpdate{Plugins: []v1alpha1.PluginChange{{Name: "Shop", Version: shop}}}
			continue
		}
		health := map[string]canary.Health{
			"up": {Up: true}, "disabled": {Disabled: []string{"Shop"}}, "crashing": {Fault: "it crashes"}, "crashed": {Up: true, CrashedAt: hour(at)},
		}[word]
		record := canary.Record(server.Status.Soak, lockOf(shop), health, soak, hour(at))
		if again := canary.Record(record, lockOf(shop), health, soak, hour(at).Add(time.Minute)); !reflect.DeepEqual(record, again) {
			t.Fatalf("%s: the record changes at rest:\n%+v\n%+v", event, record, again)
		}
		server.Status.Soak = record
	}
	return server
}

func TestVerdicts(t *testing.T) {
	for _, c := range []struct {
		name  string
		lives []string
		at    int
		want  string
	}{
		{"soaking", []string{"0 1 up, 5 2 up"}, 14, "until 15"},
		{"soaked to the second", []string{"0 1 up, 5 2 up"}, 15, "proved"},
		{"proved and since replaced", []string{"0 2 up, 10 3 up, 11 4 up, 12 5 up, 13 6 up, 14 7 up, 15 8 up"}, 16, "proved"},
		{"replaced too soon", []string{"0 2 up, 9 3 up"}, 99, "waits"},
		{"a stop pauses the soak", []string{"0 2 up, 4 2 down"}, 99, "waits"},
		{"and a start resumes it", []string{"0 2 up, 4 2 down, 20 2 up"}, 21, "until 26"},
		{"a release that comes back keeps its time", []string{"0 2 up, 4 3 up, 6 2 up"}, 7, "until 12"},
		{"a crash begins it again", []string{"0 2 up, 8 2 crashed"}, 9, "until 18"},
		{"a failure stops a proved release", []string{"0 1 up, 1 2 up, 30 2 crashing"}, 31, "failed"},
		{"a failure outlives the release", []string{"0 2 disabled, 1 1 up"}, 99, "failed"},
		{"a repaired release soaks afresh", []string{"0 2 up, 9 2 disabled, 12 2 up"}, 13, "until 22"},
		{"the slower of two decides", []string{"0 2 up", "5 2 up"}, 12, "until 15"},
		{"one has yet to install it", []string{"0 2 up", "0 1 up, 1 2 pending"}, 12, "waits"},
		{"one has skipped it", []string{"0 2 up", "0 1 up, 1 3 up"}, 12, "proved"},
		{"one of two fails", []string{"0 2 up", "0 2 disabled"}, 12, "failed"},
	} {
		t.Run(c.name, func(t *testing.T) {
			group := canary.Group{Soak: soak}
			for i, life := range c.lives {
				group.Servers = append(group.Servers, live(t, fmt.Sprint("canary-", i), life))
			}
			judged, changesAt := group.Judge(hour(c.at))
			got := "unknown"
			for _, v := range judged.Verdicts {
				switch {
				case v.Hash != "shop2":
				case v.Proved:
					got = "proved"
				case v.Failed:
					got = "failed"
				case v.Until.IsZero():
					got = "waits"
				default:
					if got = fmt.Sprint("until ", v.Until.Sub(start).Hours()); changesAt.IsZero() || changesAt.After(v.Until) {
						t.Errorf("the next look is at %v, and the soak ends at %v", changesAt, v.Until)
					}
				}
			}
			if got != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
		})
	}
}

func TestCrashBlamesOnlyTheLastUpdate(t *testing.T) {
	if paper := live(t, "a", "0 1 up, 4 2 crashing").Status.Soak.Releases[0]; paper.Failure != "" || paper.HealthySeconds != 4*3600 {
		t.Errorf("Paper: %+v", paper)
	}
}

func TestFirstRecordCountsFromTheStart(t *testing.T) {
	record := canary.Record(nil, lockOf("1"), canary.Health{Up: true, UpSince: hour(2)}, soak, hour(50))
	if since := record.Releases[1].HealthySince; !since.Time.Equal(hour(2)) {
		t.Errorf("healthy since %v", since)
	}
}

func TestHourlyReleasesStarveNobody(t *testing.T) {
	server, installed, proved := &v1alpha1.PaperMCServer{}, "", map[string]bool{}
	for now := range 200 {
		if kept, _ := canary.Keeps(server, soak, hour(now)); len(kept) == 0 {
			installed = fmt.Sprint(now)
		}
		server.Status.Soak = canary.Record(server.Status.Soak, lockOf(installed), canary.Health{Up: true}, soak, hour(now))
		judged, _ := (&canary.Group{Servers: []*v1alpha1.PaperMCServer{server}, Soak: soak}).Judge(hour(now))
		for _, v := range judged.Verdicts {
			if v.Proved && v.Name != "" {
				proved[v.Version] = true
			}
		}
	}
	if entries := len(server.Status.Soak.Releases); len(proved) != 9 || entries > 7 {
		t.Errorf("proved %v, with %d entries", proved, entries)
	}
}

func TestRoles(t *testing.T) {
	// Each server is "name", or "name>selected,selected".
	for servers, want := range map[string]string{
		"a b":           "",
		"a b>a c>b":     "a:canary b:canary,follows a c:follows b",
		"a>nobody":      "a:follows ,NoMatch",
		"a>a":           "a:follows ,SelectsItself",
		"a b>a,b":       "a:canary b:follows a,SelectsItself",
		"a>b b>a c>a":   "a:canary,follows b,Cycle b:canary,follows a,Cycle c:follows a",
		"a>b b>c c>a,d": "a:canary,follows b,Cycle b:canary,follows c,Cycle c:canary,follows a,Cycle",
	} {
		var objects []*v1alpha1.PaperMCServer
		for text := range strings.FieldsSeq(servers) {
			name, selected, follows := strings.Cut(text, ">")
			server := &v1alpha1.PaperMCServer{ObjectMeta: metav1.ObjectMeta{Name: name, Labels: map[string]string{"name": name}}}
			if follows {
				server.Spec.Canary = &v1alpha1.Canary{Soak: "1h", Selector: metav1.LabelSelector{MatchExpressions: []metav1.LabelSelectorRequirement{
					{Key: "name", Operator: metav1.LabelSelectorOpIn, Values: strings.Split(selected, ",")},
				}}}
			}
			objects = append(objects, server)
		}
		roles := canary.Roles(objects)
		var words []string
		for _, server := range objects {
			if role, has := roles[server.Name]; has {
				words = append(words, server.Name+":"+describe(role))
			}
		}
		if got := strings.Join(words, " "); got != want {
			t.Errorf("%s\ngot  %s\nwant %s", servers, got, want)
		}
	}
}

func describe(role canary.Role) string {
	var parts []string
	if role.Followed {
		parts = append(parts, "canary")
	}
	if role.Follows != nil {
		parts = append(parts, "follows ")
		for _, server := range role.Follows.Servers {
			parts[len(parts)-1] += server.Name
		}
	}
	if role.Reason != "" {
		parts = append(parts, role.Reason)
	}
	return strings.Join(parts, ",")
}
