package intents

import (
	"cmp"
	"maps"
	"strings"
	"unicode"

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
	return id, ref.conclude(no)
}

// conclude commits what the referee did of its own accord, or rolls it back.
func (ref *Referee) conclude(no *Refusal) *Refusal {
	writes, _ := ref.room.Resolve()
	if no = first(no, ref.checkWritable(writes)); no != nil {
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
		switch members++; {
		case p.TokenHash == who.TokenHash:
			known = p
		case p.Connected:
			connected++
		case p.Seat == "" && (idlest == nil || p.AwaySince < idlest.AwaySince):
			idlest = p
		}
	}
	if connected >= ref.limits.Peers {
		return "", refuse(Limit, "This room is at its limit of %d peers.", ref.limits.Peers)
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
	ref.room.Note(room.Everyone, &p, choose(seat == "", "came to watch.", "took the "+string(seat)+" seat"+withSecrets(inherited)+"."))
	return p.ID, nil
}

func withSecrets(inherited bool) string {
	return choose(inherited, ", with the secrets of the player before", "")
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
		return "", refuse(Expired, "You are no longer at this table. Join it again.")
	case settings.Closed && !who.Owner:
		return "", refuse(Forbidden, "The owner has closed this room to newcomers.")
	case who.Spectate:
		return "", nil
	case who.Seat != "":
		if no := ref.checkSeat(who.Seat, who.TokenHash, who.Owner); no != nil {
			return "", &Refusal{SeatUnavailable, no.Message}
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
		return refuse(Invalid, "There is no seat %.40q. The seats are %v.", seat, scene.Seats())
	case sitter != nil:
		return refuse(Restricted, "%s has the %s seat. Choose another.", sitter.Name, seat)
	case ref.room.Reserved(seat) && !consent && ref.room.Settings().Former[seat] != tokenHash:
		return refuse(Restricted, "The %s seat still has its last player's secrets. Ask an owner to seat you there.", seat)
	}
	return nil
}

// seat moves a member to a seat, or with "" out of theirs.
func (ref *Referee) seat(member *room.Player, seat scene.Seat) {
	p := *ref.room.Player(member.ID)
	ref.releaseAll(p.ID)
	if p.Seat != "" {
		ref.remember(p.Seat, p.TokenHash)
	}
	if p.Seat = seat; p.Role != scene.RoleOwner {
		p.Role = choose(seat == "", scene.RoleSpectator, scene.RolePlayer)
	}
	if avatar := ref.room.Entity(p.Avatar); avatar != nil {
		ref.room.Remove(avatar)
		p.Avatar = ""
	}
	ref.room.PutPlayer(p)
}

func (ref *Referee) remember(seat scene.Seat, tokenHash string) {
	settings := ref.room.Settings()
	former := map[scene.Seat]string{}
	maps.Copy(former, settings.Former)
	former[seat], settings.Former = tokenHash, former
	ref.room.Configure(settings)
}

// Embody gives a seated player whose client is in sync their avatar (rule H10).
func (ref *Referee) Embody(player string) {
	ref.embody(player)
	ref.conclude(nil)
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
		ref.room.Note(room.Everyone, p, "left.")
		ref.dismiss(p, true)
		if ref.conclude(nil) != nil {
			ref.Disconnect(player)
		}
	}
}

func (ref *Referee) releaseAll(player string) {
	for _, e := range ref.room.Holds(player) {
		if ref.room.Release(e); e.Hand != "" {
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
				ref.remember(seat, "")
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
	due := func(at int64) bool {
		if at > ref.room.Now && (next == 0 || at < next) {
			next = at
		}
		return at <= ref.room.Now
	}
	ownerHere, ownerSeen := false, ref.ownerLeft
	for p := range ref.room.Players() {
		if p.Role == scene.RoleOwner {
			ownerHere, ownerSeen = ownerHere || p.Connected, max(ownerSeen, p.AwaySince)
		}
		if !p.Connected && due(p.AwaySince+awayLimit) {
			ref.room.Note(room.Everyone, p, "left.")
			ref.dismiss(p, true)
		}
	}
	if ref.room.Settings().EditMode && !ownerHere && due(ownerSeen+ownerlessLimit) {
		ref.setEditMode(false)
		ref.room.Note(room.Everyone, nil, "Edit mode ended, because no owner is here.")
	}
	ref.conclude(nil)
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
