package fetch

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
	"mc.k8s.lex.la/minecraft-operator/internal/core/release"
)

func TestIsPublic(t *testing.T) {
	for want, addresses := range map[bool]string{
		true: "1.1.1.1 172.32.0.1 100.128.0.1 2606:4700::1 ::ffff:1.1.1.1 64:ff9b::101:101",
		false: "0.0.0.0 0.1.2.3 127.0.0.2 10.0.0.1 172.16.0.1 192.168.1.1 169.254.169.254 100.100.100.200 168.63.129.16 198.18.0.1 " +
			"224.0.0.1 255.255.255.255 :: ::1 fe80::1%eth0 fd00:ec2::254 fec0::1 ::ffff:10.0.0.1 ::10.0.0.1 64:ff9b::a00:1 2002:a00:1:: 2001::1",
	} {
		for _, address := range strings.Fields(addresses) {
			if isPublic(netip.MustParseAddr(address)) != want {
				t.Errorf("%s: want public = %t", address, want)
			}
		}
	}
}

func TestRulesBehindAProxy(t *testing.T) {
	g := newGuard([]string{"nexus.internal"})
	g.lookup = func(_ context.Context, _, host string) ([]netip.Addr, error) {
		if host == "split.example.com" {
			return []netip.Addr{netip.MustParseAddr("1.1.1.1"), netip.MustParseAddr("10.0.0.1")}, nil
		}
		return nil, errors.New("no outside DNS")
	}
	for want, hosts := range map[bool]string{
		true:  "cdn.example.com nexus.internal 1.1.1.1",
		false: "split.example.com 10.0.0.1 [::1] kubernetes kubernetes.default.svc a.cluster.local. 127.1 2130706433 0x7f.0x1",
	} {
		for _, host := range strings.Fields(hosts) {
			if err := g.checkProxied(t.Context(), &url.URL{Scheme: "https", Host: host}); (err == nil) != want {
				t.Errorf("%s: got %v", host, err)
			}
		}
	}
}

func TestGuardStopsRequestsAndRedirects(t *testing.T) {
	var reached atomic.Int32
	hidden := serve(t, func(http.ResponseWriter, *http.Request) { reached.Add(1) })
	front := serve(t, func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, r.URL.Query().Get("to"), http.StatusFound)
	})
	secure := strings.Replace(hidden, "http:", "https:", 1)
	c := clientFor(t, front)
	for _, target := range []string{
		hidden, secure, strings.Replace(secure, "127.0.0.1", "localhost", 1),
		strings.Replace(front, "http:", "ftp:", 1), strings.Replace(front, "//", "//me:hunter2@", 1),
	} {
		for _, address := range []string{target, front + "/?to=" + url.QueryEscape(target)} {
			_, err := c.Download(t.Context(), release.File{URL: address}, agentapi.Credential{}, io.Discard)
			if !errors.Is(err, ErrRefused) || strings.Contains(err.Error(), "hunter2") {
				t.Errorf("%s: got %v", address, err)
			}
		}
	}
	if reached.Load() != 0 {
		t.Error("a request got past the guard")
	}
}

func TestAProxyIsUsedButIsNoTarget(t *testing.T) {
	proxy := serve(t, func(w http.ResponseWriter, r *http.Request) { _, _ = io.WriteString(w, r.RequestURI) })
	c := New(agentapi.Access{AllowedHosts: []string{"files.test"}, HTTPProxy: proxy, HTTPSProxy: proxy})
	t.Cleanup(c.Close)
	var body strings.Builder
	if _, err := c.Download(t.Context(), release.File{URL: "http://files.test/a.jar"}, agentapi.Credential{}, &body); err != nil || body.String() != "http://files.test/a.jar" {
		t.Errorf("got %q, %v", body.String(), err)
	}
	for _, address := range []string{proxy, strings.Replace(proxy, "http:", "https:", 1)} {
		if _, err := c.Download(t.Context(), release.File{URL: address}, agentapi.Credential{}, io.Discard); !errors.Is(err, ErrRefused) {
			t.Errorf("%s: got %v", address, err)
		}
	}
}
