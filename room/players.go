package room

import (
	"cmp"
	"iter"
	"slices"

	"github.com/baize/baize/room/scene"
)

// Player is a member's record.
type Player struct {
	scene.Player
	TokenHash string `json:"tokenHash"`
	// AwaySince is when the connection dropped, in Unix milliseconds.
	AwaySince int64 `json:"awaySince,omitempty"`
	Past
}

// presence is what a room knows of a player beside their record.
type presence struct {
	key     Key
	holds   []*Entity
	grabs   uint32
	markers [3]Marker
}

// Players yields the members, in the order in which they joined. Their records must not be changed.
func (r *Room) Players() iter.Seq[*Player] { return inOrder(r.players) }

// Player returns the member with an id, or nil.
func (r *Room) Player(id string) *Player {
	if p := r.presences[id]; p != nil {
		return r.players[p.key]
	}
	return nil
}

// PlayerWith returns the member whose token has a hash, or nil.
func (r *Room) PlayerWith(tokenHash string) *Player {
	_, p := find(r.players, func(p *Player) bool { return p.TokenHash == tokenHash })
	return p
}

// Reader returns the id under which private log lines know the player, on each of their visits.
func (p *Player) Reader() string { return cmp.Or(p.FirstID, p.ID) }

// Seated returns the player in a seat, or nil.
func (r *Room) Seated(seat scene.Seat) *Player {
	_, p := find(r.seated, func(p *Player) bool { return p.Seat == seat })
	return p
}

// PutPlayer adds a member or replaces their record.
func (r *Room) PutPlayer(p Player) {
	var key Key
	if known := r.presences[p.ID]; known != nil {
		key = known.key
	}
	r.write(Ref{kindPlayer, r.keyOr(key)}, &p)
}

// RemovePlayer deletes a member's record. The caller has ended their holds and claims.
func (r *Room) RemovePlayer(id string) { r.write(Ref{kindPlayer, r.presences[id].key}, nil) }

// Holds returns what a player holds.
func (r *Room) Holds(player string) []*Entity {
	if p := r.presences[player]; p != nil {
		return slices.SortedFunc(slices.Values(p.holds), byKey)
	}
	return nil
}

func (r *Room) indexPlayer(key Key, before, after *Player) {
	delete(r.seated, key)
	if after != nil && after.Seat != "" {
		r.seated[key] = after
	}
	r.indexTeams()
	if after == nil {
		r.ShowMarkers(before.ID, 0)
		delete(r.presences, before.ID)
		return
	}
	if before == nil {
		p := &presence{key: key}
		for i, kind := range scene.MarkerKinds() {
			m := &p.markers[i]
			*m = Marker{key: r.keyOr(0), id: after.ID + "-" + string(kind), player: after.ID, kind: kind}
			m.restTimer.marker = m
		}
		r.presences[after.ID] = p
	}
	for _, e := range r.presences[after.ID].holds { // a new seat may not see them
		r.markStale(e)
	}
}
