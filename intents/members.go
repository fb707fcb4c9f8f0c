package intents

import (
	"cmp"
	"fmt"
	"maps"
	"strings"
	"unicode"

	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

// In milliseconds.
const (
	awayLimit      = 10 * 60_000 // rule A8
	ownerlessLimit = 60_000      // rule A5
)

const longestName = 32

// The reasons for refusing an Applicant, beside Forbidden, Limit and Unavailable.
const (
	SeatUnavailable Reason = "seat"
	Expired         Reason = "expired"
)

// Applicant is someone at the door.
type Applicant struct {
	Name     string
	Seat     scene.Seat
	Spectate bool
	Device   scene.Device
	// Owner is whether they hold the owner link.
	Owner bool
	// TokenHash is of the token that they brought if Returning, and else of the one they will get.
	TokenHash string
	Returning bool
}

// Admit lets someone in, or back in, and returns their player's id.
func (ref *Referee) Admit(who Applicant) (string, *Refusal) {
	id, no := ref.admit(who)
	return id, ref.commitOrRollBack(no)
}

// commitOrRollBack commits what the referee did of its own accord, or rolls it back.
func (ref *Referee) commitOrRollBack(no *Refusal) *Refusal {
	writes, _ := ref.room.Resolve()
	no = first(no, ref.checkWritable(writes))
	if no != nil {
		ref.room.Rollback()
	} else {
		ref.room.Commit()
	}
	return no
}

func (ref *Referee) admit(who Applicant) (string, *Refusal) {
	var known, idlest *room.Player
	members, connected := 0, 0
	for p := range ref.room.Players() {
		members++
		switch {
		case p.TokenHash == who.TokenHash:
			known = p
		case p.Connected:
			connected++
		case p.Seat == "" && (idlest == nil || p.AwaySince < idlest.AwaySince):
			idlest = p
		}
	}
	if connected >= ref.limits.Peers {
		return "", refuse(Limit, words.TooManyPeers(ref.limits.Peers))
	}
	p := room.Player{TokenHash: who.TokenHash}
	if known != nil {
		p = *known
	}
	p.Connected, p.AwaySince, p.Device = true, 0, choose(who.Device == scene.VR, scene.VR, scene.Desktop)
	if who.Owner {
		p.Role = scene.RoleOwner
	}
	if known != nil {
		ref.releaseAll(p.ID)
		ref.room.PutPlayer(p)
		return p.ID, nil
	}
	seat, no := ref.seatFor(who)
	if no != nil {
		return "", no
	}
	if members >= 2*ref.limits.Peers && idlest != nil {
		ref.dismiss(idlest, true)
	}
	p.ID, p.Name, p.Role = ref.room.NewID(), cleanName(who.Name), cmp.Or(p.Role, scene.RoleSpectator)
	ref.room.PutPlayer(p)
	inherited := ref.room.Reserved(seat) && !who.Returning
	ref.seat(&p, seat)
	ref.room.Note(room.Everyone, &p, choose(seat == "", words.CameToWatch, tookSeat(ref.room.Called(seat), inherited)))
	return p.ID, nil
}

func tookSeat(seat scene.SeatLabel, withSecrets bool) words.Sentence {
	return choose(withSecrets, words.TookSeatWithSecrets, words.TookSeat)(seat)
}

// seatFor returns a newcomer's seat. One who stayed away too long gets their old seat back while it is free.
func (ref *Referee) seatFor(who Applicant) (scene.Seat, *Refusal) {
	settings := ref.room.Settings()
	switch {
	case who.Returning:
		for _, seat := range scene.Seats() {
			if settings.Former[seat] == who.TokenHash && ref.room.Seated(seat) == nil {
				return seat, nil
			}
		}
		return "", refuse(Expired, words.NoLongerAtTable)
	case settings.Closed && !who.Owner:
		return "", refuse(Forbidden, words.RoomClosed)
	case who.Spectate:
		return "", nil
	case who.Seat != "":
		if no := ref.checkSeat(who.Seat, who.TokenHash, who.Owner); no != nil {
			no.Reason = SeatUnavailable
			return "", no
		}
		return who.Seat, nil
	}
	for _, s := range ref.room.SeatOrder() {
		if ref.checkSeat(s.Seat, who.TokenHash, false) == nil {
			return s.Seat, nil
		}
	}
	return "", nil
}

// checkSeat is rule A8: a seat with secrets passes to another only with an owner's consent.
func (ref *Referee) checkSeat(seat scene.Seat, tokenHash string, consent bool) *Refusal {
	switch sitter := ref.room.Seated(seat); {
	case seat.Index() < 0:
		return refuse(Invalid, words.NoSuchSeat(seat, fmt.Sprint(scene.Seats())))
	case sitter != nil:
		return refuse(Restricted, words.SeatTaken(sitter.Name, ref.room.Called(seat)))
	case ref.room.Reserved(seat) && !consent && ref.room.Settings().Former[seat] != tokenHash:
		return refuse(Restricted, words.SeatReserved(ref.room.Called(seat)))
	}
	return nil
}

// seat moves a member to a seat, or with "" out of theirs.
func (ref *Referee) seat(member *room.Player, seat scene.Seat) {
	p := *ref.room.Player(member.ID)
	ref.releaseAll(p.ID)
	if p.Seat != "" {
		ref.rememberSitter(p.Seat, p.TokenHash)
	}
	p.Seat = seat
	if p.Role != scene.RoleOwner {
		p.Role = choose(seat == "", scene.RoleSpectator, scene.RolePlayer)
	}
	if avatar := ref.room.Entity(p.Avatar); avatar != nil {
		ref.room.Remove(avatar)
		p.Avatar = ""
	}
	ref.room.PutPlayer(p)
}

func (ref *Referee) rememberSitter(seat scene.Seat, tokenHash string) {
	settings := ref.room.Settings()
	former := map[scene.Seat]string{}
	maps.Copy(former, settings.Former)
	former[seat], settings.Former = tokenHash, former
	ref.room.Configure(settings)
}

// Embody gives a seated player whose client is in sync their avatar (rule H10).
func (ref *Referee) Embody(player string) {
	ref.embody(player)
	ref.commitOrRollBack(nil)
}

func (ref *Referee) embody(player string) {
	member := ref.room.Player(player)
	if member == nil || member.Seat == "" || member.Avatar != "" {
		return
	}
	p := *member
	p.Avatar = ref.room.NewID()
	ref.room.Add(room.State{
		ID: p.Avatar, Prefab: "avatar", Claim: room.Claim{Player: p.ID, Lock: true},
		Local:  scene.Transform{Pose: ref.room.HeadPose(p.Seat), Scale: scene.Identity().Scale},
		Traits: scene.Traits{Label: p.Name, BodyType: scene.Kinematic},
	})
	ref.room.PutPlayer(p)
}

// Silence ends the holds of a player who has not been heard for a while (rule G8).
func (ref *Referee) Silence(player string) {
	ref.releaseAll(player)
	ref.room.ShowMarkers(player, 0)
	ref.room.Commit()
}

// Disconnect marks a player as away. They keep their seat, hand and claims (rule A8).
func (ref *Referee) Disconnect(player string) {
	if member := ref.room.Player(player); member != nil {
		p := *member
		p.Connected, p.AwaySince = false, ref.room.Now
		ref.room.PutPlayer(p)
		ref.Silence(player)
	}
}

// Leave removes a player who has said goodbye.
func (ref *Referee) Leave(player string) {
	if p := ref.room.Player(player); p != nil {
		ref.room.Note(room.Everyone, p, words.Left)
		ref.dismiss(p, true)
		if no := ref.commitOrRollBack(nil); no != nil {
			ref.Disconnect(player)
		}
	}
}

func (ref *Referee) releaseAll(player string) {
	for _, e := range ref.room.Holds(player) {
		ref.room.Release(e)
		if e.Hand != "" {
			ref.room.Fan(e.Hand, ref.room.Hand(e.Hand))
		}
	}
}

// dismiss removes a member with their avatar and claims. Their hand stays with the seat.
func (ref *Referee) dismiss(p *room.Player, mayReturn bool) {
	ref.seat(p, "")
	if !mayReturn {
		for _, seat := range scene.Seats() {
			if ref.room.Settings().Former[seat] == p.TokenHash {
				ref.rememberSitter(seat, "")
			}
		}
	}
	for e := range ref.room.Claimed() {
		if e.Claim.Player == p.ID {
			ref.room.Edit(e, func(s *room.State) { s.Claim = room.Claim{} })
		}
	}
	if p.Role == scene.RoleOwner {
		ref.ownerLeft = max(ref.ownerLeft, choose(p.Connected, ref.room.Now, p.AwaySince))
	}
	ref.room.RemovePlayer(p.ID)
}

// Expire lets go of players who have been away too long, and ends edit mode once no owner has
// been there for a minute. It returns when to call it next, in Unix milliseconds, or 0.
func (ref *Referee) Expire() (next int64) {
	whenDue := func(at int64, do func()) {
		if at <= ref.room.Now {
			do()
		} else if next == 0 || at < next {
			next = at
		}
	}
	ownerHere, ownerSeen := false, ref.ownerLeft
	for p := range ref.room.Players() {
		if p.Role == scene.RoleOwner {
			ownerHere, ownerSeen = ownerHere || p.Connected, max(ownerSeen, p.AwaySince)
		}
		if !p.Connected {
			whenDue(p.AwaySince+awayLimit, func() {
				ref.room.Note(room.Everyone, p, words.Left)
				ref.dismiss(p, true)
			})
		}
	}
	if ref.room.Settings().EditMode && !ownerHere {
		whenDue(ownerSeen+ownerlessLimit, func() {
			ref.setEditMode(false)
			ref.room.Note(room.Everyone, nil, words.EditModeEnded)
		})
	}
	ref.commitOrRollBack(nil)
	return next
}

// cleanName returns a name that is one short line, and that cannot reorder the text around it.
func cleanName(name string) string {
	letters := []rune(oneLine(name))
	return cmp.Or(string(letters[:min(len(letters), longestName)]), "Guest")
}

func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)
	}), " ")
}
