package link

import (
	"errors"
	"net"
	"net/netip"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/pion/rtp"
	"github.com/pion/transport/v5/packetio"
)

func callPort(t *testing.T) *Port {
	t.Helper()
	port, err := NewPort(loopbackUDP(t))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = port.Close() })
	return port
}

// onlyTCP returns an address at which the port takes no UDP.
func onlyTCP(t *testing.T, port *Port) netip.AddrPort {
	t.Helper()
	tcp, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = tcp.Close() })
	go func() {
		for conn, err := tcp.Accept(); err == nil; conn, err = tcp.Accept() {
			port.ServeICE(conn)
		}
	}()
	return tcp.Addr().(*net.TCPAddr).AddrPort()
}

func TestACallCarriesSoundBothWays(t *testing.T) {
	for name, overTCP := range map[string]bool{"over UDP": false, "over TCP": true} {
		t.Run(name, func(t *testing.T) {
			port := callPort(t)
			address := port.Address()
			if overTCP {
				address = onlyTCP(t, port)
			}
			var host *Call
			echoes := make(chan Sound, 1000)
			peer, err := dialCall(t.Context(), overTCP, func(offer string) (answer string, err error) {
				host, answer, err = port.AnswerCall(offer, []netip.AddrPort{address}, []netip.AddrPort{address}, func(s Sound) {
					s.Source = uint32(s.Level)
					host.Send(Lanes-1, s)
				})
				return answer, err
			}, func(s Sound) { echoes <- Sound{Source: s.Source, Payload: []byte(string(s.Payload))} })
			if err != nil {
				t.Fatal(err)
			}
			defer host.Close()
			defer peer.Close()
			for seq := uint16(0); len(echoes) == 0; seq++ {
				peer.Send(0, Sound{Seq: seq, Level: 42, Payload: []byte("hello")})
				select {
				case <-peer.Ended():
					t.Fatal("the call ended")
				case <-time.After(20 * time.Millisecond):
				}
			}
			if got := <-echoes; got.Source != 42 || string(got.Payload) != "hello" {
				t.Errorf("the echo is %+v", got)
			}
		})
	}
}

func TestACallClosesWhileItsSoundIsBeingHeard(t *testing.T) {
	port := callPort(t)
	var host *Call
	hearing, closed := newOnceEvent(), newOnceEvent()
	peer, err := dialCall(t.Context(), false, func(offer string) (answer string, err error) {
		host, answer, err = port.AnswerCall(offer, []netip.AddrPort{port.Address()}, nil, func(Sound) {
			hearing.set()
			<-closed.done
		})
		return answer, err
	}, func(Sound) {})
	if err != nil {
		t.Fatal(err)
	}
	defer peer.Close()
	defer closed.set()
	go func() {
		<-hearing.done
		host.Close()
		closed.set()
	}()
	for seq := range uint16(2000) {
		peer.Send(0, Sound{Seq: seq, Payload: []byte("hello")})
		select {
		case <-closed.done:
			return
		case <-time.After(10 * time.Millisecond):
		}
	}
	t.Fatal("the call does not close")
}

const (
	callHead    = "v=0\r\no=- 1 1 IN IP4 0.0.0.0\r\ns=-\r\nt=0 0\r\n"
	opusSection = "m=audio 9 UDP/TLS/RTP/SAVPF 111\r\na=rtpmap:111 opus/48000/2\r\n"
)

func TestAnAnswerOffersThePagesPortOverTCP(t *testing.T) {
	udp := []netip.AddrPort{netip.MustParseAddrPort("192.0.2.7:8080")}
	for name, test := range map[string]struct {
		pagePort uint16
		want     string
	}{
		"not if there is none":       {0, "udp 8080, tcp 8080"},
		"once if it is the server's": {8080, "udp 8080, tcp 8080"},
		"as well if it is another":   {443, "udp 8080, tcp 8080, tcp 443"},
	} {
		t.Run(name, func(t *testing.T) {
			answer, _, err := writeCallAnswer(callHead+opusSection, udp, alsoAt(test.pagePort, udp))
			var got []string
			for _, match := range regexp.MustCompile(`(udp|tcp) \d+ 192.0.2.7 (\d+)`).FindAllStringSubmatch(answer, -1) {
				got = append(got, match[1]+" "+match[2])
			}
			if strings.Join(got, ", ") != test.want || err != nil {
				t.Errorf("the candidates are %q, with the error %v", got, err)
			}
		})
	}
}

