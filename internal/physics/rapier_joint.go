package physics

import (
	"github.com/baize/baize/internal/physics/rigid"
	"github.com/baize/baize/room/scene"
)

// createJoint takes a checked joint. Only a spring has damping.
func (r *rapier) createJoint(j rigid.Joint, a, b handle, damping float64) handle {
	const aboutX = 3
	onA, onB := r.vec(0, j.Frames[0].Position), r.vec(1, j.Frames[1].Position)
	var data pointer
	switch j.Kind {
	case scene.Fixed:
		data = r.object("rawgenericjoint_fixed", onA, r.noRotation, onB, r.noRotation)
	case scene.Hinge:
		data = r.object("rawgenericjoint_revolute", onA, onB, r.vec(2, scene.Vec3{1, 0, 0}))
	case scene.Rope:
		data = r.object("rawgenericjoint_rope", f32(j.Length), onA, onB)
	case scene.Spring:
		data = r.object("rawgenericjoint_spring", f32(j.Length), f32(j.Stiffness), f32(damping), onA, onB)
	}
	h := r.call("rawimpulsejointset_createJoint", r.joints, data, a, b, 0)
	r.call("__wbg_rawgenericjoint_free", data, 0)
	if isRigid(j.Kind) {
		r.call("rawimpulsejointset_jointSetFrameX1", r.joints, h, r.quat(j.Frames[0].Rotation.Normalize()))
		r.call("rawimpulsejointset_jointSetFrameX2", r.joints, h, r.quat(j.Frames[1].Rotation.Normalize()))
		r.call("rawimpulsejointset_jointSetContactsEnabled", r.joints, h, 0)
	}
	if j.Kind == scene.Hinge && j.Limits != nil {
		r.call("rawimpulsejointset_jointSetLimits", r.joints, h, aboutX, f32(j.Limits[0]), f32(j.Limits[1]))
	}
	return h
}

func (r *rapier) removeJoint(h handle) { r.call("rawimpulsejointset_remove", r.joints, h, 0) }
