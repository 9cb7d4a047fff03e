package fetch

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"syscall"
	"time"

	"mc.k8s.lex.la/minecraft-operator/internal/core/settings"
)

const lookupTimeout = 3 * time.Second

var (
	globalIPv6 = netip.MustParsePrefix("2000::/3")
	nat64      = netip.MustParsePrefix("64:ff9b::/96")
	// special holds the ranges that netip counts as global unicast but that are not the public internet.
	special = []netip.Prefix{
		netip.MustParsePrefix("0.0.0.0/8"),
		netip.MustParsePrefix("100.64.0.0/10"),
		netip.MustParsePrefix("168.63.129.16/32"), // Azure's host services
		netip.MustParsePrefix("192.0.0.0/24"),
		netip.MustParsePrefix("192.0.2.0/24"),
		netip.MustParsePrefix("192.88.99.0/24"),
		netip.MustParsePrefix("198.18.0.0/15"),
		netip.MustParsePrefix("198.51.100.0/24"),
		netip.MustParsePrefix("203.0.113.0/24"),
		netip.MustParsePrefix("240.0.0.0/4"),
		netip.MustParsePrefix("2001::/23"),
		netip.MustParsePrefix("2001:db8::/32"),
		netip.MustParsePrefix("2002::/16"),
		netip.MustParsePrefix("3fff::/20"),
	}
	localDomains = []string{"localhost", "local", "localdomain", "internal", "svc", "lan", "arpa"}
)

// refusal is the guard's reason, on its way up through the transport.
type refusal string

func (r refusal) Error() string { return string(r) }

func notAllowed(host, reason string) error {
	return refusal(fmt.Sprintf("%s; if %s is trusted, add it to the operator's MC_ALLOWED_HOSTS", reason, host))
}

// guard keeps whoever can write a Plugin, or publish one, from aiming requests at the cluster's own network.
type guard struct {
	allowed []settings.HostPattern
	lookup  func(ctx context.Context, network, host string) ([]netip.Addr, error)
}

func newGuard(hosts []string) *guard {
	g := &guard{lookup: net.DefaultResolver.LookupNetIP}
	for _, host := range hosts {
		if pattern, valid := settings.ParseHostPattern(host); valid {
			g.allowed = append(g.allowed, pattern)
		}
	}
	return g
}

func (g *guard) allows(host, port string) bool {
	return slices.ContainsFunc(g.allowed, func(p settings.HostPattern) bool { return p.Matches(host, port) })
}

// checkURL applies the rules that need no DNS.
func (g *guard) checkURL(u *url.URL) error {
	switch {
	case (u.Scheme != "http" && u.Scheme != "https") || u.Hostname() == "":
		return refusal("not an http or https address")
	case u.User != nil:
		return refusal("the address holds a user or password; use credentialsSecret instead")
	case u.Scheme == "http" && !g.allows(u.Hostname(), portOf(u)):
		return notAllowed(u.Hostname(), "plain HTTP is not used")
	}
	return nil
}

// dial checks the very address that is about to be connected, so that DNS cannot change its answer in between.
func (g *guard) dial(ctx context.Context, network, address string) (net.Conn, error) {
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		return nil, err
	}
	dialer := net.Dialer{Timeout: dialTimeout}
	if !g.allows(host, port) {
		dialer.Control = func(_, resolved string, _ syscall.RawConn) error {
			if target, err := netip.ParseAddrPort(resolved); err != nil || !isPublic(target.Addr()) {
				return notAllowed(host, "the address is not public")
			}
			return nil
		}
	}
	return dialer.DialContext(ctx, network, address)
}

// checkProxied does what can be done when a proxy makes the connection. A public-looking name that does not
// resolve here passes, since networks with a proxy often have no outside DNS.
func (g *guard) checkProxied(ctx context.Context, u *url.URL) error {
	host := u.Hostname()
	if g.allows(host, portOf(u)) {
		return nil
	}
	var addresses []netip.Addr
	if literal, err := netip.ParseAddr(host); err == nil {
		addresses = append(addresses, literal)
	} else if !isPublicName(host) {
		return notAllowed(host, "the name is not public")
	} else {
		ctx, cancel := context.WithTimeout(ctx, lookupTimeout)
		defer cancel()
		addresses, _ = g.lookup(ctx, "ip", host)
	}
	if slices.ContainsFunc(addresses, func(a netip.Addr) bool { return !isPublic(a) }) {
		return notAllowed(host, "the address is not public")
	}
	return nil
}

func isPublic(address netip.Addr) bool {
	address = address.Unmap().WithZone("")
	if nat64.Contains(address) {
		address = netip.AddrFrom4([4]byte(address.AsSlice()[12:]))
	}
	if !address.IsGlobalUnicast() || address.IsPrivate() || (address.Is6() && !globalIPv6.Contains(address)) {
		return false
	}
	return !slices.ContainsFunc(special, func(p netip.Prefix) bool { return p.Contains(address) })
}

// isPublicName is false for local names, and for spellings such as 127.1 that a proxy may read as an address.
func isPublicName(host string) bool {
	labels := strings.Split(strings.TrimSuffix(strings.ToLower(host), "."), ".")
	top := labels[len(labels)-1]
	return len(labels) > 1 && top != "" && top[0] >= 'a' && top[0] <= 'z' && !slices.Contains(localDomains, top)
}

func portOf(u *url.URL) string {
	if u.Scheme == "http" {
		return cmp.Or(u.Port(), "80")
	}
	return cmp.Or(u.Port(), "443")
}

// Origin returns the scheme://host[:port] of an address, without a default port, or "" if it has none.
func Origin(address string) string {
	u, err := url.Parse(address)
	if err != nil || u.Host == "" {
		return ""
	}
	defaultPort := portOf(&url.URL{Scheme: u.Scheme})
	return u.Scheme + "://" + strings.TrimSuffix(strings.ToLower(u.Host), ":"+defaultPort)
}
