package ping

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
)

// MaxPacket is the size of the longest status reply: 32767 characters of three bytes, and their header.
const MaxPacket = 3*32767 + 4

var errMalformed = errors.New("malformed packet")

// Packet is an uncompressed packet of the game's protocol, in either direction.
type Packet struct {
	ID   int32
	Body []byte
}

// Append appends the packet as it is sent.
func (p Packet) Append(to []byte) []byte {
	id := AppendVarInt(nil, p.ID)
	to = binary.AppendUvarint(to, uint64(len(id))+uint64(len(p.Body)))
	return append(append(to, id...), p.Body...)
}

// ReadPacket reads one packet of at most limit bytes.
func ReadPacket(reader *bufio.Reader, limit uint32) (Packet, error) {
	size, err := binary.ReadUvarint(reader)
	if err != nil {
		return Packet{}, err
	}
	if size > uint64(limit) {
		return Packet{}, fmt.Errorf("the packet has %d bytes, and the limit is %d", size, limit)
	}
	data := make([]byte, size)
	if _, err := io.ReadFull(reader, data); err != nil {
		return Packet{}, err
	}
	id, body, err := CutVarInt(data)
	return Packet{ID: id, Body: body}, err
}

// AppendVarInt appends a number. A negative one is sent as its two's complement.
func AppendVarInt(to []byte, value int32) []byte {
	return binary.AppendUvarint(to, uint64(uint32(value)))
}

// CutVarInt takes a number off the front of data.
func CutVarInt(data []byte) (value int32, rest []byte, err error) {
	raw, n := binary.Uvarint(data)
	if n <= 0 || n > binary.MaxVarintLen32 || raw > math.MaxUint32 {
		return 0, nil, errMalformed
	}
	return int32(uint32(raw)), data[n:], nil
}

// AppendString appends a string.
func AppendString(to []byte, text string) []byte {
	return append(binary.AppendUvarint(to, uint64(len(text))), text...)
}

// CutString takes a string off the front of data.
func CutString(data []byte) (text string, rest []byte, err error) {
	size, data, err := CutVarInt(data)
	if err != nil || size < 0 || int(size) > len(data) {
		return "", nil, errMalformed
	}
	return string(data[:size]), data[size:], nil
}

// Intent is what a client wants.
type Intent int32

// Intents.
const (
	IntentStatus Intent = 1
	IntentLogin  Intent = 2
)

// Handshake is a client's first packet.
type Handshake struct {
	Protocol int32
	Host     string
	Port     uint16
	Intent   Intent
}

// Packet encodes the handshake.
func (h Handshake) Packet() Packet {
	body := AppendString(AppendVarInt(nil, h.Protocol), h.Host)
	return Packet{Body: AppendVarInt(binary.BigEndian.AppendUint16(body, h.Port), int32(h.Intent))}
}

// ParseHandshake decodes a handshake.
func ParseHandshake(packet Packet) (Handshake, error) {
	protocol, rest, err := CutVarInt(packet.Body)
	if err != nil || packet.ID != 0 {
		return Handshake{}, errMalformed
	}
	host, rest, err := CutString(rest)
	if err != nil || len(rest) < 2 {
		return Handshake{}, errMalformed
	}
	intent, _, err := CutVarInt(rest[2:])
	return Handshake{Protocol: protocol, Host: host, Port: binary.BigEndian.Uint16(rest), Intent: Intent(intent)}, err
}
