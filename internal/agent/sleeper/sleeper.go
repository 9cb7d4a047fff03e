// Package sleeper answers for a server that is asleep: it shows in the server list, and notes a join.
package sleeper

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"net"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/pires/go-proxyproto"

	"mc.k8s.lex.la/minecraft-operator/internal/core/agentapi"
	"mc.k8s.lex.la/minecraft-operator/internal/minecraft/ping"
)

const (
	// patience is for a whole exchange. The port is open to the world, and a slow client must not hold a place.
	patience = 5 * time.Second
	// maxPacket leaves room for what proxies put in a handshake, and for the keys in an old client's login.
	maxPacket = 8 << 10
	// intentTransfer is a login that another server has sent here.
	intentTransfer ping.Intent = 3
	// Packet ids. Each state of the protocol counts from zero.
	idStatus, idPong, idLogin, idDisconnect = 0, 1, 0, 0
)

// Sleeper is safe for concurrent use.
type Sleeper struct {
	motd   string
	joined chan struct{}
	join   func()
}

// New returns a Sleeper that shows the first line of a message of the day, if there is one.
func New(motd string) *Sleeper {
	s := &Sleeper{joined: make(chan struct{})}
	s.motd, _, _ = strings.Cut(motd, "\n")
	s.join = sync.OnceFunc(func() { close(s.joined) })
	return s
}

// Serve answers game clients until the listener is closed.
func (s *Sleeper) Serve(listener net.Listener) {
	for {
		conn, err := listener.Accept()
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if err == nil {
			go func() {
				defer func() { _ = conn.Close() }()
				// Port scanners and broken clients are of no interest.
				_ = s.answer(conn)
			}()
		}
	}
}

func (s *Sleeper) answer(conn net.Conn) error {
	if err := conn.SetDeadline(time.Now().Add(patience)); err != nil {
		return err
	}
	reader := bufio.NewReader(conn)
	// A load balancer that sends the game a PROXY header sends it here too. Nothing is done with the address.
	if _, err := proxyproto.Read(reader); err != nil && !errors.Is(err, proxyproto.ErrNoProxyProtocol) {
		return err
	}
	packet, err := ping.ReadPacket(reader, maxPacket)
	if err != nil {
		return err
	}
	handshake, err := ping.ParseHandshake(packet)
	if err != nil {
		return err
	}
	if packet, err = ping.ReadPacket(reader, maxPacket); err != nil {
		return err
	}
	switch {
	case (handshake.Intent == ping.IntentLogin || handshake.Intent == intentTransfer) && packet.ID == idLogin:
		s.join()
		return send(conn, idDisconnect, text{"The server is waking up. Come back in a moment."})
	case handshake.Intent != ping.IntentStatus || packet.ID != idStatus:
		return nil
	}
	if err := send(conn, idStatus, s.status(handshake.Protocol)); err != nil {
		return err
	}
	if packet, err = ping.ReadPacket(reader, maxPacket); err != nil || packet.ID != idPong {
		return err
	}
	_, err = conn.Write(packet.Append(nil))
	return err
}

type text struct {
	Text string `json:"text"`
}

type status struct {
	Version     ping.Version `json:"version"`
	Players     ping.Players `json:"players"`
	Description text         `json:"description"`
}

// status takes the client's protocol for its own, since a list marks any other as incompatible.
func (s *Sleeper) status(protocol int32) status {
	state, line := "Sleeping", "§7Sleeping. Join to wake it up."
	if s.hasJoin() {
		state, line = "Waking", "§eWaking up. Come back in a moment."
	}
	return status{Version: ping.Version{Name: state, Protocol: int(protocol)}, Description: text{strings.TrimPrefix(s.motd+"\n"+line, "\n")}}
}

func (s *Sleeper) hasJoin() bool {
	select {
	case <-s.joined:
		return true
	default:
		return false
	}
}

func send[T text | status](conn net.Conn, id int32, value T) error {
	encoded, err := json.Marshal(value)
	if err == nil {
		_, err = conn.Write(ping.Packet{ID: id, Body: ping.AppendString(nil, string(encoded))}.Append(nil))
	}
	return err
}

// Routes tells the operator of a join the moment it happens, without being polled.
func (s *Sleeper) Routes() http.Handler {
	routes := http.NewServeMux()
	routes.HandleFunc("GET "+agentapi.RouteJoin, func(w http.ResponseWriter, request *http.Request) {
		waiting, cancel := context.WithTimeout(request.Context(), agentapi.JoinWait)
		defer cancel()
		select {
		case <-s.joined:
		case <-waiting.Done():
		}
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(agentapi.Report{JoinAttempted: s.hasJoin()})
	})
	return routes
}
