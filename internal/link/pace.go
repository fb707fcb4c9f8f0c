package link

import (
	"net"
	"net/netip"
	"time"
)

const (
	// A port is busy after a window with busyPackets, which takes some ten rooms at play.
	busyWindow  = 250 * time.Millisecond
	busyPackets = 300
	// A read that takes longer than readTime has found the socket empty, and waited.
	readTime = 30 * time.Microsecond
	// burstPause is how long a busy socket is then left to fill.
	burstPause = 3 * time.Millisecond
)

// pacer has a busy socket read in bursts. A packet passes through eight goroutines on its way to a
// room, and waking threads for each one costs more than a short wait does.
type pacer struct {
	window  time.Time
	packets int
	busy    bool
}

// pause is told of each read, and returns how long to wait before going on.
func (p *pacer) pause(began, ended time.Time) time.Duration {
	if age := ended.Sub(p.window); age >= busyWindow {
		*p = pacer{window: ended, busy: p.packets >= busyPackets && age < 2*busyWindow}
	}
	if p.packets++; p.busy && ended.Sub(began) > readTime {
		return burstPause
	}
	return 0
}

// pacedConn is an ice.AddrPortReaderWriter, for one reader.
type pacedConn struct {
	*net.UDPConn
	pacer pacer
}

func (c *pacedConn) ReadFromAddrPort(b []byte) (int, netip.AddrPort, error) {
	began := time.Now()
	n, from, err := c.ReadFromUDPAddrPort(b)
	time.Sleep(c.pacer.pause(began, time.Now()))
	return n, from, err
}

func (c *pacedConn) WriteToAddrPort(b []byte, to netip.AddrPort) (int, error) {
	return c.WriteToUDPAddrPort(b, to)
}
