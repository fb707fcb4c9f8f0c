package link

import (
	"net/netip"
	"slices"

	"github.com/pion/ice/v4"
	"github.com/pion/sdp/v3"
)

func readSession(text string) (*sdp.SessionDescription, error) {
	var session sdp.SessionDescription
	if err := session.UnmarshalString(text); err != nil {
		return nil, malformed("the session description cannot be read: %v", err)
	}
	return &session, nil
}

// writeSession gives a session, which has a section, only these candidates. UDP is preferred to TCP.
func writeSession(session *sdp.SessionDescription, udp, tcp []netip.AddrPort) (string, error) {
	session.Attributes = slices.DeleteFunc(session.Attributes, isAboutCandidates)
	for _, section := range session.MediaDescriptions {
		section.Attributes = slices.DeleteFunc(section.Attributes, isAboutCandidates)
	}
	section := session.MediaDescriptions[0]
	for n, address := range slices.Concat(udp, tcp) {
		const hostPriority = 126<<24 | 0xffff<<8 | 255 // RFC 8445, 5.1.2.1
		config := ice.CandidateHostConfig{
			Network: "udp", Component: ice.ComponentRTP, Priority: uint32(hostPriority - n<<8),
			Address: address.Addr().Unmap().WithZone("").String(), Port: int(address.Port()),
		}
		if n >= len(udp) {
			config.Network, config.TCPType, config.Priority = "tcp", ice.TCPTypePassive, config.Priority/2
		}
		candidate, err := ice.NewCandidateHost(&config)
		if err != nil {
			return "", err
		}
		section.WithValueAttribute(sdp.AttrKeyCandidate, candidate.Marshal())
	}
	if len(udp) > 0 {
		section.WithPropertyAttribute(sdp.AttrKeyEndOfCandidates)
	}
	written, err := session.Marshal()
	return string(written), err
}

func isAboutCandidates(a sdp.Attribute) bool {
	return a.IsICECandidate() || a.Key == sdp.AttrKeyEndOfCandidates
}
