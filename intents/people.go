package intents

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

const (
	longestEventName = 64
	largestEvent     = 1024 // bytes of data
)

type changeSeat struct {
	header
	Seat scene.Seat `json:"seat" ts:"nullable"`
}

func (in *changeSeat) apply(a *act) *Refusal {
	into, no := a.reseat(a.actor, in.Seat)
	a.announce(choose(in.Seat == "", words.StoodUp, into.taken(a.room.Called(in.Seat))))
	return no
}

// reseat moves a member to a seat, and returns what they come into.
func (a *act) reseat(p *room.Player, seat scene.Seat) (passage, *Refusal) {
	if seat != "" {
		if no := first(a.checkSeat(seat, p, a.isOwner()), a.checkPlaceToPlay(p)); no != nil {
			return nothingNew, no
		}
	}
	into := a.passageTo(seat, p)
	a.moveTo(p, seat)
	a.embody(p.ID)
	return into, nil
}

func (a *act) member(id string) (*room.Player, *Refusal) {
	if p := a.room.Player(id); p != nil {
		return p, nil
	}
	return nil, refuse(NotFound, words.NoSuchPlayer(id))
}

type assignSeat struct {
	header
	Player string     `json:"player"`
	Seat   scene.Seat `json:"seat" ts:"nullable"`
}

func (in *assignSeat) apply(a *act) *Refusal {
	p, no := a.member(in.Player)
	if no != nil {
		return no
	}
	into, no := a.reseat(p, in.Seat)
	a.announce(choose(in.Seat == "", words.MadeSpectator(p.Name), into.given(p.Name, a.room.Called(in.Seat))))
	return no
}

// freeSeat empties a seat, and keeps it for nobody. A player who is away has then left, and one who is
// here watches.
type freeSeat changeSeat

func (in *freeSeat) apply(a *act) *Refusal {
	_, isSomeones := a.room.Sitter(in.Seat)
	switch p := a.room.Seated(in.Seat); {
	case !isSomeones && a.room.Settings().Former[in.Seat] == "":
		return refuse(NotFound, words.SeatEmpty(in.Seat))
	case p == nil:
	case p.Connected:
		a.seat(p, "")
	default:
		a.dismiss(p)
	}
	a.stopAwaiting(in.Seat)
	a.rememberSitter(in.Seat, "")
	a.announce(words.FreedSeat(a.room.Called(in.Seat)))
	return nil
}

// kick removes a player, who may have left already, and closes the room behind them (rule A10).
type kick struct {
	header
	Player string `json:"player"`
}

func (in *kick) apply(a *act) *Refusal {
	if in.Player == a.actor.ID {
		return refuse(Invalid, words.KickSelf)
	}
	if p := a.room.Player(in.Player); p != nil {
		a.dismiss(p)
	}
	key, gone := a.departure(func(d *room.Departure) bool { return d.ID == in.Player && !d.Removed })
	if gone == nil {
		return refuse(NotFound, words.NoSuchPlayer(in.Player))
	}
	removed := *gone
	removed.Removed = true
	room.Departures.Put(a.room, key, &removed)
	a.passSeats(gone.TokenHash, "")
	a.announce(words.Kicked(gone.Name))
	if settings := a.room.Settings(); !settings.Closed {
		settings.Closed = true
		a.room.Configure(settings)
		a.announce(words.ClosedRoom)
	}
	return nil
}

type promote struct {
	header
	Player string `json:"player"`
	On     *bool  `json:"on,omitzero"`
}

func (in *promote) apply(a *act) *Refusal {
	member, no := a.member(in.Player)
	if no != nil {
		return no
	}
	if member == a.actor {
		return refuse(Invalid, words.OwnRole)
	}
	on := in.On == nil || *in.On
	if no := a.checkPlaceToPlay(member); on && no != nil {
		return no
	}
	a.setOwner(*member, on)
	a.announce(choose(on, words.Promoted, words.Demoted)(member.Name))
	return nil
}

func (ref *Referee) setOwner(p room.Player, on bool) {
	p.Role, p.Crowd = choose(on, scene.RoleOwner, roleIn(p.Seat)), p.Crowd && !on
	ref.releaseAll(p.ID)
	ref.room.PutPlayer(p)
}

