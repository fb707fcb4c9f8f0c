package room

import (
	"slices"

	"github.com/baize/baize/room/scene"
)

// Projected returns every record of the kinds that have a field in an update.
func (r *Room) Projected() []Ref {
	var refs []Ref
	for _, s := range r.shelfOrder {
		if facts := s.facts(); facts.field != "" {
			for _, key := range s.keys(r) {
				refs = append(refs, Ref{facts.name, key})
			}
		}
	}
	return refs
}

// Record returns the field in which a record is sent, its id and what the viewer may know of it. The
// view is nil for one that does not exist for the viewer.
func (v Viewer) Record(ref Ref) (field, id string, view any) {
	s := v.room.shelves[ref.Kind]
	item := s.get(v.room, ref.Key)
	blinded := v.blind && !s.facts().ofPeople && ref != settingsRef
	if item != nil && !blinded && v.seesPieces(s, item) && (!v.borrowed || !s.isPrivate(item)) {
		id, view = s.project(v, item)
	}
	return s.facts().field, id, view
}

func (v Viewer) seesPieces(s shelf, item any) bool {
	return !slices.ContainsFunc(s.pieces(item), func(key *Key) bool {
		piece := v.room.entities[*key]
		// What hangs on a card would tell which card it is, once it has a cover.
		return piece == nil || !v.Sees(piece) || v.ID(piece) != piece.ID
	})
}

// Knows reports whether the viewer could see the record that a write changes, both before and after.
func (v Viewer) Knows(w Write) bool {
	for _, item := range [2]any{w.Before, w.After} {
		if item == nil || w.shelf.facts().field == "" || w.Kind == kindSheet { // a sheet with no template has no view, and hides from nobody
			continue
		}
		if !v.seesPieces(w.shelf, item) {
			return false
		}
		if _, view := w.shelf.project(v, item); view == nil {
			return false
		}
	}
	return true
}

// Players returns the room's members.
func (v Viewer) Players() []scene.Player {
	players := []scene.Player{}
	for p := range v.room.Players() {
		players = append(players, v.publicPlayer(p))
	}
	return players
}

// publicPlayer does not tell one who is blindfolded who else is: in a game's night, that is the secret.
func (v Viewer) publicPlayer(p *Player) scene.Player {
	return scene.Player{
		ID: p.ID, Name: p.Name, Seat: p.Seat, Role: p.Role, Device: p.Device, Connected: p.Connected, Avatar: p.Avatar, SolidHands: p.SolidHands,
		Team: p.Team, Blindfolded: p.Blindfolded && (!v.blind || p.ID == v.player), Crowd: p.Crowd,
	}
}

func projectZone(_ Viewer, z *scene.Zone) (string, any) {
	return z.ID, scene.Zone{ID: z.ID, Kind: z.Kind, Label: z.Label, Position: z.Position, Rotation: z.Rotation, Size: z.Size, Seats: append([]scene.Seat{}, z.Seats...)}
}

// Settings returns the facts about the room, which are the same for all who wear no blindfold.
func (v Viewer) Settings() scene.Settings {
	r, s := v.room, v.room.settings
	view := scene.Settings{Name: s.Name, Table: s.Table, EditMode: s.EditMode, Closed: s.Closed, Denied: s.Denied, Snaps: s.Snaps, Prefabs: r.Prefabs()}
	view.TeamsShare, view.Opened, view.Replayed = s.TeamsShare, s.Opened, s.Replayed
	if v.blind {
		view.Snaps, view.Prefabs = nil, nil
	}
	order := r.SeatOrder()
	view.Seats = make([]scene.SeatView, 0, len(order))
	for _, label := range order {
		seat := scene.SeatView{
			SeatLabel: label, Pose: r.HeadPose(label.Seat),
			Suggested: slices.Contains(s.Suggested, label), Reserved: r.Reserved(label.Seat), Score: r.Score(label.Seat),
		}
		if p := r.Seated(label.Seat); p != nil {
			seat.Player = p.ID
		}
		if v.blind {
			seat.Score, seat.Reserved = nil, false
		}
		view.Seats = append(view.Seats, seat)
	}
	return view
}

// Events returns the viewer's events among the changes.
func (v Viewer) Events(c *Changes) []scene.Event {
	var events []scene.Event
	for _, e := range c.Events {
		if sent, ok := e.forPeers(v); ok && e.Audience.Has(v.seat) && !v.blind {
			events = append(events, sent)
		}
	}
	return events
}
