package intents

import (
	"fmt"
	"maps"
	"slices"

	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

// passage is what someone comes into by taking an empty seat (rule A8).
type passage uint8

const (
	nothingNew passage = iota
	// firstHand is the hand that awaited a seat's first player, for someone who has had no other seat.
	firstHand
	// secondHand is that, or hidden pieces, for someone who has had one. It takes an owner's consent.
	secondHand
	// othersSecrets were left by another player. They take an owner's consent.
	othersSecrets
	// mastery is all that the game master sees. It takes an owner's consent.
	mastery
)

func (ref *Referee) passageTo(seat scene.Seat, p *room.Player) passage {
	from := p.Seat
	switch {
	case seat == scene.Black:
		return mastery
	case seat == "" || ref.isKeptFor(seat, p.TokenHash):
		return nothingNew
	case ref.room.Reserved(seat):
		return othersSecrets
	case !ref.room.HasSecretsFrom(seat, from):
		return nothingNew
	case from != "" || p.LeftSeat != "":
		return secondHand
	case len(ref.room.Hand(seat)) == 0: // the log must not tell whether a hidden zone is empty
		return nothingNew
	}
	return firstHand
}

func (p passage) taken(seat scene.SeatLabel) words.Sentence {
	if p == mastery {
		return words.TookMasterSeat
	}
	if p == firstHand || p == secondHand {
		return words.TookDealtSeat(seat)
	}
	return choose(p == othersSecrets, words.TookSeatWithSecrets, words.TookSeat)(seat)
}

func (p passage) given(name string, seat scene.SeatLabel) words.Sentence {
	if p == mastery {
		return words.GaveMasterSeat(name)
	}
	if p == firstHand || p == secondHand {
		return words.GaveDealtSeat(name, seat)
	}
	return choose(p == othersSecrets, words.GaveSeatWithSecrets, words.GaveSeat)(name, seat)
}

// checkSeat reports why a player cannot take a seat, with or without an owner's consent.
func (ref *Referee) checkSeat(seat scene.Seat, p *room.Player, consent bool) *Refusal {
	switch sitter := ref.room.Seated(seat); {
	case seat.Index() < 0:
		return refuse(Invalid, words.NoSuchSeat(seat, fmt.Sprint(scene.AllSeats())))
	case seat == scene.Black && !consent:
		return refuse(Forbidden, words.MasterSeatIsGiven)
	case sitter != nil:
		return refuse(Restricted, words.SeatTaken(sitter.Name, ref.room.Called(seat)))
	case consent:
		return nil
	case ref.passageTo(seat, p) == othersSecrets:
		return refuse(Restricted, words.SeatReserved(ref.room.Called(seat)))
	case ref.passageTo(seat, p) == secondHand:
		return refuse(Restricted, words.SeatDealtTo(ref.room.Called(seat)))
	}
	return nil
}

// seat moves a member to a seat, or with "" out of theirs.
func (ref *Referee) seat(member *room.Player, seat scene.Seat) {
	p := *ref.room.Player(member.ID)
	ref.releaseAll(p.ID)
	if p.Seat != "" {
		ref.rememberSitter(p.Seat, p.TokenHash)
		p.LeftSeat = p.Seat
	}
	p.Seat, p.Crowd = seat, p.Crowd && seat == ""
	ref.stopAwaiting(seat)
	if p.Role != scene.RoleOwner {
		p.Role = roleIn(seat)
	}
	if avatar := ref.room.Entity(p.Avatar); avatar != nil {
		ref.room.Remove(avatar)
		p.Avatar = ""
	}
	ref.room.PutPlayer(p)
}

// moveTo is seat for a member who stays in the room. The game master's seat is then not kept for them.
func (ref *Referee) moveTo(member *room.Player, seat scene.Seat) {
	ref.seat(member, seat)
	if member.Seat == scene.Black {
		ref.rememberSitter(scene.Black, "")
	}
}

func roleIn(seat scene.Seat) scene.Role {
	return choose(seat == "", scene.RoleSpectator, scene.RolePlayer)
}

func (ref *Referee) rememberSitter(seat scene.Seat, tokenHash string) {
	settings := ref.room.Settings()
	former := map[scene.Seat]string{}
	maps.Copy(former, settings.Former)
	former[seat], settings.Former = tokenHash, former
	ref.room.Configure(settings)
}

// stopAwaiting forgets who had a seat in the save that the table came from.
func (ref *Referee) stopAwaiting(seat scene.Seat) {
	if _, awaited := ref.room.Awaited(seat); awaited {
		settings := ref.room.Settings()
		settings.Awaited = slices.DeleteFunc(slices.Clone(settings.Awaited), func(s scene.Sitter) bool { return s.Seat == seat })
		ref.room.Configure(settings)
	}
}

// isKeptFor reports whether a token is that of a seat's last holder, here or in the save that the table came from.
func (ref *Referee) isKeptFor(seat scene.Seat, tokenHash string) bool {
	awaited, _ := ref.room.Awaited(seat)
	return tokenHash != "" && (ref.room.Settings().Former[seat] == tokenHash || awaited.Mark == tokenHash)
}

// keptSeats returns the empty seats whose last holder has a token.
func (ref *Referee) keptSeats(tokenHash string) (seats []scene.Seat) {
	for _, seat := range scene.AllSeats() {
		if ref.isKeptFor(seat, tokenHash) && ref.room.Seated(seat) == nil {
			seats = append(seats, seat)
		}
	}
	return seats
}

// passSeats makes another token the last holder wherever one is, or with "" nobody.
func (ref *Referee) passSeats(from, to string) {
	for _, seat := range scene.AllSeats() {
		if ref.isKeptFor(seat, from) {
			ref.stopAwaiting(seat)
			ref.rememberSitter(seat, to)
		}
	}
}

// giveUpOldSeats ends a seated player's right to an earlier seat once nothing of theirs is left there.
// Otherwise they could sit in each seat before the deal, and read every hand after it.
func (ref *Referee) giveUpOldSeats() {
	for _, seat := range scene.AllSeats() {
		holder := ref.room.Settings().Former[seat]
		if holder == "" || ref.room.Seated(seat) != nil {
			continue
		}
		if p := ref.room.PlayerWith(holder); p != nil && p.Seat != "" && !ref.room.HasSecretsFrom(seat, p.Seat) {
			ref.rememberSitter(seat, "")
			if p.Seat == scene.Black {
				ref.takeFogFrom(seat)
			}
			ref.commitOrRollBack(nil)
		}
	}
}

// takeFogFrom gives the game master the fog that was their earlier seat's alone. That seat would
// otherwise stay reserved, and show the whole map to whoever an owner put there.
func (ref *Referee) takeFogFrom(seat scene.Seat) {
	for _, z := range slices.Collect(ref.room.Zones()) {
		if z.Kind == scene.Fog && slices.Equal(z.Seats, []scene.Seat{seat}) {
			next := *z
			next.Seats = []scene.Seat{scene.Black}
			ref.room.PutZone(z.ID, &next)
		}
	}
}
