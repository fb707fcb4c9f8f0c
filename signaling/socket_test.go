package signaling_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"slices"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"github.com/baize/baize/host/client"
	"github.com/baize/baize/internal/net/link"
	"github.com/baize/baize/internal/net/wire"
	"github.com/baize/baize/room/scene"
	"github.com/baize/baize/signaling"
)

var transports = []string{link.WebRTC, link.WebSocket}

func (f *fixture) socketURL(r room) string { return f.url + "/api/rooms/" + r.ID + "/socket" }

func (f *fixture) dial(r room, transport string, seat scene.Seat) (link.Link, error) {
	l, err := link.Dial(f.ctx, f.socketURL(r), wire.Hello{Name: "Raw", Seat: seat}, link.DialOptions{Transport: transport})
	if err == nil {
		f.Cleanup(l.Close)
	}
	return l, err
}

// await skips to the next message of a type.
func (f *fixture) await(l link.Link, kind string) (found wire.Bye) {
	f.Helper()
	for found.Type != kind {
		message, err := l.Receive(f.ctx)
		f.check(err)
		if !message.Datagram {
			f.check(json.Unmarshal(message.Data, &found))
		}
	}
	return found
}

// plays has the first client relabel the box, and all of them see it.
func (f *fixture) plays(label string, clients ...*client.Client) {
	f.Helper()
	_, err := clients[0].Do(f.ctx, client.Intent{"type": "set", "id": "box", "label": label})
	f.check(err)
	for _, c := range clients {
		f.check(c.Sync(f.ctx))
		if box, _ := c.Entity("box"); box.Label != label {
			f.Fatalf("the label is %q, want %q", box.Label, label)
		}
	}
}

func TestPeersOfBothTransportsShareARoomAndTheLogKeepsItsSecrets(t *testing.T) {
	f := start(t, signaling.Options{})
	r := f.create()
	ada, bob := f.join(r.OwnerURL, link.WebRTC), f.join(r.URL, link.WebSocket)
	f.plays("shared", ada, bob)
	f.check(ada.Leave(f.ctx))
	f.stop()
	for _, secret := range []string{r.ID, r.OwnerToken, ada.Token(), bob.Token()} {
		if strings.Contains(f.logged(), secret) {
			t.Errorf("the log holds %q:\n%s", secret, f.logged())
		}
	}
}

func TestAFallbackLogsThePortToOpen(t *testing.T) {
	t.Parallel()
	deaf, err := net.ListenUDP("udp", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		t.Fatal(err)
	}
	defer deaf.Close()
	f := start(t, signaling.Options{PublicAddresses: []string{deaf.LocalAddr().String()}})
	r := f.create()
	f.join(r.URL, link.WebSocket)
	hint := fmt.Sprintf("Open UDP port %d", f.udp.LocalAddr().(*net.UDPAddr).Port)
	if strings.Contains(f.logged(), hint) {
		t.Error("a peer that wanted no WebRTC caused the hint")
	}
	f.check(f.udp.Close())
	if transport := f.join(r.URL, link.Auto).Stats().Transport; transport != link.WebSocket || !strings.Contains(f.logged(), hint) {
		t.Errorf("over %s, with the log:\n%s", transport, f.logged())
	}
}

func TestARefusalAtTheDoorNamesItsCause(t *testing.T) {
	for cause, limits := range map[string]signaling.Limits{
		"is 1 connections": {Connections: 1},
		"of 1 connections": {ConnectionsPerAddress: 1},
		"1 joins a minute": {JoinsPerMinute: 1},
	} {
		t.Run(cause, func(t *testing.T) {
			f := start(t, signaling.Options{Limits: limits})
			r := f.create()
			first := f.join(r.URL, link.WebSocket)
			_, err := f.dial(r, link.Auto, "")
			if bye, ok := errors.AsType[*wire.Bye](err); !ok || bye.Reason != wire.ByeLimit || !strings.Contains(bye.Message, cause) {
				t.Errorf("got %v", err)
			}
			f.plays("undisturbed", first)
		})
	}
	_, err := start(t, signaling.Options{}).dial(room{ID: "nothing"}, link.Auto, "")
	if bye, ok := errors.AsType[*wire.Bye](err); !ok || bye.Reason != wire.ByeNotFound {
		t.Errorf("an unknown room: %v", err)
	}
}

