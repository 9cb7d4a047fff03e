package ping

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"net"
	"testing"
)

func reply(status string) []byte { return Packet{Body: AppendString(nil, status)}.Append(nil) }

func serve(t *testing.T, answer func(net.Conn)) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	go func() {
		conn, err := listener.Accept()
		if err != nil {
			return
		}
		defer conn.Close()
		reader := bufio.NewReader(conn)
		first, _ := ReadPacket(reader, 512)
		handshake, _ := ParseHandshake(first)
		if _, err := ReadPacket(reader, 1); err == nil && handshake.Intent == IntentStatus {
			answer(conn)
		}
	}()
	return listener.Addr().String()
}

func TestQuery(t *testing.T) {
	const hidden, refused = -1, -2
	for answer, want := range map[string]int{
		string(reply(`{"description":{"text":"a"},"players":{"max":20,"online":2}}`)): 2,
		string(reply(`{"description":"a"}`)):                                          hidden,
		string(reply(`{"players":{"online":"many"}}`)):                                hidden,
		string(reply(`[]`)):     refused,
		string(reply(`{}`)[:3]): refused,
		"":                      refused,
		"\xff\xff\xff\xff\x07":  refused,
	} {
		status, err := Query(t.Context(), serve(t, func(conn net.Conn) { _, _ = conn.Write([]byte(answer)) }))
		got := refused
		if err == nil {
			if got = hidden; status.Players != nil {
				got = status.Players.Online
			}
		}
		if got != want {
			t.Errorf("%q: got %d, %v; want %d", answer, got, err, want)
		}
	}
}

func TestSilenceEndsWithTheContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	addr := serve(t, func(conn net.Conn) {
		cancel()
		_, _ = conn.Read(make([]byte, 1))
	})
	if _, err := Query(ctx, addr); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestHandshakeOnTheWire(t *testing.T) {
	got := Handshake{Protocol: -1, Host: "mc", Port: 25565, Intent: IntentLogin}.Packet().Append(nil)
	if want := "\x0c\x00\xff\xff\xff\xff\x0f\x02mc\x63\xdd\x02"; string(got) != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func FuzzPackets(f *testing.F) {
	f.Add(reply(`{"version":{"name":"Paper 1.21.4","protocol":769}}`))
	f.Add(Handshake{Protocol: -1, Host: "mc", Port: 1, Intent: IntentStatus}.Packet().Append(nil))
	f.Fuzz(func(t *testing.T, data []byte) {
		if status, err := readStatus(bufio.NewReader(bytes.NewReader(data))); (status == nil) == (err == nil) {
			t.Errorf("got %v and %v", status, err)
		}
		packet, _ := ReadPacket(bufio.NewReader(bytes.NewReader(data)), MaxPacket)
		if handshake, err := ParseHandshake(packet); err == nil {
			if again, err := ParseHandshake(handshake.Packet()); err != nil || again != handshake {
				t.Errorf("%+v came back as %+v, %v", handshake, again, err)
			}
		}
	})
}
