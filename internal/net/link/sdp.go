package link

import (
	"fmt"
	"net/netip"
	"strings"
)

// withCandidates replaces the candidates of a session description, whose one section is last. The
// first address is preferred. With none, the other side learns ours from the first packet.
func withCandidates(sdp string, addresses []netip.AddrPort) string {
	var out strings.Builder
	for _, line := range sdpLines(sdp) {
		if !strings.HasPrefix(line, "a=candidate") && !strings.HasPrefix(line, "a=end-of-candidates") {
			out.WriteString(line + "\r\n")
		}
	}
	for n, address := range addresses {
		const hostPriority = 126<<24 | 0xffff<<8 | 255 // RFC 8445, 5.1.2.1
		fmt.Fprintf(&out, "a=candidate:%d 1 udp %d %s %d typ host\r\n",
			n+1, hostPriority-n<<8, address.Addr().Unmap().WithZone(""), address.Port())
	}
	if len(addresses) > 0 {
		out.WriteString("a=end-of-candidates\r\n")
	}
	return out.String()
}

// onlyData reports whether a session description has data channels and no audio or video.
func onlyData(sdp string) bool {
	sections, data := 0, false
	for _, line := range sdpLines(sdp) {
		if strings.HasPrefix(line, "m=") {
			sections++
			data = strings.HasPrefix(line, "m=application ")
		}
	}
	return sections == 1 && data
}

// sdpLines splits at either line ending, so that no parser finds a line that we did not see.
func sdpLines(sdp string) []string {
	lines := strings.FieldsFunc(sdp, func(r rune) bool { return r == '\r' || r == '\n' })
	for n, line := range lines {
		lines[n] = strings.TrimLeft(line, " \t")
	}
	return lines
}
