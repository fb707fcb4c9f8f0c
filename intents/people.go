package intents

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

const (
	longestChat      = 500
	longestEventName = 64
	largestEvent     = 1024 // bytes of data
)

type changeSeat struct {
	header
	Seat scene.Seat `json:"seat" ts:"nullable"`
}

func (in *changeSeat) apply(a *act) *Refusal {
	inherited, no := a.move(a.actor, in.Seat)
	a.announce(choose(in.Seat == "", "stood up to watch", "took the "+string(in.Seat)+" seat"+withSecrets(inherited)))
	return no
}

// move reseats a member, and reports whether that hands them another player's secrets.
func (a *act) move(p *room.Player, seat scene.Seat) (inherited bool, no *Refusal) {
	if seat != "" {
		if no := a.checkSeat(seat, p.TokenHash, a.isOwner()); no != nil {
			return false, no
		}
	}
	inherited = a.room.Reserved(seat) && a.room.Settings().Former[seat] != p.TokenHash
	a.seat(p, seat)
	a.embody(p.ID)
	return inherited, nil
}

func (a *act) member(id string) (*room.Player, *Refusal) {
	if p := a.room.Player(id); p != nil {
		return p, nil
	}
	return nil, refuse(NotFound, "There is no player %.40q in this room.", id)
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
	inherited, no := a.move(p, in.Seat)
	a.announce(choose(in.Seat == "", "made "+p.Name+" a spectator", "gave "+p.Name+" the "+string(in.Seat)+" seat"+withSecrets(inherited)))
	return no
}

// freeSeat empties a seat. A player who is away has then left, and one who is here watches.
type freeSeat changeSeat

func (in *freeSeat) apply(a *act) *Refusal {
	p := a.room.Seated(in.Seat)
	if p == nil {
		return refuse(NotFound, "Nobody has the seat %.40q.", in.Seat)
	}
	if p.Connected {
		a.seat(p, "")
	} else {
		a.dismiss(p, false)
	}
	a.remember(in.Seat, "")
	a.announce("freed the " + string(in.Seat) + " seat")
	return nil
}

type kick struct {
	header
	Player string `json:"player"`
}

func (in *kick) apply(a *act) *Refusal {
	p, no := a.member(in.Player)
	if no != nil {
		return no
	}
	if p == a.actor {
		return refuse(Invalid, "You cannot kick yourself. Leave the room instead.")
	}
	a.dismiss(p, false)
	a.announce("removed " + p.Name + " from the room")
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
		return refuse(Invalid, "You cannot change your own role.")
	}
	p, on := *member, in.On == nil || *in.On
	p.Role = choose(on, scene.RoleOwner, choose(p.Seat == "", scene.RoleSpectator, scene.RolePlayer))
	a.releaseAll(p.ID)
	a.room.PutPlayer(p)
	a.announce(choose(on, "made "+p.Name+" an owner", "took the owner's role from "+p.Name))
	return nil
}

type configure struct {
	header
	Name   patch[string]   `json:"name"`
	Closed patch[bool]     `json:"closed"`
	Denied patch[[]string] `json:"denied"`
}

func (in *configure) apply(a *act) *Refusal {
	s := a.room.Settings()
	in.Name.into(&s.Name)
	in.Closed.into(&s.Closed)
	in.Denied.into(&s.Denied)
	s.Denied = slices.Compact(slices.Sorted(slices.Values(s.Denied)))
	var denied []string
	for _, name := range s.Denied {
		if permissions[name] == "" {
			return refuse(Invalid, "There is no kind of action %.40q. The kinds are %v.", name, slices.Sorted(maps.Keys(permissions)))
		}
		denied = append(denied, permissions[name])
	}
	if s.Name = oneLine(s.Name); s.Name == "" {
		return refuse(Invalid, "A room needs a name.")
	}
	a.room.Configure(s)
	if in.Closed.given {
		a.announce(choose(s.Closed, "closed the room to newcomers", "opened the room to newcomers"))
	}
	if in.Denied.given {
		a.announce(choose(len(denied) == 0, "let players do everything", "turned off "+strings.Join(denied, ", ")))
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
		return refuse(Invalid, "The device %.40q is not desktop or vr.", p.Device)
	}
	a.room.PutPlayer(p)
	if in.SolidHands.value {
		return a.permit(kind{permission: "move"})
	}
	return nil
}

type chat struct {
	header
	Text string `json:"text"`
}

func (in *chat) apply(a *act) *Refusal {
	text := oneLine(in.Text)
	switch {
	case text == "":
		return refuse(Invalid, "There is nothing to say.")
	case utf8.RuneCountInString(text) > longestChat:
		return refuse(Limit, "That is past the limit of %d characters for a chat line.", longestChat)
	}
	a.room.Say(a.actor, text)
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
	a.room.Emit(room.Everyone, scene.Event{Name: "ping", Player: a.actor.ID, Data: data})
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
		return refuse(Invalid, "An event needs a name of at most %d bytes.", longestEventName)
	case slices.Contains([]string{"flip", "shuffle", "deal", "stack", "ping", "trigger"}, in.Name):
		return refuse(Invalid, "Only the host sends the event %q.", in.Name)
	case len(in.Data) > largestEvent:
		return refuse(Limit, "That is past the limit of %d bytes for an event's data.", largestEvent)
	}
	a.room.Emit(room.Everyone, scene.Event{Name: in.Name, Player: a.actor.ID, Data: in.Data})
	return nil
}
