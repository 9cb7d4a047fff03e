// Package rcon runs commands on a Paper server over RCON, and reads their replies.
package rcon

import (
	"bufio"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"net"
	"strings"
	"time"

	"github.com/gorcon/rcon"
)

const (
	// maxRequest keeps a request in one TCP segment: the server hangs up unless one read is one packet.
	maxRequest = 1000
	// replyUnits is where the server cuts a reply, in UTF-16 units of up to three bytes each.
	replyUnits = 4096
	maxPacket  = 3*replyUnits + uint32(rcon.MinPacketSize)
	maxReply   = 1 << 20
	// typeMarker is a packet type that the server does not know. Its answer marks the end of a long reply.
	typeMarker = 100
	// idRefused is the id of the answer to a wrong password.
	idRefused = -1

	loginTimeout = 10 * time.Second
)

// ErrWrongPassword is returned by Dial when the server refuses the password.
var ErrWrongPassword = errors.New("the server refused the RCON password")

// Conn is a logged-in connection. Calls take turns, and each waits for as long as its context allows,
// since the server has no time limit of its own. A call that ends without its reply closes the connection.
//
// It uses the rcon package's packets but not its client, which reads one packet per command and would
// return the rest of a long reply as the answer to the next.
type Conn struct {
	conn   net.Conn
	reader *bufio.Reader
	turn   chan struct{}
	lastID int32
}

// Dial connects to host:port and logs in, within ten seconds at most.
func Dial(ctx context.Context, addr, password string) (*Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, loginTimeout)
	defer cancel()
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", addr)
	if err != nil {
		return nil, fmt.Errorf("connecting to RCON: %w", err)
	}
	c := &Conn{conn: conn, reader: bufio.NewReader(conn), turn: make(chan struct{}, 1)}
	if _, err := c.call(ctx, rcon.SERVERDATA_AUTH, password); err != nil {
		_ = conn.Close()
		return nil, fmt.Errorf("logging in to RCON: %w", err)
	}
	return c, nil
}

// Run runs a command and returns its whole reply, colour codes included.
func (c *Conn) Run(ctx context.Context, command string) (string, error) {
	reply, err := c.call(ctx, rcon.SERVERDATA_EXECCOMMAND, strings.TrimPrefix(command, "/"))
	if err != nil {
		name, _, _ := strings.Cut(command, " ")
		return "", fmt.Errorf("running %.40s over RCON: %w", name, err)
	}
	return reply, nil
}

// Close hangs up, and ends a call that is waiting.
func (c *Conn) Close() error {
	if err := c.conn.Close(); !errors.Is(err, net.ErrClosed) {
		return err
	}
	return nil
}

func (c *Conn) call(ctx context.Context, kind int32, body string) (string, error) {
	switch {
	case len(body) > maxRequest:
		return "", fmt.Errorf("it has %d bytes, and the limit is %d", len(body), maxRequest)
	case strings.ContainsRune(body, 0):
		return "", errors.New("it holds a NUL character, at which the server would cut it off")
	case ctx.Err() != nil:
		return "", ctx.Err()
	}
	select {
	case c.turn <- struct{}{}:
		defer func() { <-c.turn }()
	case <-ctx.Done():
		return "", ctx.Err()
	}
	defer context.AfterFunc(ctx, func() { _ = c.conn.Close() })()

	reply, err := c.exchange(kind, body)
	if err == nil {
		return reply, nil
	}
	_ = c.conn.Close()
	if ctx.Err() != nil {
		return "", fmt.Errorf("the server did not answer: %w", ctx.Err())
	}
	return "", err
}

func (c *Conn) exchange(kind int32, body string) (string, error) {
	id, err := c.send(kind, body)
	if err != nil {
		return "", err
	}
	var reply strings.Builder
	var marker int32
	for range maxReply / replyUnits {
		packet, err := readPacket(c.reader)
		switch {
		case err != nil:
			return "", err
		case packet.ID == idRefused:
			return "", ErrWrongPassword
		case marker != 0 && packet.ID == marker:
			return reply.String(), nil
		case packet.ID != id:
			return "", fmt.Errorf("the server answered request %d instead of %d", packet.ID, id)
		}
		reply.WriteString(packet.Body())
		if marker != 0 {
			continue
		}
		if reply.Len() < replyUnits {
			return reply.String(), nil
		}
		// Only now has the server surely read the command, so that the two packets cannot share a read.
		if marker, err = c.send(typeMarker, ""); err != nil {
			return "", err
		}
	}
	return "", fmt.Errorf("the reply is longer than %d characters", maxReply)
}

func (c *Conn) send(kind int32, body string) (int32, error) {
	c.lastID++
	_, err := rcon.NewPacket(kind, c.lastID, body).WriteTo(c.conn)
	return c.lastID, err
}

// readPacket looks at the size first, as the rcon package allocates whatever the peer announces.
func readPacket(reader *bufio.Reader) (*rcon.Packet, error) {
	head, err := reader.Peek(4)
	if err != nil {
		return nil, fmt.Errorf("reading the reply: %w", err)
	}
	if size := binary.LittleEndian.Uint32(head); size > maxPacket {
		return nil, fmt.Errorf("the server announced a packet of %d bytes, and the limit is %d", size, maxPacket)
	}
	var packet rcon.Packet
	if _, err := packet.ReadFrom(reader); err != nil {
		return nil, err
	}
	return &packet, nil
}
