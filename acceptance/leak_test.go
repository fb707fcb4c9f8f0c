//go:build acceptance && linux

package acceptance

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"testing"
	"time"

	"github.com/coder/websocket"
	"golang.org/x/sync/errgroup"

	"github.com/baize/baize/host/client"
	"github.com/baize/baize/internal/net/link"
	"github.com/baize/baize/internal/net/wire"
)

// footprint is what a server holds.
type footprint struct{ goroutines, files, heap float64 }

func (p *process) footprint() footprint {
	// The second collection empties the pools.
	for range 2 {
		p.request(http.MethodGet, p.metrics+"/debug/pprof/heap?gc=1", nil, "")
	}
	return footprint{p.metric("go_goroutines"), p.metric("process_open_fds"), p.metric("go_memstats_heap_alloc_bytes")}
}

// neverClosed is a connection whose end the server never hears of, as when a laptop's lid is shut.
type neverClosed struct{ net.Conn }

func (neverClosed) Close() error { return nil }

// visits makes connections of every kind. Those that it leaves open stay so until the test ends,
// so it is the server that must get rid of them.
type visits struct {
	*process
	room madeRoom
}

func (v visits) socketURL() string {
	return "ws://" + v.address + "/api/rooms/" + v.room.ID + "/socket"
}

func (v visits) dial(context.Context, string, string) (net.Conn, error) {
	conn, err := net.Dial("tcp", v.address)
	if err == nil {
		v.Cleanup(func() { _ = conn.Close() })
	}
	return neverClosed{conn}, err
}

func (v visits) clean(transport string) error {
	c, err := client.Join(v.soon(), v.room.URL, client.Options{Name: "Ada", Transport: transport})
	if err != nil {
		return err
	}
	return c.Leave(v.soon())
}

func (v visits) stallTCP(sent string) error {
	conn, err := v.dial(v.Context(), "", "")
	if err == nil {
		_, err = conn.Write([]byte(sent))
	}
	return err
}

func (v visits) stallSocket(messages ...string) error {
	ws, _, err := websocket.Dial(v.soon(), v.socketURL(), &websocket.DialOptions{HTTPClient: &http.Client{Transport: &http.Transport{DialContext: v.dial}}})
	for _, message := range messages {
		if err == nil {
			err = ws.Write(v.soon(), websocket.MessageText, []byte(message))
		}
	}
	return err
}

// abandon joins, and then neither reads nor speaks.
func (v visits) abandon(transport string) error {
	l, err := link.Dial(v.soon(), v.socketURL(), wire.Hello{Name: "Gone", Spectate: true}, link.DialOptions{Transport: transport})
	if err == nil {
		v.Cleanup(l.Close)
	}
	return err
}

func (v visits) kinds() []func() error {
	const (
		hello = `{"type": "hello", "version": 2, "name": "Slow", "spectate": true}`
		offer = `{"type": "offer", "sdp": "v=0\r\no=- 1 1 IN IP4 0.0.0.0\r\ns=-\r\nt=0 0\r\na=group:BUNDLE 0\r\n` +
			`m=application 9 UDP/DTLS/SCTP webrtc-datachannel\r\nc=IN IP4 0.0.0.0\r\na=mid:0\r\na=setup:actpass\r\n` +
			`a=ice-ufrag:abcd\r\na=ice-pwd:abcdefghijklmnopqrstuvwx\r\na=fingerprint:sha-256 00\r\na=sctp-port:5000\r\n"}`
	)
	return []func() error{
		func() error { return v.clean("webrtc") },
		func() error { return v.clean("websocket") },
		func() error { return v.stallTCP("") },
		func() error { return v.stallTCP("\x16\x03\x01") },
		func() error { return v.stallTCP("POST /api/rooms HTTP/1.1\r\nHost: a\r\nContent-Length: 99\r\n\r\n{") },
		func() error { return v.stallSocket() },
		func() error { return v.stallSocket(hello, offer) },
		func() error { return v.stallSocket(hello, offer, `{"type": "start", "transport": "websocket"}`) },
		func() error { return v.abandon("webrtc") },
		func() error { return v.abandon("websocket") },
	}
}

// wave makes 1,000 connections to a new room, and returns the heap's size once they are gone.
func (p *process) wave() (heap float64) {
	empty := p.footprint()
	v := visits{p, p.create()}
	// One player stays, so that unloading the room cannot hide what was left behind in it.
	stays := p.join(v.room.URL, "webrtc")
	before := p.footprint()

	var group errgroup.Group
	group.SetLimit(8)
	for range 100 {
		for _, visit := range v.kinds() {
			group.Go(visit)
		}
	}
	p.check(group.Wait())
	busy := p.footprint()
	p.returnsTo(before)
	_, err := stays.Do(p.soon(), spawnBlock(1))
	p.check(err)

	// The room keeps the places of those who dropped out for ten minutes (rule A8).
	p.request(http.MethodDelete, p.address+"/api/rooms/"+v.room.ID, nil, v.room.OwnerToken)
	after := p.returnsTo(empty)
	p.Logf("goroutines, files and heap: %.0f before, %.0f after the last visit, %.0f in the end", empty, busy, after)
	return after.heap
}

func (p *process) returnsTo(before footprint) (after footprint) {
	p.Helper()
	p.until(90*time.Second, func() error {
		<-time.After(time.Second)
		// SQLite may have opened further connections for reading, with two files each.
		after = p.footprint()
		if after.goroutines > before.goroutines+2 || after.files > before.files+8 {
			return fmt.Errorf("the server holds %.0f, and held %.0f", after, before)
		}
		return nil
	})
	return after
}

func TestAThousandConnectionsLeaveNothingBehind(t *testing.T) {
	p := newProcess(t, "--rate-limit", "off", "--max-peers", "1000").start()
	// Go keeps the record of every goroutine for reuse, so a first wave grows the heap for good.
	// The slack allows for a second that peaks higher. One buffer lost each time would make 4 MB.
	const slack = 1 << 20
	if first, second := p.wave(), p.wave(); second > first+slack {
		t.Errorf("the heap grew by %.0f bytes", second-first)
	}
}
