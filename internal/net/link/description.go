package link

import (
	"cmp"
	"net/netip"
	"strconv"

	"github.com/pion/ice/v4"
	"github.com/pion/sdp/v3"
)

// maxAttribute is the limit of RFC 8839 on a name or a password, and is ample for the rest.
const maxAttribute = 256

// description is what a link needs of an offer or an answer.
type description struct {
	credentials
	fingerprint string
	// mid names the one section.
	mid string
	// begins says that its side begins the DTLS handshake.
	begins     bool
	candidates []netip.AddrPort
}

// offer has no candidates: the host learns our address from the first packet.
func (c *channels) offer() (string, error) { return c.describe("0", "actpass", nil) }

// answer ignores the offer's candidates, so the host never sends to an address that a client names.
func (c *channels) answer(offer string, addresses []netip.AddrPort) (string, error) {
	remote, err := readDescription(offer)
	if err != nil {
		return "", err
	}
	remote.candidates = nil
	c.connect(remote)
	if remote.begins {
		return c.describe(remote.mid, "passive", addresses)
	}
	return c.describe(remote.mid, "active", addresses)
}

func (c *channels) describe(mid, setup string, addresses []netip.AddrPort) (string, error) {
	session, err := sdp.NewJSEPSessionDescription(false)
	if err != nil {
		return "", err
	}
	section := &sdp.MediaDescription{
		MediaName: sdp.MediaName{
			Media: "application", Port: sdp.RangedPort{Value: 9}, Protos: []string{"UDP", "DTLS", "SCTP"}, Formats: []string{"webrtc-datachannel"},
		},
		ConnectionInformation: &sdp.ConnectionInformation{NetworkType: "IN", AddressType: "IP4", Address: &sdp.Address{Address: "0.0.0.0"}},
	}
	section.WithValueAttribute(sdp.AttrKeyMID, mid).WithICECredentials(c.own.name, c.own.password).
		WithValueAttribute("fingerprint", c.port.identity.Fingerprint).WithValueAttribute(sdp.AttrKeyConnectionSetup, setup).
		WithValueAttribute("sctp-port", "5000").WithValueAttribute("max-message-size", strconv.Itoa(maxFrame))
	return writeSession(session.WithValueAttribute(sdp.AttrKeyGroup, "BUNDLE "+mid).WithMedia(section), addresses, nil)
}

// readDescription returns ErrMalformed for anything but one section for data channels.
func readDescription(text string) (d description, err error) {
	session, err := readSession(text)
	if err != nil {
		return d, err
	}
	if len(session.MediaDescriptions) != 1 || session.MediaDescriptions[0].MediaName.Media != "application" {
		return d, malformed("a session description must have one section, for data channels")
	}
	section := session.MediaDescriptions[0]
	attribute := func(key string) string {
		own, _ := section.Attribute(key)
		shared, _ := session.Attribute(key)
		return cmp.Or(own, shared)
	}
	for _, need := range []struct {
		key   string
		value *string
	}{{"ice-ufrag", &d.name}, {"ice-pwd", &d.password}, {"fingerprint", &d.fingerprint}, {sdp.AttrKeyMID, &d.mid}} {
		*need.value = attribute(need.key)
		if *need.value == "" || len(*need.value) > maxAttribute {
			return d, malformed("a session description needs a=%s, of at most %d bytes", need.key, maxAttribute)
		}
	}
	d.begins = attribute(sdp.AttrKeyConnectionSetup) == "active"
	for _, a := range section.Attributes {
		if address, ok := readCandidate(a); ok && len(d.candidates) < maxPaths {
			d.candidates = append(d.candidates, address)
		}
	}
	return d, nil
}

func readCandidate(a sdp.Attribute) (address netip.AddrPort, ok bool) {
	if !a.IsICECandidate() {
		return address, false
	}
	candidate, err := ice.UnmarshalCandidate(a.Value)
	if err != nil || !candidate.NetworkType().IsUDP() {
		return address, false
	}
	ip, err := netip.ParseAddr(candidate.Address())
	return netip.AddrPortFrom(ip.Unmap(), uint16(candidate.Port())), err == nil
}
