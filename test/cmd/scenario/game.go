package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/tools/portforward"
	"k8s.io/client-go/transport/spdy"

	"mc.k8s.lex.la/minecraft-operator/internal/minecraft/ping"
	"mc.k8s.lex.la/minecraft-operator/internal/minecraft/rcon"
)

func (c cluster) console(ctx context.Context, server string, commands []string) error {
	password, err := c.password(ctx, server)
	if err != nil {
		return err
	}
	address, err := c.forward(ctx, server, cmp.Or(os.Getenv("RCON_PORT"), "25575"))
	if err != nil {
		return err
	}
	conn, err := rcon.Dial(ctx, address, password)
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close() }()
	for _, command := range commands {
		reply, err := conn.Run(ctx, command)
		if err != nil {
			return fmt.Errorf("%s: %w", command, err)
		}
		fmt.Println(rcon.StripColors(reply))
	}
	return nil
}

func (c cluster) ping(ctx context.Context, server string) error {
	address, err := c.forward(ctx, server, "25565")
	if err != nil {
		return err
	}
	status, err := ping.Query(ctx, address)
	if err != nil {
		return err
	}
	return json.NewEncoder(os.Stdout).Encode(status)
}

func (c cluster) password(ctx context.Context, server string) (string, error) {
	if password := os.Getenv("RCON_PASSWORD"); password != "" {
		return password, nil
	}
	core, err := corev1client.NewForConfig(c.config)
	if err != nil {
		return "", err
	}
	secret, err := core.Secrets(c.namespace).Get(ctx, server+"-rcon", metav1.GetOptions{})
	if err != nil {
		return "", err
	}
	return string(secret.Data["password"]), nil
}

// forward returns a loopback address that leads to a port of the server's pod until ctx ends.
func (c cluster) forward(ctx context.Context, server, port string) (string, error) {
	core, err := corev1client.NewForConfig(c.config)
	if err != nil {
		return "", err
	}
	transport, upgrader, err := spdy.RoundTripperFor(c.config)
	if err != nil {
		return "", err
	}
	url := core.RESTClient().Post().Namespace(c.namespace).Resource("pods").Name(server + "-0").SubResource("portforward").URL()
	dialer := spdy.NewDialer(upgrader, &http.Client{Transport: transport}, http.MethodPost, url)
	ready := make(chan struct{})
	forwarder, err := portforward.NewOnAddresses(dialer, []string{"127.0.0.1"}, []string{":" + port}, ctx.Done(), ready, io.Discard, os.Stderr)
	if err != nil {
		return "", err
	}
	failed := make(chan error, 1)
	go func() { failed <- forwarder.ForwardPorts() }()
	select {
	case err := <-failed:
		return "", fmt.Errorf("reaching %s-0: %w", server, cmp.Or(err, ctx.Err()))
	case <-ready:
	}
	ports, err := forwarder.GetPorts()
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("127.0.0.1:%d", ports[0].Local), nil
}
