// Package ping speaks the server list ping, which Paper answers only once its worlds and plugins are loaded.
package ping

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"strconv"
	"time"
)

const (
	anyProtocol = -1
	// timeout ends a ping to a starting server, which accepts connections long before it answers.
	timeout = 5 * time.Second
)

// Status is a server's reply. Plugins can change or hide any of it.
type Status struct {
	Version Version `json:"version"`
	// Players is nil if the server hides it.
	Players *Players `json:"players,omitempty"`
	// Description is a JSON string or a text component.
	Description json.RawMessage `json:"description,omitempty"`
}

// Version is what the server runs.
type Version struct {
	Name     string `json:"name"`
	Protocol int    `json:"protocol"`
}

// Players counts players.
type Players struct {
	Max    int `json:"max"`
	Online int `json:"online"`
}

// Query pings host:port, for five seconds at most.
func Query(ctx context.Context, addr string) (*Status, error) {
	return query(ctx, addr, nil)
}

// QueryProxied is Query for a server that expects the PROXY protocol.
func QueryProxied(ctx context.Context, addr string) (*Status, error) {
	return query(ctx, addr, []byte("PROXY TCP4 127.0.0.1 127.0.0.1 1 25565\r\n"))
}

func query(ctx context.Context, addr string, request []byte) (*Status, error) {
	host, portText, err := net.SplitHostPort(addr)
	if err != nil {
		return nil, err
	}
	port, err := strconv.ParseUint(portText, 10, 16)
	if err != nil {
		return nil, fmt.Errorf("%q is not a port", portText)
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", addr)
	if err != nil {
		return nil, fmt.Errorf("pinging the game: %w", err)
	}
	context.AfterFunc(ctx, func() { _ = conn.Close() })

	request = Handshake{Protocol: anyProtocol, Host: host, Port: uint16(port), Intent: IntentStatus}.Packet().Append(request)
	if _, err := conn.Write(Packet{}.Append(request)); err != nil {
		return nil, fmt.Errorf("pinging the game: %w", err)
	}
	status, err := readStatus(bufio.NewReader(conn))
	if err != nil && ctx.Err() != nil {
		err = ctx.Err()
	}
	if err != nil {
		return nil, fmt.Errorf("the game did not answer a ping: %w", err)
	}
	return status, nil
}

func readStatus(reader *bufio.Reader) (*Status, error) {
	packet, err := ReadPacket(reader, MaxPacket)
	if err != nil {
		return nil, err
	}
	text, _, err := CutString(packet.Body)
	if err != nil || packet.ID != 0 {
		return nil, errMalformed
	}
	var status Status
	err = json.Unmarshal([]byte(text), &status)
	// A field that a plugin has given another type makes the server no less ready, but its count is in doubt.
	if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && mistyped.Field != "" {
		status.Players, err = nil, nil
	}
	if err != nil {
		return nil, err
	}
	return &status, nil
}
