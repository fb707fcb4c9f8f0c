package room

import (
	"slices"

	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// Viewer is one player's projection of a room. Whatever leaves the host for a peer comes from its
// methods, and they return only what that player may know.
type Viewer struct {
	room   *Room
	player string
	seat   scene.Seat
}

// Viewer returns a player's projection. Two are equal while the player stays in their seat.
func (r *Room) Viewer(player string) Viewer {
	v := Viewer{room: r, player: player}
	if p := r.Player(player); p != nil {
		v.seat = p.Seat
	}
	return v
}

// Motion is where an entity or a marker is, in the space of the parent that the viewer sees.
type Motion struct {
	scene.Pose
	// Parent is 0 for the world. ParentScale is the most that it magnifies an error by.
	Parent      Key
	ParentScale float64
	// Placed changes whenever the host puts the entity somewhere, and Jump says that it teleported.
	Placed uint32
	Jump   bool
	// Urgent motion is a player's doing.
	Resting, Urgent bool
}

// parentFor returns the parent that a seat is told of (rules H7 and H10).
func (e *Entity) parentFor(seat scene.Seat) *Entity {
	if e.parent == nil || !valueOr(e.SyncParent, true) || (e.Kind() == catalog.Avatar && !e.parent.seenBy.Has(seat)) {
		return nil
	}
	return e.parent
}

// Sees reports whether the entity exists for the viewer.
func (v Viewer) Sees(e *Entity) bool { return !e.gone && e.seenBy.Has(v.seat) }

// Motion returns the pose of an entity that the viewer sees.
func (v Viewer) Motion(e *Entity) Motion {
	m := Motion{
		Pose: e.world.Pose, Placed: e.placing.count, Jump: e.placing.jump,
		Resting: e.Resting(), Urgent: e.hold.player != "" || e.Kind() == catalog.Avatar,
	}
	if parent := e.parentFor(v.seat); parent != nil {
		m.Pose, m.Parent, m.ParentScale = e.Local.Pose, parent.key, slices.Max(parent.world.Scale[:])
	}
	return m
}

// View returns an entity that the viewer sees, but for its position and rotation.
func (v Viewer) View(e *Entity) scene.View {
	view := scene.View{
		ID: e.ID, Prefab: e.Prefab, Traits: e.Traits,
		HeldBy: e.hold.player, Owner: e.Claim.Player, OwnerLock: e.Claim.Lock, Stream: e.stream(v.player),
	}
	scale := e.world.Scale
	if parent := e.parentFor(v.seat); parent != nil {
		view.Parent, scale = parent.ID, e.Local.Scale
	}
	if scale != scene.Identity().Scale {
		view.Scale = &scale
	}
	if effective := v.room.EffectiveBodyType(e); effective != scene.Dynamic {
		view.EffectiveBodyType = effective
	}
	switch e.Kind() {
	case catalog.Card:
		if !e.ShowsFace(v.seat) {
			view.Traits = Back(e.Traits)
		}
	case catalog.Deck:
		if view.Image = nil; len(e.Contents) > 0 {
			view.Back = e.Contents[0].Back
		}
		if view.Count = len(e.Contents); view.Count > 0 && e.Exposed {
			top := &e.Contents[view.Count-1]
			view.Face, view.Text, view.Label, view.Image = top.Face, top.Text, top.Label, top.Image
		}
	case catalog.Bag:
		view.Count = len(e.Contents)
	case catalog.Die:
		view.Value = nil
		if value, flat := e.face(); flat && e.parent == nil && e.Resting() && e.hold.player == "" {
			view.Value = new(float64(value))
		}
	}
	if len(e.States) > 0 && (e.Kind() != catalog.Card || e.ShowsFace(v.seat)) {
		view.StateCount = len(e.States) + 1
	}
	if e.ShowsFace(v.seat) {
		view.Animation = e.Animation
	}
	if view.Size = nil; e.Shape() != e.prefab.Size {
		view.Size = new(e.Shape())
	}
	return view
}

// Back returns what can be seen of a card from behind. It lists what is public, so that a new
// field is secret until someone decides otherwise.
func Back(t scene.Traits) scene.Traits {
	return scene.Traits{
		Size: t.Size, Color: t.Color, Back: t.Back, Hand: t.Hand,
		BodyType: t.BodyType, Locked: t.Locked, Weld: t.Weld, Scenery: t.Scenery, SyncParent: t.SyncParent,
	}
}

// Follows reports whether the viewer may know that an entity with a new id is the same card: only
// the player whose hand it has left does (rule V3).
func (v Viewer) Follows(before scene.Seat) bool { return before != "" && before == v.seat }

// Marker returns another player's pointer or hand, if it is shown. A pointer inside a hidden zone
// would trace what lies there.
func (v Viewer) Marker(m *Marker) (scene.Marker, Motion, bool) {
	marker := scene.Marker{ID: m.id, Player: m.player, Kind: m.kind}
	motion := Motion{Pose: m.pose, Resting: m.restTimer.ticks == 0, Urgent: true}
	if space := v.room.markerSpace(m); space != nil && v.Sees(space) {
		marker.Parent, motion.Parent, motion.ParentScale = space.ID, space.key, slices.Max(space.world.Scale[:])
	} else if space != nil {
		return marker, motion, false
	}
	peeks := m.kind == scene.Pointer && !v.room.audienceAt(m.pose.Position).Has(v.seat)
	return marker, motion, m.posed && m.player != v.player && !peeks
}

// Settings returns the facts about the room, which are the same for everyone.
func (v Viewer) Settings() scene.Settings {
	r, s := v.room, v.room.settings
	view := scene.Settings{Name: s.Name, Table: s.Table, EditMode: s.EditMode, Closed: s.Closed, Denied: s.Denied, Snaps: s.Snaps, Prefabs: r.Prefabs()}
	for _, label := range r.SeatOrder() {
		seat := scene.SeatView{
			SeatLabel: label, Pose: r.HeadPose(label.Seat),
			Suggested: slices.Contains(s.Suggested, label), Reserved: r.Reserved(label.Seat),
		}
		if p := r.Seated(label.Seat); p != nil {
			seat.Player = p.ID
		}
		view.Seats = append(view.Seats, seat)
	}
	return view
}

// Players returns the room's members.
func (v Viewer) Players() []scene.Player {
	players := []scene.Player{}
	for p := range v.room.Players() {
		players = append(players, p.Player)
	}
	return players
}

// Zones returns the zones, which are the same for everyone.
func (v Viewer) Zones() []scene.Zone {
	var zones []scene.Zone
	for z := range v.room.Zones() {
		zones = append(zones, *z)
	}
	return zones
}

// Joints returns the joints of which the viewer sees both ends.
func (v Viewer) Joints() []scene.Joint {
	var joints []scene.Joint
	for j := range inOrder(v.room.joints) {
		if v.room.jointSeenBy(j).Has(v.seat) {
			joints = append(joints, v.room.describe(j))
		}
	}
	return joints
}

// Log returns the viewer's lines among the changes, or with nil among all that the room keeps.
func (v Viewer) Log(c *Changes) []scene.LogLine {
	var source []*Line
	if c != nil {
		source = c.lines
	} else {
		source = slices.Collect(inOrder(v.room.lines))
	}
	var lines []scene.LogLine
	for _, line := range source {
		if line.Audience.Has(v.seat) {
			lines = append(lines, line.LogLine)
		}
	}
	return lines
}

// Events returns the viewer's events among the changes.
func (v Viewer) Events(c *Changes) []scene.Event {
	var events []scene.Event
	for _, e := range c.Events {
		if sent, ok := e.forPeers(); ok && e.Audience.Has(v.seat) {
			events = append(events, sent)
		}
	}
	return events
}
