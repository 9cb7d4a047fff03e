//go:build linux

package main

import (
	"context"
	"net"
	"slices"
	"strings"

	"github.com/miekg/dns"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const serviceZone = ".svc.cluster.local."

// serveDNS answers for Services and the pods of headless ones. No other name exists.
func serveDNS(address string, cluster client.Reader) error {
	return dns.ListenAndServe(address, "udp", dns.HandlerFunc(func(w dns.ResponseWriter, query *dns.Msg) {
		_ = w.WriteMsg(answer(context.Background(), cluster, query))
	}))
}

func answer(ctx context.Context, cluster client.Reader, query *dns.Msg) *dns.Msg {
	reply := new(dns.Msg).SetReply(query)
	reply.Authoritative, reply.RecursionAvailable = true, true
	question := query.Question[0]
	addresses, err := resolve(ctx, cluster, strings.ToLower(question.Name))
	switch {
	case err != nil && !apierrors.IsNotFound(err):
		reply.Rcode = dns.RcodeServerFailure
	case len(addresses) == 0:
		reply.Rcode = dns.RcodeNameError
	case question.Qtype == dns.TypeA:
		header := dns.RR_Header{Name: question.Name, Rrtype: dns.TypeA, Class: dns.ClassINET, Ttl: 5}
		for _, address := range addresses {
			reply.Answer = append(reply.Answer, &dns.A{Hdr: header, A: net.ParseIP(address)})
		}
	}
	return reply
}

// resolve looks up [host.]service.namespace in the Services' zone.
func resolve(ctx context.Context, cluster client.Reader, name string) ([]string, error) {
	relative, inZone := strings.CutSuffix(name, serviceZone)
	labels := strings.Split(relative, ".")
	if len(labels) == 2 {
		labels = slices.Insert(labels, 0, "")
	}
	if !inZone || len(labels) != 3 {
		return nil, nil
	}
	host, key := labels[0], client.ObjectKey{Name: labels[1], Namespace: labels[2]}

	var service corev1.Service
	if err := cluster.Get(ctx, key, &service); err != nil {
		return nil, err
	}
	if host == "" && service.Spec.ClusterIP != corev1.ClusterIPNone {
		return service.Spec.ClusterIPs, nil
	}
	return readyEndpoints(ctx, cluster, key, host)
}

func readyEndpoints(ctx context.Context, cluster client.Reader, service client.ObjectKey, host string) ([]string, error) {
	var list discoveryv1.EndpointSliceList
	err := cluster.List(ctx, &list, client.InNamespace(service.Namespace), client.MatchingLabels{discoveryv1.LabelServiceName: service.Name})
	if err != nil {
		return nil, err
	}
	var addresses []string
	for _, slice := range list.Items {
		for _, endpoint := range slice.Endpoints {
			if ptr.Deref(endpoint.Conditions.Ready, true) && (host == "" || host == ptr.Deref(endpoint.Hostname, "")) {
				addresses = append(addresses, endpoint.Addresses...)
			}
		}
	}
	return addresses, nil
}
