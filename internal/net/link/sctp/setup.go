package sctp

import (
	"bytes"
	"math"
	"time"
)

// The body of an INIT or an INIT ACK:
//
//	tag u32 | window u32 | streams out u16 | streams in u16 | first TSN u32 | parameters
const initHeader = 16

const (
	setupRetry = 200 * time.Millisecond
	// hostPatience is how long a host waits for an INIT before it sends its own. Some clients never begin.
	hostPatience = time.Second

	parameterCookie = 7
)

var (
	// abilities are the parameters which say that we take FORWARD TSN, and the reset that closes a channel.
	abilities = []byte{0xc0, 0, 0, 4, 0x80, 8, 0, 6, typeForward, typeReconfig}
	// ourCookie holds nothing, since an association has only one possible peer.
	ourCookie = []byte{0, parameterCookie, 0, 8, 'l', 'i', 'n', 'k'}
)

// setup is the state of the four-way handshake, which either side may begin, or both.
type setup struct {
	tag, firstTSN uint32
	// met says that the other side's tag and first TSN are known.
	met, open bool
	// cookie is the other side's, to be echoed until it is acknowledged.
	cookie  []byte
	retryAt time.Duration
}

// meet reads an INIT or an INIT ACK. Only the first INIT ACK counts, as a later one may have another tag.
func (a *Association) meet(kind byte, ports uint32, body []byte, now time.Duration) {
	if a.setup.open || len(body) < initHeader || kind == typeInitAck && a.setup.cookie != nil {
		return
	}
	a.setup.met = true
	a.packer.tag, a.packer.ports = be.Uint32(body), ports<<16|ports>>16
	a.outbound.peerWindow = readWindow(body[4:])
	a.arrivals.startAt(be.Uint32(body[12:]))
	if kind == typeInit {
		a.sendInit(typeInitAck, ourCookie)
		if a.arrivals.patient && a.setup.cookie == nil {
			a.setup.retryAt = Never // the client repeats itself
		}
		return
	}
	for parameter, value := range elements(body[initHeader:]) {
		if parameter == parameterCookie {
			a.setup.cookie, a.setup.retryAt = bytes.Clone(value), now
		}
	}
}

func (a *Association) finishSetup(kind byte) {
	if !a.setup.met {
		return
	}
	a.setup.open, a.setup.cookie = true, nil
	if kind == typeCookieEcho {
		a.packer.add(typeCookieAck, 0, 0)
	}
}

func (a *Association) retrySetup(now time.Duration) {
	if now < a.setup.retryAt {
		return
	}
	a.setup.retryAt = now + setupRetry
	if a.setup.cookie != nil {
		a.packer.echo(typeCookieEcho, a.setup.cookie)
		a.packer.flush()
		return
	}
	tag := a.packer.tag
	a.packer.tag = 0
	a.sendInit(typeInit, nil)
	a.packer.tag = tag
}

func (a *Association) sendInit(kind byte, cookie []byte) {
	body := a.packer.add(kind, 0, initHeader+len(cookie)+len(abilities))
	be.PutUint32(body, a.setup.tag)
	be.PutUint32(body[4:], receiveWindow)
	be.PutUint32(body[8:], math.MaxUint32) // any number of streams, so that nobody asks for more
	be.PutUint32(body[12:], a.setup.firstTSN)
	copy(body[initHeader:], cookie)
	copy(body[initHeader+len(cookie):], abilities)
	a.packer.flush()
}

func readWindow(field []byte) int { return int(min(be.Uint32(field), math.MaxInt32)) }
