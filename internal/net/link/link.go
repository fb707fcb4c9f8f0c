// Package link carries one peer's reliable messages and datagrams, over WebRTC or a WebSocket.
// It is both sides of "Connecting" and "Framing" in docs/manual/protocol.md.
package link

import (
	"context"
	"errors"
)

// The transports, as the protocol spells them. Auto is only a client's wish.
const (
	Auto      = "auto"
	WebRTC    = "webrtc"
	WebSocket = "websocket"
)

// MaxDatagram is the largest datagram in bytes, which fits one UDP packet.
const MaxDatagram = 1150

var (
	// ErrBackedUp means that the other side reads too slowly. The message was not queued.
	ErrBackedUp = errors.New("the connection is too far behind")
	// ErrMalformed means that the other side broke the framing, or sent too large a message.
	// Nothing more is received, but the link still sends, so that it can be told why.
	ErrMalformed = errors.New("malformed message")
	// ErrClosed means that the link has ended, on either side.
	ErrClosed = errors.New("the connection is closed")
)

// Message is what a link receives. Data belongs to the receiver.
type Message struct {
	Data     []byte
	Datagram bool
}

// Link is an open connection. Its methods are safe to call from several goroutines.
type Link interface {
	// Send queues one JSON message, which must not be changed afterwards, and never blocks.
	Send(message []byte) error
	// SendDatagram never blocks, and is done with data on return. It reports false if the datagram
	// was skipped because the connection is behind.
	SendDatagram(data []byte) bool
	// Receive returns the next message. What arrived before the link ended comes before the error.
	Receive(ctx context.Context) (Message, error)
	// Transport is WebRTC or WebSocket.
	Transport() string
	// Close never blocks. It flushes what is queued for up to a second, then frees everything.
	Close()
}

// HostSide is a Link as a host has it.
type HostSide interface {
	Link
	// CloseWith is Close after a last message that says why, or nil. If WebRTC cannot deliver that
	// message, it goes over the socket.
	CloseWith(bye []byte)
	// Shortcut offers WebRTC's datagrams to take as they are read, and Receive gets only those that it leaves.
	// It must not block, call the link or keep the bytes.
	Shortcut(take func(datagram []byte) bool)
}
