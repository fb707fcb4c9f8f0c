package room

import (
	"slices"

	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// Save returns the room as a scene, secrets included. It leaves out claims, and avatars as rule
// H5 would delete them.
func (r *Room) Save() *scene.Scene {
	s := &scene.Scene{
		Version: scene.Version, Name: r.settings.Name, Description: r.settings.Description,
		Table: r.settings.Table, Seats: r.settings.Suggested, Snaps: r.settings.Snaps, Sitters: r.sitters(),
		Scripted: r.TableScripted(),
	}
	for link := range r.Links() {
		s.Links = append(s.Links, *link)
	}
	for z := range r.Zones() {
		s.Zones = append(s.Zones, *z)
	}
	var roots []*Entity
	for e := range r.Entities() {
		if e.parent == nil {
			roots = append(roots, e)
		}
	}
	whole := r.Copy(roots)
	s.Entities, s.Joints = whole.Entities, whole.Joints
	for a := range inOrder(r.prefabs) {
		s.Prefabs = append(s.Prefabs, a.Assembly)
	}
	s.Records, s.Sheets = r.savedRecords(), r.savedSheets(s)
	s.Shapes = r.savedShapes(s)
	return s
}

// Copy returns subtrees that do not overlap, with the joints among them. Their tops become roots.
func (r *Room) Copy(tops []*Entity) *scene.Assembly {
	count := 0
	for _, top := range tops {
		for range top.Subtree() {
			count++
		}
	}
	a := &scene.Assembly{Entities: make([]scene.Entity, 0, count)}
	var joints []Key
	var add func(e, parent *Entity)
	add = func(e, parent *Entity) {
		if e.Kind() != catalog.Avatar {
			spec, local := e.AsItem().Entity, e.Local
			if parent != e.parent {
				local = Under(parent, e.world)
			}
			spec.ID, spec.Placement, spec.Contents = e.ID, local.Placement(), r.Unpack(e.Items)
			if parent != nil {
				spec.Parent = parent.ID
			}
			a.Entities, joints, parent = append(a.Entities, spec), append(joints, e.joints...), e
		}
		for _, child := range e.children {
			add(child, parent)
		}
	}
	for _, top := range tops {
		add(top, nil)
	}
	slices.Sort(joints)
	for i := 1; i < len(joints); i++ {
		if joints[i] == joints[i-1] { // both ends were copied
			a.Joints = append(a.Joints, r.savedJoint(r.joints[joints[i]]))
		}
	}
	return a
}

// savedJoint adds the anchor and axis that other readers of the format expect.
func (r *Room) savedJoint(j *Joint) scene.Joint {
	saved := r.describe(j)
	if j.Kind == scene.Fixed || j.Kind == scene.Hinge {
		frame := r.entities[j.Ends[0]].world.Compose(scene.Transform{Pose: j.Frames[0]})
		saved.Anchor, saved.Axis = new(inBounds(frame.Position)), new(frame.Rotation.Rotate(scene.Vec3{1, 0, 0}))
	}
	return saved
}
