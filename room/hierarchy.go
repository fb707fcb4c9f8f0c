package room

import (
	"iter"
	"math"

	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// Parent returns the entity's parent, or nil.
func (e *Entity) Parent() *Entity { return e.parent }

// Root returns the top of the entity's assembly.
func (e *Entity) Root() *Entity {
	for e.parent != nil {
		e = e.parent
	}
	return e
}

// Ancestors yields the parent, its parent, and so on.
func (e *Entity) Ancestors() iter.Seq[*Entity] {
	return func(yield func(*Entity) bool) {
		for a := e.parent; a != nil; a = a.parent {
			if !yield(a) {
				return
			}
		}
	}
}

// Subtree yields the entity and its descendants, parents first.
func (e *Entity) Subtree() iter.Seq[*Entity] {
	return func(yield func(*Entity) bool) { e.walk(yield) }
}

func (e *Entity) walk(yield func(*Entity) bool) bool {
	if !yield(e) {
		return false
	}
	for _, child := range e.children {
		if !child.walk(yield) {
			return false
		}
	}
	return true
}

// Within reports whether the entity is top or one of its descendants.
func (e *Entity) Within(top *Entity) bool {
	for e != nil && e != top {
		e = e.parent
	}
	return e != nil
}

// Depth returns the number of ancestors.
func (e *Entity) Depth() int {
	if e.parent == nil {
		return 0
	}
	return e.parent.Depth() + 1
}

// Height returns the number of levels below the entity.
func (e *Entity) Height() int {
	height := 0
	for _, child := range e.children {
		height = max(height, child.Height()+1)
	}
	return height
}

// Alone reports whether the entity has no parent, child or joint.
func (e *Entity) Alone() bool { return e.parent == nil && len(e.children)+len(e.joints) == 0 }

// WeldTop returns the outermost ancestor that welds the entity, or nil. No weld reaches through
// an avatar (rule H10), or a piece that attaches on drop.
func (e *Entity) WeldTop() *Entity {
	var top *Entity
	for ; e.parent != nil && e.Kind() != catalog.Avatar && !e.AttachesOnDrop(); e = e.parent {
		if e.parent.Weld {
			top = e.parent
		}
	}
	return top
}

// AttachesOnDrop reports whether the piece is a marker, which attaches to what it is dropped on and comes
// off when it is dragged away. One whose face is secret is none, or it would give its metadata away.
func (e *Entity) AttachesOnDrop() bool {
	return (e.Riding && e.parent != nil) || (string(e.Metadata["attachesOnDrop"]) == "true" && e.faceSeenBy() == Everyone)
}

// Bounds returns the corners of the axis-aligned box around the entity's own shape.
func (e *Entity) Bounds() (low, high scene.Vec3) {
	extent := e.world.Extent(e.Shape())
	return e.world.Position.Sub(extent), e.world.Position.Add(extent)
}

// SubtreeBounds is Bounds for the entity with all that it carries, but for avatars.
func (e *Entity) SubtreeBounds() (low, high scene.Vec3) {
	low, high = e.Bounds()
	for member := range e.Subtree() {
		if member.Kind() == catalog.Avatar {
			continue
		}
		l, h := member.Bounds()
		for axis := range 3 {
			low[axis], high[axis] = math.Min(low[axis], l[axis]), math.Max(high[axis], h[axis])
		}
	}
	return low, high
}

// Fits reports why the entity or a descendant breaks rule S4.
func (e *Entity) Fits() error { return e.fitsAt(e.world) }

func (e *Entity) fitsAt(world scene.Transform) error {
	err := world.Fits(e.Shape())
	for i := 0; err == nil && i < len(e.children); i++ {
		err = e.children[i].fitsAt(world.Compose(e.children[i].Local))
	}
	return err
}

// Under returns the local transform that puts a child of parent, or with nil a root, at world.
func Under(parent *Entity, world scene.Transform) scene.Transform {
	if parent == nil {
		return world
	}
	return parent.world.Localize(world)
}

func worldOf(parent *Entity, local scene.Transform) scene.Transform {
	if parent == nil {
		return local
	}
	return parent.world.Compose(local)
}

// localAt returns the entity's local transform if it had this world pose.
func (e *Entity) localAt(pose scene.Pose) scene.Transform {
	local := Under(e.parent, scene.Transform{Pose: pose, Scale: e.world.Scale})
	local.Scale = e.Local.Scale
	return local
}

// Place gives an entity a parent, or nil, and a local transform. Peers get both in one step and
// blend to them. The caller has ruled out a cycle.
func (r *Room) Place(e, parent *Entity, local scene.Transform) { r.place(e, parent, local, false) }

// PlaceAt is Place for a world pose under the same parent.
func (r *Room) PlaceAt(e *Entity, pose scene.Pose) { r.place(e, e.parent, e.localAt(pose), false) }

func (r *Room) place(e, parent *Entity, local scene.Transform, jump bool) {
	r.Edit(e, func(s *State) {
		s.Riding = s.Riding && parent == e.parent
		s.ParentKey, s.Local, s.placing = 0, local, placing{s.placing.count + 1, jump}
		if parent != nil {
			s.ParentKey = parent.key
		}
		if s.hold.player != "" {
			s.hold.pose = worldOf(parent, local).Pose
		}
	})
}

// EffectiveBodyType returns how the entity behaves now, given its links, lock and hold (rule B1).
func (r *Room) EffectiveBodyType(e *Entity) scene.BodyType {
	switch {
	case e.WeldTop() != nil:
		return scene.Welded
	case e.parent != nil:
		return scene.Kinematic
	case e.Locked || e.Scenery || e.BodyType == scene.Static:
		return scene.Static
	case r.settings.EditMode || e.hold.player != "" || e.Hand != "" || e.BodyType == scene.Kinematic:
		return scene.Kinematic
	}
	return scene.Dynamic
}