// ReplaceOwners is for a new owner link. It leaves the player with a token, if any, as the only owner:
// whoever had the old link may have made any of the others one (rule A10).
func (ref *Referee) ReplaceOwners(tokenHash string, announcement words.Sentence) *Refusal {
	if ref.ReadOnly != "" {
		return refuse(Unavailable, words.CannotStore(ref.ReadOnly))
	}
	ref.room.Note(room.Everyone, nil, announcement)
	for p := range ref.room.Players() {
		if stays := p.TokenHash == tokenHash; stays != (p.Role == scene.RoleOwner) {
			ref.setOwner(*p, stays)
			ref.room.Note(room.Everyone, p, choose(stays, words.BecameOwner, words.OwnerNoLonger))
		}
	}
	ref.forgetKnocks() // or have let someone in
	ref.forgetOwnerLink(tokenHash)
	return ref.commitOrRollBack(nil)
}

type configure struct {
	header
	Name       patch[string]   `json:"name"`
	Closed     patch[bool]     `json:"closed"`
	Denied     patch[[]string] `json:"denied"`
	TeamsShare patch[bool]     `json:"teamsShare"`
}

func (in *configure) apply(a *act) *Refusal {
	s := a.room.Settings()
	in.Name.into(&s.Name)
	in.Closed.into(&s.Closed)
	in.Denied.into(&s.Denied)
	in.TeamsShare.into(&s.TeamsShare)
	s.Denied = slices.Compact(slices.Sorted(slices.Values(s.Denied)))
	var denied []words.Sentence
	for _, name := range s.Denied {
		if permissions[name] == "" {
			return refuse(Invalid, words.NoSuchPermission(name, fmt.Sprint(slices.Sorted(maps.Keys(permissions)))))
		}
		denied = append(denied, permissions[name].Sentence())
	}
	s.Name = oneLine(s.Name)
	if s.Name == "" {
		return refuse(Invalid, words.RoomNeedsName)
	}
	a.room.Configure(s)
	if !s.Closed {
		a.forgetKnocks()
	}
	if in.Closed.given {
		a.announce(choose(s.Closed, words.ClosedRoom, words.OpenedRoom))
	}
	if in.TeamsShare.given {
		a.announce(choose(s.TeamsShare, words.TeamsShare, words.TeamsKeep))
	}
	if in.Denied.given {
		a.announce(choose(len(denied) == 0, words.AllowedAll, words.Denied(words.List(denied))))
	}
	return invalid((&scene.Scene{Name: s.Name}).Check())
}

type device struct {
	header
	Device     patch[scene.Device] `json:"device"`
	SolidHands patch[bool]         `json:"solidHands"`
}

func (in *device) apply(a *act) *Refusal {
	p := *a.actor
	in.Device.into(&p.Device)
	in.SolidHands.into(&p.SolidHands)
	if p.Device != scene.Desktop && p.Device != scene.VR {
		return refuse(Invalid, words.NoSuchDevice(string(p.Device)))
	}
	a.room.PutPlayer(p)
	if in.SolidHands.value {
		return a.permit(kind{permission: "move"})
	}
	return nil
}

type ping struct {
	header
	Position scene.Vec3 `json:"position"`
}

func (in *ping) apply(a *act) *Refusal {
	if no := invalid(scene.Placement{Position: &in.Position}.Check()); no != nil {
		return no
	}
	data, err := json.Marshal(map[string]scene.Vec3{"position": in.Position})
	a.room.Signal(a.room.AudienceAt(in.Position)|room.Only(a.actor.Seat), scene.Event{Name: "ping", Player: a.actor.ID, Data: data})
	return invalid(err)
}

// emit sends a peer's own event to everyone in the room.
type emit struct {
	header
	Name string          `json:"name"`
	Data json.RawMessage `json:"data,omitzero"`
}

func (in *emit) apply(a *act) *Refusal {
	switch {
	case in.Name == "" || len(in.Name) > longestEventName:
		return refuse(Invalid, words.BadEventName(longestEventName))
	case slices.Contains([]string{"flip", "shuffle", "deal", "stack", "ping", "trigger", "trace"}, in.Name):
		return refuse(Invalid, words.HostEvent(in.Name))
	case len(in.Data) > largestEvent:
		return refuse(Limit, words.EventTooLarge(largestEvent))
	}
	a.room.Signal(room.Everyone, scene.Event{Name: in.Name, Player: a.actor.ID, Data: in.Data})
	return nil
}
