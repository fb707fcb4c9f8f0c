package room

import (
	"cmp"
	"slices"

	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// Viewer is one player's projection of a room. Whatever leaves the host for a peer comes from its
// methods, and they return only what that player may know.
type Viewer struct {
	room   *Room
	player string
	reader string
	seat   scene.Seat
	team   string
	owner  bool
	// borrowed eyes are another seat's, in a history that has been opened. They read no private record.
	borrowed bool
	blind    bool
	crowd    bool
}

// Viewer returns a player's projection. Two are equal while the player keeps their seat, team, role and blindfold.
func (r *Room) Viewer(player string) Viewer {
	v := Viewer{room: r, player: player}
	if p := r.Player(player); p != nil {
		v.reader, v.seat, v.team, v.owner = p.Reader(), p.Seat, p.Team, p.Role == scene.RoleOwner
		v.blind = p.Blindfolded
	}
	return v
}

// Player returns the id of the viewer's player.
func (v Viewer) Player() string { return v.player }

// Seat returns the viewer's seat, or "" for a spectator.
func (v Viewer) Seat() scene.Seat { return v.seat }

// pieceName is what decides the id under which a viewer knows a piece.
type pieceName struct {
	id, cover string
	hand      scene.Seat
}

func (e *Entity) name() pieceName { return pieceName{e.ID, e.Cover, e.Hand} }

func (v Viewer) id(piece pieceName) string {
	if piece.hand == v.seat {
		return piece.id
	}
	return cmp.Or(piece.cover, piece.id)
}

// ID returns the id under which the viewer knows an entity.
func (v Viewer) ID(e *Entity) string { return v.id(e.name()) }

// PieceID returns the id of a piece that a record hangs on, for the record's view.
func (v Viewer) PieceID(key Key) string { return v.ID(v.room.entities[key]) }

// Entity returns the entity that the viewer knows by an id, and knew at the last commit, or nil.
func (v Viewer) Entity(id string) *Entity {
	if e := cmp.Or(v.room.byID[id], v.room.byCover[id]); e != nil && v.ID(e) == id && e.KnownTo(v.seat) && !v.blind {
		return e
	}
	return nil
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
	Resting, Urgent, Pointer bool
}

// parentFor returns the parent that a seat is told of (rules H7 and H10).
func (e *Entity) parentFor(seat scene.Seat) *Entity {
	if e.parent == nil || !valueOr(e.SyncParent, true) || (e.Kind() == catalog.Avatar && !e.parent.seenBy.Has(seat)) {
		return nil
	}
	return e.parent
}

// Sees reports whether the entity exists for the viewer.
func (v Viewer) Sees(e *Entity) bool { return !e.gone && e.seenBy.Has(v.seat) && !v.blind }

// Motion returns the pose of an entity that the viewer sees.
func (v Viewer) Motion(e *Entity) Motion {
	m := Motion{
		Pose: e.world.Pose, Placed: e.placing.count, Jump: e.placing.jump,
		Resting: e.Resting(), Urgent: e.hold.player != "" || e.Kind() == catalog.Avatar,
	}
	carriedUnseen := e.Hand != "" && e.hold.player != "" && !v.room.AudienceAt(e.world.Position).Has(v.seat)
	if e.Hand != v.seat && (carriedUnseen || v.room.sortedInHand(e)) { // where it goes, in the hand or in a zone, is a secret
		m.Pose, m.Resting, m.Urgent = e.hold.from, true, false
	}
	if parent := e.parentFor(v.seat); parent != nil {
		m.Pose, m.Parent, m.ParentScale = e.Local.Pose, parent.key, slices.Max(parent.world.Scale[:])
	}
	return m
}

// View returns an entity that the viewer sees, but for its position and rotation.
func (v Viewer) View(e *Entity) scene.View {
	view := scene.View{
		ID: v.ID(e), Prefab: e.Prefab, Traits: front(e.Traits),
		HeldBy: e.hold.player, Owner: e.Claim.Player, OwnerLock: e.Claim.Lock, Stream: e.stream(v.player),
	}
	if e.Hand != "" && e.Hand != v.seat {
		view.HeldBy = ""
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
	faceDown := e.TwoSided() && !e.ShowsFace(v.seat)
	if faceDown {
		view.Traits = e.fromBehind()
	}
	view.HideWhenFaceDown = e.TwoSided() && !e.HasFace()
	switch e.Kind() {
	case catalog.Deck:
		view.Image, view.Fields, view.Count = nil, nil, len(e.Items)
		if view.Count > 0 {
			view.Back, view.Outline = v.room.items[e.Items[0]].Back, v.room.items[e.Items[0]].Outline
		}
		if view.Count > 0 && e.Exposed {
			top := v.room.items[e.Items[view.Count-1]]
			view.Face, view.Text, view.Label, view.Image, view.Fields = top.Face, top.Text, top.Label, top.Image, top.Fields
		}
	case catalog.Bag:
		view.Count = len(e.Items)
	case catalog.Die:
		view.Value, view.Face = nil, ""
		if top, flat := e.topFace(); flat && (e.parent == nil || e.Riding) && e.Resting() && e.hold.player == "" {
			shown := e.reading(top)
			view.Value, view.Face = shown.Value, shown.Face
		}
	}
	if len(e.States) > 0 && !faceDown {
		view.StateCount = len(e.States) + 1
	}
	if e.ShowsFace(v.seat) {
		view.Animation = e.Animation
	}
	if v.seat == scene.Black && e.ShowsFace(v.seat) {
		view.GMNotes = e.GMNotes
	}
	if !e.wholeFor.Has(v.seat) {
		view.Tiled, view.Image, view.Back, view.Text, view.Snaps = view.Image != nil, nil, nil, "", nil
	}
	view.InFog = e.inFog
	view.Size = nil
	if e.Shape() != e.prefab.Size {
		view.Size = new(e.Shape())
	}
	v.cut(&view.Traits)
	return view
}

// fromBehind returns what can be seen of a two-sided piece whose face is a secret. A tile with one
// image on both sides is blank. A model keeps its shape if its face is a texture that can be left off.
func (e *Entity) fromBehind() scene.Traits {
	shown := Back(e.Traits)
	if e.HasFace() {
		return shown
	}
	if !hasOwnBack(&e.Traits) {
		shown.Back = nil
	}
	if e.Model != nil && e.Model.Texture != "" {
		shown.Model = e.Model.WithTexture("")
	}
	return shown
}

// Back returns what can be seen of a card from behind. It lists what is public, so that a new
// field is secret until someone decides otherwise.
func Back(t scene.Traits) scene.Traits {
	return scene.Traits{
		Size: t.Size, Color: t.Color, Back: t.Back, Outline: t.Outline, HideWhenFaceDown: t.HideWhenFaceDown, Hand: t.Hand,
		BodyType: t.BodyType, Locked: t.Locked, Weld: t.Weld, Scenery: t.Scenery, SyncParent: t.SyncParent,
		Tapped: t.Tapped, PlayedBy: t.PlayedBy, Riding: t.Riding,
	}
}

// front returns what can be seen of a piece that shows its face. Like Back, it lists what is public.
func front(t scene.Traits) scene.Traits {
	shown := Back(t)
	shown.Label, shown.Face, shown.Text, shown.Image, shown.Model, shown.Metadata = t.Label, t.Face, t.Text, t.Image, t.Model, t.Metadata
	shown.Fields, shown.Book, shown.Refills, shown.Market, shown.HandSize = t.Fields, t.Book, t.Refills, t.Market, t.HandSize
	shown.Sight, shown.BlocksSight, shown.Health, shown.Marks = t.Sight, t.BlocksSight, t.Health, t.Marks
	shown.Value, shown.Count, shown.Infinite, shown.State = t.Value, t.Count, t.Infinite, t.State
	shown.Shown, shown.Home, shown.Pile, shown.Values, shown.Unfolded = t.Shown, t.Home, t.Pile, t.Values, t.Unfolded
	shown.Mass, shown.Friction, shown.Bounce, shown.Snaps, shown.Grid = t.Mass, t.Friction, t.Bounce, t.Snaps, t.Grid
	return shown
}

// Glimpse returns an item as a search or a peek shows it to the viewer, whom the rules have let look:
// its face, and how many things it holds. It has no id, no place and no other states.
func (v Viewer) Glimpse(item Item) scene.Entity {
	shown := scene.Entity{Prefab: item.Prefab, Traits: front(item.Traits)}
	shown.Count = cmp.Or(len(item.Items), item.Count)
	v.cut(&shown.Traits)
	return shown
}

// Follows reports whether the viewer may know that an entity is the card that had another id: only
// the player whose hand it has left does (rule V3).
func (v Viewer) Follows(e *Entity, id string) bool {
	return v.seat != "" && e.was == formerID{id, v.seat}
}

// Marker returns another player's pointer or hand, if it is shown. One inside a hidden zone
// would trace what lies there.
func (v Viewer) Marker(m *Marker) (scene.Marker, Motion, bool) {
	marker := scene.Marker{ID: m.id, Player: m.player, Kind: m.kind}
	motion := Motion{Pose: m.pose, Resting: m.restTimer.ticks == 0, Urgent: true, Pointer: m.kind == scene.Pointer}
	if space := v.room.markerSpace(m); space != nil && v.Sees(space) {
		marker.Parent, motion.Parent, motion.ParentScale = space.ID, space.key, slices.Max(space.world.Scale[:])
	} else if space != nil {
		return marker, motion, false
	}
	peeks := !v.room.AudienceAt(v.room.markerPose(m).Position).Has(v.seat)
	if m.kind == scene.Pointer && !peeks { // it can be outside the zone, at the rim of what it drags
		holder := v.room.presences[m.player]
		peeks = holder != nil && slices.ContainsFunc(holder.holds, func(e *Entity) bool { return !v.Sees(e) })
	}
	return marker, motion, m.posed && m.player != v.player && !peeks && !v.blind
}
