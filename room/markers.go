package room

import (
	"iter"
	"slices"

	"github.com/baize/baize/internal/physics/rigid"
	"github.com/baize/baize/room/scene"
)

const handSize = 1.0

// Marker is a pose that a player streams and that is not an entity: their pointer or a hand. It
// is never stored.
type Marker struct {
	key        Key
	id, player string
	kind       scene.MarkerKind

	pose          scene.Pose
	shown, posed  bool
	solid, listed bool
	restTimer     restTimer
}

// Key returns the marker's key, which no entity shares.
func (m *Marker) Key() Key { return m.key }

// Markers yields every player's markers, shown or not.
func (r *Room) Markers() iter.Seq[*Marker] {
	return func(yield func(*Marker) bool) {
		for player := range r.Players() {
			markers := &r.presences[player.ID].markers
			for i := range markers {
				if !yield(&markers[i]) {
					return
				}
			}
		}
	}
}

// Pointer returns where a player points, if they do.
func (r *Room) Pointer(player string) (scene.Pose, bool) {
	p := r.presences[player]
	if p == nil {
		return scene.Pose{}, false
	}
	return p.markers[0].pose, p.markers[0].posed
}

// ShowMarkers shows the player's markers whose bits are set, and hides the others.
func (r *Room) ShowMarkers(player string, shown uint8) {
	p := r.presences[player]
	if p == nil || (shown != 0 && r.players[p.key].Crowd) {
		return
	}
	for i := range p.markers {
		if m, on := &p.markers[i], shown&(1<<i) != 0; on != m.shown {
			m.shown, m.posed = on, false
			r.listMarker(m)
		}
		r.syncHand(&p.markers[i])
	}
}

func (r *Room) moveMarker(m *Marker, pose scene.Pose) {
	if m.shown && (!m.posed || pose != m.pose) {
		m.pose, m.posed = pose, true
		r.restartRestTimer(&m.restTimer)
		r.syncHand(m)
		if m.solid {
			r.physics.Steer(rigid.ID(m.key), r.markerPose(m))
			r.unrest.stir()
		}
	}
}

func (r *Room) listMarker(m *Marker) {
	if !m.listed {
		m.listed, r.changes.Markers = true, append(r.changes.Markers, m)
	}
}

func (r *Room) listMarkers(p *presence) {
	for i := range p.markers {
		r.listMarker(&p.markers[i])
	}
}

// markerSpace returns the entity in whose space the marker's pose is, or nil for the world.
func (r *Room) markerSpace(m *Marker) *Entity {
	if player := r.Player(m.player); player != nil && m.kind != scene.Pointer {
		if avatar := r.byID[player.Avatar]; avatar != nil {
			return avatar.parentFor(player.Seat)
		}
	}
	return nil
}

func (r *Room) markerPose(m *Marker) scene.Pose {
	return worldOf(r.markerSpace(m), scene.Transform{Pose: m.pose}).Pose
}

// syncHand gives a body to the hand of a seated player who asked for solid ones, and may move
// pieces. A hand would shove what it lets go of, so both are soft while the player holds anything.
func (r *Room) syncHand(m *Marker) {
	player := r.Player(m.player)
	solid := r.physics != nil && m.posed && m.kind != scene.Pointer &&
		player != nil && player.SolidHands && player.Avatar != "" && len(r.presences[m.player].holds) == 0 &&
		(player.Role == scene.RoleOwner || !slices.Contains(r.settings.Denied, "move"))
	switch {
	case solid == m.solid:
	case solid:
		palm := rigid.Collider{Form: rigid.Sphere, Size: scene.Vec3{handSize, handSize, handSize}, Pose: scene.Identity().Pose, Mass: 1}
		hand := rigid.Body{Kind: rigid.Kinematic, Pose: r.markerPose(m), Colliders: []rigid.Collider{palm}}
		m.solid = r.physics.Put(rigid.ID(m.key), hand) == nil
	default:
		m.solid = false
		if r.physics != nil {
			r.physics.Remove(rigid.ID(m.key))
		}
	}
}
