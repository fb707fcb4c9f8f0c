package link

import (
	"bytes"
	"net"
	"net/netip"
	"testing"
)

func TestASocketSortsABurstInOrderAndAnswersEitherFamily(t *testing.T) {
	for _, loopback := range []string{"127.0.0.1", "::1"} {
		t.Run(loopback, func(t *testing.T) {
			address := &net.UDPAddr{IP: net.ParseIP(loopback)}
			other, err := net.ListenUDP("udp", address)
			if err != nil {
				t.Skip(err)
			}
			defer other.Close()
			s := must(newUDPSocket(must(net.ListenUDP("udp", nil)))) // of both families, as a server's is
			defer s.Close()
			address.Port = s.LocalAddr().(*net.UDPAddr).Port
			const burst = 30
			for n := range byte(burst) {
				must(other.WriteToUDP([]byte{n + 1}, address))
			}

			var got, want []byte
			claim := func(packet []byte, _ netip.AddrPort) bool {
				got = append(got, packet...)
				return packet[0]%5 != 0
			}
			buffer := make([]byte, 10)
			for last := byte(5); last <= burst; last += 5 {
				n, from, err := s.receive(buffer, claim)
				want = append(want, last-4, last-3, last-2, last-1, last)
				if err != nil || n != 1 || buffer[0] != last || !bytes.Equal(got, want) {
					t.Fatalf("got %v after %v, %v", buffer[:n], got, err)
				}
				s.send([]byte("ok"), new(newDestination(plainAddress(from))))
				if answer := buffer[:must(other.Read(buffer))]; string(answer) != "ok" {
					t.Fatalf("the answer is %q", answer)
				}
			}
		})
	}
}

func TestTooLongAPacketIsCutAndIsNoError(t *testing.T) {
	s := must(newUDPSocket(loopbackUDP(t)))
	must(loopbackUDP(t).WriteTo(make([]byte, 9000), s.LocalAddr()))
	if n, _, err := s.receive(make([]byte, 10), func([]byte, netip.AddrPort) bool { return false }); n != 10 || err != nil {
		t.Fatalf("got %d bytes, %v", n, err)
	}
}
