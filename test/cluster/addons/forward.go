//go:build linux

package main

import (
	"fmt"
	"io"
	"net"
	"os"
	"runtime"

	"golang.org/x/sys/unix"
)

// forward relays a free port on the host's loopback to target, and writes that port's address to addressFile.
// It is a way in only: nothing on the node gains a route out.
func forward(hostNetwork, target, addressFile string) error {
	listener, err := listenIn(hostNetwork)
	if err != nil {
		return fmt.Errorf("listen on the host: %w", err)
	}
	if err := os.WriteFile(addressFile, []byte(listener.Addr().String()), 0o644); err != nil {
		return err
	}
	for {
		conn, err := listener.Accept()
		if err != nil {
			return err
		}
		go relay(conn, target)
	}
}

// listenIn opens a loopback socket in another network namespace. A socket keeps the namespace it was made in.
func listenIn(namespaceFile string) (net.Listener, error) {
	namespace, err := os.Open(namespaceFile)
	if err != nil {
		return nil, err
	}
	defer namespace.Close()

	var listener net.Listener
	done := make(chan struct{})
	go func() {
		defer close(done)
		// Never unlocked: the thread must end with this goroutine rather than serve others from the wrong network.
		runtime.LockOSThread()
		if err = unix.Setns(int(namespace.Fd()), unix.CLONE_NEWNET); err == nil {
			listener, err = net.Listen("tcp", "127.0.0.1:0")
		}
	}()
	<-done
	return listener, err
}

func relay(client net.Conn, target string) {
	defer client.Close()
	server, err := net.Dial("tcp", target)
	if err != nil {
		return
	}
	defer server.Close()
	go func() {
		_, _ = io.Copy(server, client)
		_ = server.Close()
	}()
	_, _ = io.Copy(client, server)
}
