package link

import (
	"net/netip"
	"slices"

	"github.com/pion/ice/v4"
	"github.com/pion/sdp/v3"
)

// withCandidates replaces the candidates of a session description. The first address is preferred.
// With none, the other side learns ours from the first packet. A description with anything but one
// section for data channels is ErrMalformed.
func withCandidates(text string, addresses []netip.AddrPort) (string, error) {
	var session sdp.SessionDescription
	if err := session.UnmarshalString(text); err != nil {
		return "", malformed("the session description cannot be read: %v", err)
	}
	if len(session.MediaDescriptions) != 1 || session.MediaDescriptions[0].MediaName.Media != "application" {
		return "", malformed("a session description must have one section, for data channels")
	}
	section := session.MediaDescriptions[0]
	session.Attributes = slices.DeleteFunc(session.Attributes, isAboutCandidates)
	section.Attributes = slices.DeleteFunc(section.Attributes, isAboutCandidates)
	for n, address := range addresses {
		const hostPriority = 126<<24 | 0xffff<<8 | 255 // RFC 8445, 5.1.2.1
		candidate, err := ice.NewCandidateHost(&ice.CandidateHostConfig{
			Network: "udp", Component: ice.ComponentRTP, Priority: uint32(hostPriority - n<<8),
			Address: address.Addr().Unmap().WithZone("").String(), Port: int(address.Port()),
		})
		if err != nil {
			return "", err
		}
		section.WithValueAttribute(sdp.AttrKeyCandidate, candidate.Marshal())
	}
	if len(addresses) > 0 {
		section.WithPropertyAttribute(sdp.AttrKeyEndOfCandidates)
	}
	written, err := session.Marshal()
	return string(written), err
}

func isAboutCandidates(a sdp.Attribute) bool {
	return a.IsICECandidate() || a.Key == sdp.AttrKeyEndOfCandidates
}
