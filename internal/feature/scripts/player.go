package scripts

import (
	"slices"
	"strings"

	"github.com/baize/baize/internal/lua"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

// spectating is the colour of those who have no seat.
const spectating = "Grey"

var (
	colors = strings.Fields("White Brown Red Orange Yellow Green Teal Blue Purple Pink Grey Black")
	teams  = strings.Fields("Clubs Diamonds Hearts Spades Jokers")
)

func titled(word string) string {
	if word == "" {
		return ""
	}
	return strings.ToUpper(word[:1]) + strings.ToLower(word[1:])
}

func colorOfSeat(seat scene.Seat) string {
	if seat == "" {
		return spectating
	}
	return titled(string(seat))
}

func colorOf(p *room.Player) string {
	if p == nil {
		return spectating
	}
	return colorOfSeat(p.Seat)
}

// teamOf returns a player's team, with a suit spelt as scripts do.
func teamOf(p *room.Player) string {
	if slices.Contains(teams, titled(p.Team)) {
		return titled(p.Team)
	}
	return p.Team
}

// player is a colour, whoever has it, or else one person who has no seat or has left.
type player struct {
	instance
	color string
	seat  scene.Seat
	// person is set for the second kind.
	person *room.Player
	kept   map[string]lua.Value
}

// presence has the players, and what scripts were last told of them.
type presence struct {
	byColor map[string]*player
	known   []room.Player
}

func newPresence(r *room.Room) presence { return presence{map[string]*player{}, membersOf(r)} }

func membersOf(r *room.Room) (members []room.Player) {
	for p := range r.Players() {
		members = append(members, *p)
	}
	return members
}

func (rt *runtime) newPlayer(color string, person *room.Player) *player {
	p := &player{color: color, person: person, kept: map[string]lua.Value{}}
	if seat := scene.Seat(strings.ToLower(color)); seat.Index() >= 0 {
		p.seat = seat
	}
	p.instance = instance{rt: rt, class: rt.api.player, self: p}
	return p
}

// playerOfColor returns nil for what is no colour.
func (rt *runtime) playerOfColor(name string) *player {
	color := titled(name[:min(len(name), 10)])
	if rt.byColor[color] == nil && slices.Contains(colors, color) {
		rt.byColor[color] = rt.newPlayer(color, nil)
	}
	return rt.byColor[color]
}

func (rt *runtime) playerFor(p *room.Player) *player {
	if sitter := rt.room.Seated(p.Seat); p.Seat != "" && sitter != nil && sitter.ID == p.ID {
		return rt.playerOfColor(colorOf(p))
	}
	return rt.newPlayer(colorOf(p), new(*p))
}

func (a arg) player() *player {
	p, ok := a.value.(*player)
	if !ok {
		p = a.playerOfColor(a.text())
	}
	if p == nil {
		a.errorf("%.100q is no player's colour", a.text())
	}
	return p
}

// member returns who the player is now, or nil.
func (p *player) member() *room.Player {
	switch {
	case p.person != nil && p.rt.room.Player(p.person.ID) != nil:
		return p.rt.room.Player(p.person.ID)
	case p.person != nil || p.seat == "":
		return p.person
	}
	return p.rt.room.Seated(p.seat)
}

func (p *player) readers() room.Readers {
	if member := p.member(); member != nil {
		return room.Readers{Private: true, Players: []string{member.Reader()}}
	}
	if p.color == spectating {
		return p.rt.room.ReadersOf(room.Only(""))
	}
	return room.Readers{Private: true}
}

// Holds names what the player keeps alive, so that it is measured.
func (p *player) Holds(visit func(lua.Value)) {
	for _, v := range p.kept {
		visit(v)
	}
}

func (p *player) keep(name string, value lua.Value) { p.kept[name] = value }

func (p *player) keptOr(name string, otherwise any) any {
	if value := p.kept[name]; value != nil {
		return value
	}
	return otherwise
}

// reviewPlayers adds a job for each who has come, gone, or changed their seat, their team or their blindfold.
func (rt *runtime) reviewPlayers() {
	before, now := rt.known, membersOf(rt.room)
	rt.known = now
	tell := func(e event, args ...any) { rt.later(func() { rt.tellAll(e, args...) }) }
	find := func(list []room.Player, id string) room.Player {
		if at := slices.IndexFunc(list, func(p room.Player) bool { return p.ID == id }); at >= 0 {
			return list[at]
		}
		return room.Player{}
	}
	for _, was := range before {
		is := find(now, was.ID)
		if was.Connected && !is.Connected {
			tell(onPlayerDisconnect, rt.playerFor(&was))
		}
		if is.ID == "" && was.Seat != "" {
			tell(onPlayerChangeColor, spectating)
		}
	}
	for _, is := range now {
		was := find(before, is.ID)
		if is.Connected && !was.Connected {
			tell(onPlayerConnect, rt.playerFor(&is))
		}
		if is.Seat != was.Seat {
			tell(onPlayerChangeColor, colorOf(&is))
		}
		if is.Blindfolded != was.Blindfolded {
			tell(onBlindfold, rt.playerFor(&is), is.Blindfolded)
		}
		if is.Team != was.Team {
			tell(onPlayerChangeTeam, colorOf(&is), teamName(&is))
		}
	}
}

func teamName(p *room.Player) string {
	if p == nil || p.Team == "" {
		return "None"
	}
	return teamOf(p)
}

// bindPlayers is the global Player.
func bindPlayers(b members[*runtime]) {
	b.other = func(rt *runtime, key string) lua.Value { return rt.toLua(nil, rt.playerOfColor(key)) }
	list := func(seated bool) func(*runtime, *call) any {
		return func(rt *runtime, _ *call) any {
			var players []*player
			for p := range rt.room.Players() {
				if (p.Seat != "") == seated {
					players = append(players, rt.playerFor(p))
				}
			}
			return players
		}
	}
	b.fn("getPlayers", list(true))
	b.fn("getSpectators", list(false))
	b.answers("getColors", colors)
	b.fn("getAvailableColors", func(rt *runtime, _ *call) any {
		return slices.DeleteFunc(slices.Clone(colors), func(color string) bool { return !slices.Contains(rt.availableSeats(), rt.playerOfColor(color).seat) })
	})
	b.variable("Action", func(rt *runtime, _ *call) any { return rt.instanceOf(rt.api.action, rt) }, nil)
}

func bindActions(b members[*runtime]) {
	for i, name := range actions {
		b.variable(name, func(*runtime, *call) any { return i }, nil)
	}
}
