package room

import (
	"slices"

	"github.com/baize/baize/internal/physics/rigid"
	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room/scene"
)

const defaultStiffness = 30

// Joint is a joint's record. It keeps its ends by key and its place as frames, so that it outlives
// their moves and their ids.
type Joint struct {
	ID        string          `json:"id"`
	Kind      scene.JointKind `json:"kind"`
	Ends      [2]Key          `json:"ends"`
	Frames    [2]scene.Pose   `json:"frames"`
	Limits    *[2]float64     `json:"limits,omitempty"`
	Length    *float64        `json:"length,omitempty"`
	Stiffness *float64        `json:"stiffness,omitempty"`
}

// Joint returns the joint with an id, or nil.
func (r *Room) Joint(id string) *Joint {
	_, j := find(r.joints, func(j *Joint) bool { return j.ID == id })
	return j
}

// JointsOf returns the joints that name an entity.
func (r *Room) JointsOf(e *Entity) []*Joint {
	var joints []*Joint
	for _, key := range e.joints {
		joints = append(joints, r.joints[key])
	}
	return joints
}

// Connect makes a joint between two entities, where they stand now. It ignores spec's A and B.
func (r *Room) Connect(spec scene.Joint, a, b *Entity) {
	j := &Joint{ID: spec.ID, Kind: spec.Kind, Ends: [2]Key{a.key, b.key}, Limits: spec.Limits, Length: spec.Length, Stiffness: spec.Stiffness}
	slack := spec.Kind == scene.Rope || spec.Kind == scene.Spring
	anchor := valueOr(spec.Anchor, a.world.Position.Add(b.world.Position).Mul(0.5))
	axis := scene.Between(scene.Vec3{1, 0, 0}, valueOr(spec.Axis, scene.Vec3{0, 1, 0}))
	for i, end := range [2]*Entity{a, b} {
		if slack && spec.Anchor == nil {
			anchor = end.world.Position
		}
		j.Frames[i] = end.world.Localize(scene.Transform{Pose: scene.Pose{Position: anchor, Rotation: axis}}).Pose
		if spec.Frames != nil {
			j.Frames[i] = scene.Pose{Position: spec.Frames[i].Position, Rotation: spec.Frames[i].Rotation.Normalize()}
		}
	}
	if slack && j.Length == nil {
		j.Length = new(min(a.world.Point(j.Frames[0].Position).Sub(b.world.Point(j.Frames[1].Position)).Len(), scene.MaxSize))
	}
	r.write(Ref{kindJoint, r.keyOr(0)}, j)
}

// Disconnect removes a joint.
func (r *Room) Disconnect(j *Joint) {
	key, _ := find(r.joints, func(other *Joint) bool { return other == j })
	r.write(Ref{kindJoint, key}, nil)
}

// describe returns a joint in the scene format, with frames in place of an anchor and an axis.
func (r *Room) describe(j *Joint) scene.Joint {
	return scene.Joint{
		ID: j.ID, Kind: j.Kind, A: r.entities[j.Ends[0]].ID, B: r.entities[j.Ends[1]].ID,
		Frames: &j.Frames, Limits: j.Limits, Length: j.Length, Stiffness: j.Stiffness,
	}
}

func (r *Room) indexJoint(key Key, before, after *Joint) {
	if before != nil {
		for _, end := range before.Ends {
			e := r.entities[end]
			e.joints = without(e.joints, key)
			r.markStale(e)
		}
	}
	if after != nil {
		for _, end := range after.Ends {
			e := r.entities[end]
			at, _ := slices.BinarySearch(e.joints, key)
			e.joints = slices.Insert(e.joints, at, key)
			r.markStale(e)
		}
	}
}

// syncJoints gives the engine the joints of rebuilt bodies, and those that the transaction wrote.
func (r *Room) syncJoints(keys []Key) {
	for _, w := range r.open.writes {
		if w.Kind == kindJoint {
			keys = append(keys, w.Key)
		}
	}
	slices.Sort(keys)
	for _, key := range slices.Compact(keys) {
		j := r.joints[key]
		spec, ok := r.rigidJoint(j)
		if !ok {
			r.physics.RemoveJoint(rigid.ID(key))
		} else if err := r.physics.PutJoint(rigid.ID(key), spec); err != nil {
			r.Note(r.jointSeenBy(j), nil, words.PhysicsRefusedJoint(r.entities[j.Ends[0]].Name(), err.Error()))
		}
	}
}

// rigidJoint moves a joint's frames from its ends to the bodies that carry them (rule B4).
func (r *Room) rigidJoint(j *Joint) (rigid.Joint, bool) {
	if j == nil {
		return rigid.Joint{}, false
	}
	spec := rigid.Joint{Kind: j.Kind, Limits: j.radians(), Length: valueOr(j.Length, 0), Stiffness: valueOr(j.Stiffness, defaultStiffness)}
	for i, id := range [2]*rigid.ID{&spec.A, &spec.B} {
		end := r.entities[j.Ends[i]]
		if end.carrier.body == nil || end.carrier.body.refused {
			return spec, false
		}
		origin := scene.Identity()
		origin.Pose = end.carrier.world.Pose
		*id, spec.Frames[i] = end.carrier.bodyID(), origin.Localize(end.world.Compose(scene.Transform{Pose: j.Frames[i]})).Pose
	}
	return spec, spec.A != spec.B
}

func (r *Room) jointSeenBy(j *Joint) Audience {
	return r.entities[j.Ends[0]].seenBy & r.entities[j.Ends[1]].seenBy
}