func TestACallIsRefused(t *testing.T) {
	port := callPort(t)
	for name, test := range map[string]struct{ offer, want string }{
		"with video":             {callHead + opusSection + "m=video 9 UDP/TLS/RTP/SAVPF 96\r\n", "only audio"},
		"with a data channel":    {callHead + "m=application 9 UDP/DTLS/SCTP webrtc-datachannel\r\n", "only audio"},
		"with another codec":     {callHead + "m=audio 9 UDP/TLS/RTP/SAVPF 0\r\na=rtpmap:0 PCMU/8000\r\n", "must be Opus"},
		"with too many sections": {callHead + strings.Repeat(opusSection, Lanes+1), "at most 8"},
		"with no section":        {callHead, "needs a section"},
		"with no credentials":    {callHead + opusSection, "cannot be used"},
	} {
		t.Run(name, func(t *testing.T) {
			if _, _, err := port.AnswerCall(test.offer, nil, nil, nil); !errors.Is(err, ErrMalformed) || !strings.Contains(err.Error(), test.want) {
				t.Errorf("the error is %v, want %q", err, test.want)
			}
		})
	}
}

func TestAPeerIsHeldToItsRate(t *testing.T) {
	for name, test := range map[string]struct {
		packets, bytes, sources int
		payloadType             uint8
		want                    int
		ends                    bool
	}{
		"a second of speech passes":     {50, 160, 1, 111, 50, false},
		"too many packets are dropped":  {900, 10, 1, 111, soundPackets, false},
		"too many bytes are dropped":    {100, 1024, 1, 111, soundBytes / 1024, false},
		"too large a packet is dropped": {1, maxSound + 1, 1, 111, 0, false},
		"another codec is dropped":      {50, 160, 1, 96, 0, false},
		"a second stream is dropped":    {50, 160, 2, 111, 25, false},
		"a flood ends the call":         {3 * floodPackets, 10, 1, 111, soundPackets, true},
		"too many sources end the call": {maxStreams + 1, 10, maxStreams + 1, 111, 1, true},
	} {
		t.Run(name, func(t *testing.T) {
			port := callPort(t)
			c, err := newCall(port.settings, port.certificate, true)
			if err != nil {
				t.Fatal(err)
			}
			defer c.Close()
			c.format.Store(&format{opus: 111})
			var from *inlet
			for n := range test.packets {
				if n < test.sources {
					from = c.intake.open(packetio.RTPBufferPacket, uint32(n)).(*inlet)
				}
				header := rtp.Header{Version: 2, PayloadType: test.payloadType, SequenceNumber: uint16(n), SSRC: uint32(n % test.sources)}
				data, _ := rtp.Packet{Header: header, Payload: make([]byte, test.bytes)}.Marshal()
				from.arrive(data, time.Unix(1e9, 0))
			}
			ended := false
			select {
			case <-c.Ended():
				ended = true
			default:
			}
			if heard := len(c.intake.sounds); heard != test.want || ended != test.ends {
				t.Errorf("%d packets passed and ended is %t, want %d and %t", heard, ended, test.want, test.ends)
			}
		})
	}
}

func FuzzCallOffer(f *testing.F) {
	f.Add(callHead + opusSection + "a=candidate:1 1 udp 1 127.0.0.1 9 typ host\r\na=extmap:1/sendonly x\r\n")
	f.Fuzz(func(t *testing.T, text string) {
		if offer, sections, err := readCallOffer(text); err == nil && (sections < 1 || sections > Lanes || strings.Contains(offer, "\na=candidate:")) {
			t.Fatalf("%d sections were taken, in %q", sections, offer)
		}
	})
}
