package intents

import (
	"slices"

	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

// passLife is how long a link to another device works, in milliseconds.
const passLife = 10 * 60_000

// Standing is what the door tells someone of the seats, and of their own place.
type Standing struct {
	// KeptSeat is the seat to which they can come back.
	KeptSeat scene.Seat `json:"keptSeat,omitempty"`
	// Removed says that an owner has removed them, and Watched that they had no seat when they left.
	Removed bool `json:"removed,omitempty"`
	Watched bool `json:"watched,omitempty"`
	// Tied says that they get the place that they had, because changing seats is turned off.
	Tied bool `json:"tied,omitempty"`
	// Absent are those whose seats are empty. They have no marks.
	Absent []scene.Sitter `json:"absent,omitempty"`
	// Dealt are the empty seats with cards in hand, or with a hidden zone that was someone's or that not all
	// seats have, as a game master's. None is offered by default.
	Dealt []scene.Seat `json:"dealt,omitempty"`
	// OwnSeats were taken with the owner link. Only its holder is told.
	OwnSeats []scene.Sitter `json:"ownSeats,omitempty"`
}

// Standing is for someone with a token, which may be the owner's.
func (ref *Referee) Standing(tokenHash string, owner bool) Standing {
	s := Standing{KeptSeat: ref.KeptSeat(tokenHash), Tied: ref.tiedToPlace(tokenHash), Watched: ref.wasWatching(tokenHash)}
	if _, d := ref.departureWith(tokenHash); d != nil {
		s.Removed = d.Removed
	}
	for _, seat := range scene.AllSeats() {
		sitter, isSomeones := ref.room.Sitter(seat)
		named := scene.Sitter{Seat: seat, Name: cleanName(sitter.Name)}
		if owner && ref.hasLink(sitter.Mark) {
			s.OwnSeats = append(s.OwnSeats, named)
		}
		if ref.room.Seated(seat) != nil {
			continue
		}
		if isSomeones {
			s.Absent = append(s.Absent, named)
		}
		if len(ref.room.Hand(seat)) > 0 || (ref.room.MayHaveSecrets(seat) && (isSomeones || (!owner && ref.listsOpenSeat()))) {
			s.Dealt = append(s.Dealt, seat)
		}
	}
	return s
}

func (ref *Referee) listsOpenSeat() bool {
	return slices.ContainsFunc(ref.room.Settings().Suggested, func(s scene.SeatLabel) bool { return !ref.room.MayHaveSecrets(s.Seat) })
}

// wasWatching reports whether someone has no seat, or had none when they left.
func (ref *Referee) wasWatching(tokenHash string) bool {
	if p := ref.room.PlayerWith(tokenHash); p != nil {
		return p.Seat == ""
	}
	_, d := ref.departureWith(tokenHash)
	return d != nil && d.Watching
}

// tiedToPlace reports whether coming in anew would be a way round the ban on changing seats.
func (ref *Referee) tiedToPlace(tokenHash string) bool {
	_, d := ref.departureWith(tokenHash)
	return slices.Contains(ref.room.Settings().Denied, "seat") && (d != nil || ref.wasWatching(tokenHash))
}

func (ref *Referee) mustWatch(tokenHash string) bool {
	return ref.wasWatching(tokenHash) || ref.KeptSeat(tokenHash) == ""
}

func (ref *Referee) hasLink(tokenHash string) bool {
	if p := ref.room.PlayerWith(tokenHash); p != nil {
		return p.HasLink
	}
	_, d := ref.departureWith(tokenHash)
	return d != nil && d.HasLink
}

// takeOver lets the holder of the owner link go on as the player that they are on another device, whose
// token then opens nothing. Two people may share that link, so the log tells of it.
func (ref *Referee) takeOver(who Applicant) (string, *Refusal) {
	sitter, _ := ref.room.Sitter(who.Seat)
	if !who.Owner || !ref.hasLink(sitter.Mark) {
		return "", refuse(SeatUnavailable, words.NoOwnerThere)
	}
	if member := ref.room.PlayerWith(sitter.Mark); member != nil {
		p := *member
		p.TokenHash = who.TokenHash
		ref.room.PutPlayer(p)
		ref.passSeats(sitter.Mark, who.TokenHash)
	}
	who.TakeOver, who.Spectate, who.Name, who.PreviousHash = false, false, sitter.Name, sitter.Mark
	id, no := ref.admit(who)
	if no == nil {
		ref.room.Note(room.Everyone, ref.room.Player(id), words.MovedByOwnerLink)
	}
	return id, no
}

// forgetOwnerLink leaves only the player with a token as one who came by the owner link.
func (ref *Referee) forgetOwnerLink(tokenHash string) {
	for member := range ref.room.Players() {
		if p := *member; p.HasLink != (p.TokenHash == tokenHash) {
			p.HasLink = !p.HasLink
			ref.room.PutPlayer(p)
		}
	}
	for key, left := range room.Departures.All(ref.room) {
		if d := *left; d.HasLink {
			d.HasLink = false
			room.Departures.Put(ref.room, key, &d)
		}
	}
}

// IssuePass keeps a member's pass to another device, in place of any that they had, and returns when it ends.
func (ref *Referee) IssuePass(pass room.Pass) (until int64, no *Refusal) {
	if ref.room.PlayerWith(pass.TokenHash) == nil {
		return 0, refuse(Forbidden, words.AlreadyLeft)
	}
	for key, earlier := range room.Passes.All(ref.room) {
		if earlier.TokenHash == pass.TokenHash || !ref.Knows(earlier.TokenHash) {
			room.Passes.Delete(ref.room, key)
		}
	}
	pass.Until = ref.room.Now + passLife
	room.Passes.Put(ref.room, 0, &pass)
	return pass.Until, ref.commitOrRollBack(nil)
}

// UsePass ends the pass with a code, and returns it with the name of its player.
func (ref *Referee) UsePass(codeHash string) (pass room.Pass, name string, no *Refusal) {
	for key, found := range room.Passes.All(ref.room) {
		if name, known := ref.room.NameOf(found.TokenHash); known && found.CodeHash == codeHash && found.Until > ref.room.Now {
			room.Passes.Delete(ref.room, key)
			return *found, name, ref.commitOrRollBack(nil)
		}
	}
	return pass, "", refuse(Expired, words.NoSuchPass)
}
