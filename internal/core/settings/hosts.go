package settings

import (
	"net"
	"net/netip"
	"strconv"
	"strings"
)

// HostPattern is one entry of Settings.AllowedHosts: a name, *.domain or an IP address, with or without a port.
type HostPattern struct {
	host, port string
}

// ParseHostPattern reports whether entry is a valid pattern.
func ParseHostPattern(entry string) (HostPattern, bool) {
	host, port, err := net.SplitHostPort(entry)
	if err != nil {
		host, port = strings.Trim(entry, "[]"), ""
	} else if _, err := strconv.ParseUint(port, 10, 16); err != nil {
		return HostPattern{}, false
	}
	pattern := HostPattern{host: normalHost(host), port: port}
	if _, err := netip.ParseAddr(host); err == nil {
		return pattern, true
	}
	name := strings.TrimPrefix(pattern.host, "*.")
	return pattern, name != "" && strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789.-_") == ""
}

// Matches reports whether the pattern names this host and port.
func (p HostPattern) Matches(host, port string) bool {
	if p.port != "" && p.port != port {
		return false
	}
	if domain, wildcard := strings.CutPrefix(p.host, "*"); wildcard {
		_, err := netip.ParseAddr(host)
		return err != nil && strings.HasSuffix(normalHost(host), domain)
	}
	return normalHost(host) == p.host
}

func normalHost(host string) string {
	if address, err := netip.ParseAddr(host); err == nil {
		return address.String()
	}
	return strings.TrimSuffix(strings.ToLower(host), ".")
}
