package intents

import (
	"cmp"
	"slices"

	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

// The reasons for refusing an Applicant, beside Forbidden, Limit and Unavailable.
const (
	SeatUnavailable Reason = "seat"
	Expired         Reason = "expired"
	Knocking        Reason = "knocking"
)

// Applicant is someone at the door.
type Applicant struct {
	Name     string
	Seat     scene.Seat
	Spectate bool
	Device   scene.Device
	// Owner is whether they hold the owner link, and WrongLink whether they brought another in its place.
	Owner, WrongLink bool
	// TokenHash is of the token that they brought if Returning, and else of the one they will get.
	TokenHash string
	Returning bool
	// PreviousHash is of the token of a player that a newcomer was, or is elsewhere.
	PreviousHash string
	// KnockHash is of the secret with which they knock, if they do.
	KnockHash string
	// TakeOver asks to go on as whoever took Seat with the owner link.
	TakeOver bool
}

// earlier returns the hash of the token by which the room may know them.
func (who Applicant) earlier() string { return choose(who.Returning, who.TokenHash, who.PreviousHash) }

// Knows reports whether a token is a member's or that of a seat's last holder. It opens a closed room.
func (ref *Referee) Knows(tokenHash string) bool {
	return ref.room.PlayerWith(tokenHash) != nil || ref.KeptSeat(tokenHash) != ""
}

// KeptSeat returns the seat to which someone who has left can come back, or "".
func (ref *Referee) KeptSeat(tokenHash string) scene.Seat {
	seats := ref.keptSeats(tokenHash)
	if len(seats) == 0 || ref.room.PlayerWith(tokenHash) != nil {
		return ""
	}
	if _, d := ref.departureWith(tokenHash); d != nil && slices.Contains(seats, d.LeftSeat) {
		return d.LeftSeat
	}
	return seats[0]
}

func (ref *Referee) departureWith(tokenHash string) (room.Key, *room.Departure) {
	return ref.departure(func(d *room.Departure) bool { return d.TokenHash == tokenHash })
}

// checkDoor comes before every other check, since a closed room tells a stranger nothing else (rule A10).
func (ref *Referee) checkDoor(who Applicant) *Refusal {
	// A member's token lets that member in, and no second player beside them.
	known := who.Returning && ref.Knows(who.TokenHash) || ref.KeptSeat(who.earlier()) != ""
	_, knock := ref.knockWith(who.KnockHash)
	switch {
	case known || who.Owner:
		return nil
	case who.WrongLink:
		return refuse(Forbidden, words.WrongOwnerLink)
	case !ref.room.Settings().Closed || knock != nil && knock.Answer == room.LetIn:
		return nil
	case who.KnockHash == "":
		return refuse(Forbidden, words.RoomClosed)
	case knock != nil && knock.Answer == room.TurnedAway:
		return refuse(Forbidden, words.NotLetIn)
	}
	return refuse(Knocking, words.Knocking)
}

// Admit lets someone in, or back in, and returns their player's id.
func (ref *Referee) Admit(who Applicant) (string, *Refusal) {
	id, no := ref.admit(who)
	no = ref.commitOrRollBack(no)
	if no == nil {
		ref.giveUpOldSeats()
	}
	return id, no
}

func (ref *Referee) admit(who Applicant) (string, *Refusal) {
	if no := ref.checkDoor(who); no != nil {
		return "", no
	}
	if who.TakeOver && !who.Returning {
		return ref.takeOver(who)
	}
	known, present := ref.room.PlayerWith(who.TokenHash), ref.attendance(who.TokenHash)
	p := room.Player{TokenHash: who.TokenHash}
	if known != nil {
		p = *known
	}
	p.Connected, p.AwaySince, p.Device = true, 0, choose(who.Device == scene.VR, scene.VR, scene.Desktop)
	if who.Owner {
		p.Role, p.HasLink, p.Crowd = scene.RoleOwner, true, false
	}
	if known != nil {
		ref.releaseAll(p.ID)
		ref.room.PutPlayer(p)
		return p.ID, choose(p.Seat == "", ref.checkPlaceFor(p.Role, present), nil)
	}
	id, no := ref.enrol(p, who, present)
	if present.members >= 2*(ref.limits.Peers+ref.limits.Spectators) && present.idlest != nil {
		ref.dismiss(present.idlest)
	}
	return id, no
}

// enrol makes a member of someone who is none.
func (ref *Referee) enrol(p room.Player, who Applicant, present attendance) (string, *Refusal) {
	p.Name = cleanName(who.Name)
	kept := ref.KeptSeat(who.earlier())
	if !who.Owner && ref.tiedToPlace(who.earlier()) {
		who.Seat, who.Spectate = "", who.Spectate || ref.mustWatch(who.earlier())
	} else if who.Returning {
		who.Spectate = false
	}
	ref.recallPast(&p, who)
	if key, knock := ref.knockWith(who.KnockHash); knock != nil {
		p.Name = knock.Name // it is this name that an owner let in
		room.Knocks.Delete(ref.room, key)
	}
	seat, no := ref.seatFor(&p, who, kept, present)
	if no != nil {
		return "", no
	}
	role := cmp.Or(p.Role, roleIn(seat))
	if no := ref.checkPlaceFor(role, present); no != nil {
		return "", no
	}
	p.Crowd = role == scene.RoleSpectator && ref.limits.CrowdFrom > 0 && present.beforeCrowd+1 >= ref.limits.CrowdFrom
	into := ref.passageTo(seat, &p)
	p.Name = ref.unusedName(p.Name)
	p.ID, p.Role = ref.room.NewID(), cmp.Or(p.Role, scene.RoleSpectator)
	ref.room.PutPlayer(p)
	ref.seat(&p, seat)
	ref.notePresence(&p, choose(seat == "", words.CameToWatch, into.taken(ref.room.Called(seat))))
	return p.ID, nil
}

// recallPast gives someone who has left their log lines and their seats back. A member's second player
// gets neither, but has had a seat if the member has.
func (ref *Referee) recallPast(p *room.Player, who Applicant) {
	if who.earlier() == "" {
		return
	}
	if twin := ref.room.PlayerWith(who.earlier()); twin != nil {
		p.LeftSeat = cmp.Or(twin.Seat, twin.LeftSeat)
		return
	}
	p.LeftSeat = ref.KeptSeat(who.earlier())
	if key, d := ref.departureWith(who.earlier()); d != nil {
		p.Past, p.Team = d.Past, choose(d.Removed, "", d.Team)
		p.HasLink = who.Owner
		if who.Returning {
			p.Name = d.Name
		}
		room.Departures.Delete(ref.room, key)
	}
	ref.passSeats(who.earlier(), p.TokenHash)
}

// seatFor returns a newcomer's seat. kept is the one that they held last, if it is still free.
func (ref *Referee) seatFor(p *room.Player, who Applicant, kept scene.Seat, present attendance) (scene.Seat, *Refusal) {
	switch {
	case who.Returning && kept == "":
		return "", refuse(Expired, words.NoLongerAtTable)
	case who.Spectate:
		return "", nil
	case who.Returning:
		return kept, nil
	case who.Seat != "":
		if no := ref.checkSeat(who.Seat, p, who.Owner); no != nil {
			no.Reason = SeatUnavailable
			return "", no
		}
		return who.Seat, nil
	case !who.Owner && present.players >= ref.limits.Peers:
		return "", nil
	case kept != "":
		return kept, nil
	case who.Owner && ref.room.SeatOrder()[0].Seat == scene.Black && ref.room.Seated(scene.Black) == nil:
		return scene.Black, nil
	}
	return ref.defaultSeat(p, who), nil
}

// defaultSeat returns a seat with nothing in it that is meant for someone, or "". It is one that is
// nobody's if there is such a one. Whoever has knocked chose no seat, and gets only one that the game lists.
func (ref *Referee) defaultSeat(p *room.Player, who Applicant) scene.Seat {
	listed := ref.room.Settings().Suggested
	seats := choose(who.KnockHash != "" && len(listed) > 0, listed, ref.room.SeatOrder())
	var others scene.Seat
	for i, s := range seats {
		if i == len(listed) && others != "" {
			break
		}
		_, isSomeones := ref.room.Sitter(s.Seat)
		switch {
		case ref.checkSeat(s.Seat, p, false) != nil || ref.passageTo(s.Seat, p) != nothingNew:
		case !isSomeones:
			return s.Seat
		case !ref.room.MayHaveSecrets(s.Seat):
			others = cmp.Or(others, s.Seat)
		}
	}
	return others
}