func TestAMalformedMessageEndsThatConnectionAndNothingElse(t *testing.T) {
	f := start(t, signaling.Options{})
	r := f.create()
	bystander := f.join(r.URL, link.WebRTC)
	for name, message := range map[string]link.Message{
		"not JSON":                  {Data: []byte("{")},
		"a field of the wrong type": {Data: []byte(`{"type": "intent", "seq": "one"}`)},
		"too large once inflated":   {Data: []byte(strings.Repeat(" ", 1<<20))},
		"an unreadable datagram":    {Data: []byte{0xff}, Datagram: true},
	} {
		for _, transport := range transports {
			t.Run(name+" over "+transport, func(t *testing.T) {
				f := f.in(t)
				l, err := f.dial(r, transport, "")
				f.check(err)
				f.await(l, wire.TypeUpdate)
				if !message.Datagram {
					f.check(l.Send(message.Data))
				} else if !l.SendDatagram(message.Data) {
					t.Fatal("the datagram was skipped")
				}
				if bye := f.await(l, wire.TypeBye); bye.Reason != wire.ByeMalformed || bye.Message == "" {
					t.Errorf("got %+v", bye)
				}
				for err == nil {
					_, err = l.Receive(f.ctx)
				}
				if !errors.Is(err, link.ErrClosed) {
					t.Errorf("the connection did not end: %v", err)
				}
				f.plays(name, bystander)
			})
		}
	}
}

func TestOneOfTenPeersStopsReadingAndTheOtherNineNoticeNothing(t *testing.T) {
	t.Parallel()
	f := start(t, signaling.Options{})
	r := f.createFrom(strings.NewReader(`{"entities": [
		{"id": "box", "prefab": "block", "bodyType": "kinematic"},
		{"id": "diary", "prefab": "block", "bodyType": "kinematic", "position": [5, 0, 0], "metadata": {"text": "` + strings.Repeat("a", 3400) + `"}}
	], "zones": [{"id": "z", "kind": "hidden", "position": [5, 0, 0], "size": [2, 2, 2], "seats": ["red"]}]}`))
	frozen, err := f.dial(r, link.WebRTC, "red")
	f.check(err)
	f.await(frozen, wire.TypeUpdate)
	var nine []*client.Client
	for n := range 9 {
		nine = append(nine, f.join(r.URL, transports[n%2]))
	}
	connected := func() int {
		return len(slices.DeleteFunc(nine[0].Table().Players, func(p scene.Player) bool { return !p.Connected }))
	}
	f.plays("ten", nine...)
	if connected() != 10 {
		t.Fatalf("%d are connected", connected())
	}
	// It keeps talking, so only its backlog can end its connection. Each relabelling of its hidden
	// piece adds to that, without the cost of sending as much to everyone.
	for seq := 1; connected() == 10; f.plays(fmt.Sprint(seq), nine...) {
		for range 100 {
			_ = frozen.Send(fmt.Appendf(nil, `{"type": "intent", "seq": %d, "intent": {"type": "set", "id": "diary", "label": "%[1]d"}}`, seq))
			seq++
		}
	}
	f.plays("nine", nine...)
	if connected() != 9 {
		t.Errorf("%d are connected", connected())
	}
	if bye := f.await(frozen, wire.TypeBye); bye.Reason != wire.ByeSlow || !bye.Retry {
		t.Errorf("on waking it reads %+v", bye)
	}
}

func TestStoppingTellsEveryPeerToComeBack(t *testing.T) {
	f := start(t, signaling.Options{})
	r := f.create()
	var links []link.Link
	for _, transport := range transports {
		l, err := f.dial(r, transport, "")
		f.check(err)
		f.await(l, wire.TypeUpdate)
		links = append(links, l)
	}
	silent, _, err := websocket.Dial(f.ctx, f.socketURL(r), nil)
	f.check(err)
	defer func() { _ = silent.CloseNow() }()
	f.stop()
	for _, l := range links {
		if bye := f.await(l, wire.TypeBye); bye.Reason != wire.ByeUnavailable || !bye.Retry {
			t.Errorf("over %s: %+v", l.Transport(), bye)
		}
	}
	if _, message, err := silent.Read(f.ctx); err != nil || !strings.Contains(string(message), `"retry":true`) {
		t.Errorf("in the handshake: %s, %v", message, err)
	}
}
