package link

import (
	"fmt"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"github.com/pion/sdp/v3"
)

// opusWishes ask a browser to mend single losses, and to send next to nothing while its player is silent.
const opusWishes = "minptime=10;useinbandfec=1;usedtx=1;maxaveragebitrate=32000"

// format has the numbers on which a call's two sides have agreed. red and level are 0 if they are not used.
type format struct{ opus, red, level uint8 }

// readCallOffer returns an offer without its candidates, and how many lanes it has.
func readCallOffer(text string) (offer string, sections int, err error) {
	session, err := readSession(text)
	if err != nil {
		return "", 0, err
	}
	if len(session.MediaDescriptions) > Lanes {
		return "", 0, malformed("a call has at most %d sections", Lanes)
	}
	for _, section := range session.MediaDescriptions {
		if section.MediaName.Media != "audio" {
			return "", 0, malformed("a call carries only audio, not %.20q", section.MediaName.Media)
		}
	}
	if _, err := formatOf(session); err != nil {
		return "", 0, err
	}
	offer, err = writeSession(session, nil, nil)
	return offer, len(session.MediaDescriptions), err
}

// writeCallAnswer puts our candidates and wishes in an answer.
func writeCallAnswer(text string, udp, tcp []netip.AddrPort) (string, format, error) {
	session, err := readSession(text)
	if err != nil {
		return "", format{}, err
	}
	agreed, err := formatOf(session)
	if err != nil {
		return "", format{}, err
	}
	opus := fmt.Sprintf("%d ", agreed.opus)
	for _, section := range session.MediaDescriptions {
		for n, a := range section.Attributes {
			if a.Key == "fmtp" && strings.HasPrefix(a.Value, opus) {
				section.Attributes[n].Value = opus + opusWishes
			}
		}
	}
	text, err = writeSession(session, udp, tcp)
	return text, agreed, err
}

// alsoAt returns the addresses, and each of them at another port unless that is 0.
func alsoAt(port uint16, addresses []netip.AddrPort) []netip.AddrPort {
	all := slices.Clone(addresses)
	for _, address := range addresses {
		if other := netip.AddrPortFrom(address.Addr(), port); port != 0 && !slices.Contains(all, other) {
			all = append(all, other)
		}
	}
	return all
}

// formatOf reads the first section, since bundled sections give a number the same meaning.
func formatOf(session *sdp.SessionDescription) (f format, err error) {
	if len(session.MediaDescriptions) == 0 {
		return f, malformed("a call needs a section for audio")
	}
	for _, a := range session.MediaDescriptions[0].Attributes {
		first, meaning, _ := strings.Cut(strings.ToLower(a.Value), " ")
		first, _, _ = strings.Cut(first, "/")
		number, err := strconv.ParseUint(first, 10, 7)
		switch {
		case err != nil:
		case a.Key == "rtpmap" && meaning == "opus/48000/2" && f.opus == 0:
			f.opus = uint8(number)
		case a.Key == "rtpmap" && meaning == "red/48000/2":
			f.red = uint8(number)
		case a.Key == "extmap" && meaning == sdp.AudioLevelURI && number < 15:
			f.level = uint8(number)
		}
	}
	if f.opus == 0 {
		return f, malformed("a call's sound must be Opus")
	}
	return f, nil
}
