package intents

import (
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

// keptDepartures is how many of those who have left a room remembers, beside its seats' last holders.
const keptDepartures = 20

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
		ref.notePresence(p, words.Left)
		ref.dismiss(p)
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
func (ref *Referee) dismiss(p *room.Player) {
	ref.seat(p, "")
	ref.rememberDeparture(ref.room.Player(p.ID), p.Seat == "")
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

func (ref *Referee) rememberDeparture(p *room.Player, watching bool) {
	room.Departures.Put(ref.room, 0, &room.Departure{
		Departed: scene.Departed{ID: p.ID, Name: p.Name}, TokenHash: p.TokenHash, Team: p.Team,
		Past: room.Past{FirstID: p.Reader(), LeftSeat: p.LeftSeat, HasLink: p.HasLink}, Watching: watching,
	})
	var seatless []room.Key
	for key, d := range room.Departures.All(ref.room) {
		if len(ref.keptSeats(d.TokenHash)) == 0 {
			seatless = append(seatless, key)
		}
	}
	for _, key := range seatless[:max(len(seatless)-keptDepartures, 0)] {
		room.Departures.Delete(ref.room, key)
	}
}

// departure returns the record of someone who has left, or 0 and nil.
func (ref *Referee) departure(match func(*room.Departure) bool) (room.Key, *room.Departure) {
	for key, d := range room.Departures.All(ref.room) {
		if match(d) {
			return key, d
		}
	}
	return 0, nil
}

// Expire lets go of players who have been away too long and of old knocks and passes, and ends edit mode once no
// owner has been there for a minute. It returns when to call it next, in Unix milliseconds, or 0.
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
				ref.notePresence(p, words.Left)
				ref.dismiss(p)
			})
		}
	}
	for key, k := range room.Knocks.All(ref.room) {
		whenDue(k.Until, func() { room.Knocks.Delete(ref.room, key) })
	}
	for key, pass := range room.Passes.All(ref.room) {
		whenDue(pass.Until, func() { room.Passes.Delete(ref.room, key) })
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

func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)
	}), " ")
}
