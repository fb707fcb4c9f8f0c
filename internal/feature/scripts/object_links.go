package scripts

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/files/tts"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

// mostSnaps is what a piece or the table may have.
const mostSnaps = 2000

// bindLinks has what ties an object to others: its states, attachments, joints and snap points.
func bindLinks(b members[*object]) {
	b.fn("getStateId", func(o *object, _ *call) any {
		if o.piece == nil || len(o.piece.States) == 0 {
			return -1
		}
		return o.form + 1
	})
	b.fn("getStates", func(o *object, c *call) any {
		var list []record
		for i := 0; o.piece != nil && i < len(o.piece.States); i++ {
			id := i + 1
			if i >= o.piece.State.State {
				id++
			}
			list = append(list, append(c.describe(&o.piece.States[i], 0, id), "id", id))
		}
		return listOrNil(list)
	})
	b.outdated().fn("getStatesCount", func(o *object, _ *call) any {
		if o.piece == nil || len(o.piece.States) == 0 {
			return -1
		}
		return len(o.piece.States) + 1
	})
	b.fn("setState", func(o *object, c *call) any { return c.setState(o, c.arg(0).whole()-1) })
	b.fn("shuffleStates", func(o *object, c *call) any {
		if o.piece == nil || len(o.piece.States) == 0 {
			return nil
		}
		return c.setState(o, c.room.Rand.IntN(len(o.piece.States)+1))
	})
	bindAttachments(b)
	b.do("jointTo", jointTo)
	b.fn("getJoints", func(o *object, c *call) any {
		var list []record
		for _, j := range o.joints() {
			other := j.Ends[0] + j.Ends[1] - o.piece.Key()
			list = append(list, record{"type", titled(string(j.Kind)), "joint_object_guid", c.room.At(other).GUID, "collision", false})
		}
		return list
	})
	b.fn("getSnapPoints", getSnapPoints)
	b.do("setSnapPoints", setSnapPoints)
}

func (c *call) setState(o *object, state int) *object {
	if o.script != nil && o.alive() {
		o.script.save()
	}
	e := c.pieceOf(o)
	if e == nil || state == o.form && len(e.States) > 0 {
		return o
	}
	if state < 0 || state > len(e.States) || len(e.States) == 0 {
		c.errorf("%s has no state %d", o.title(), state+1)
	}
	c.lua.Charge(pieceSteps * (1 + len(e.Items)))
	c.change(func() *intents.Refusal { return c.do(map[string]any{"type": "state", "id": e.ID, "state": state}) })
	return c.byKey[e.Key()]
}

func (o *object) attachments() (children []*room.Entity) {
	if o.piece == nil || !o.alive() || !o.piece.Weld {
		return nil
	}
	for e := range o.piece.Subtree() {
		if e.Parent() == o.piece && e.WeldTop() != nil {
			children = append(children, e)
		}
	}
	return children
}

func (c *call) attachment(o *object) *room.Entity {
	children, index := o.attachments(), c.arg(0).whole()
	if index < 0 || index >= len(children) {
		c.errorf("%s has no attachment %d", o.title(), index)
	}
	return children[index]
}

func (c *call) detach(child *room.Entity) *object {
	c.change(func() *intents.Refusal {
		c.room.Place(child, nil, child.World())
		return nil
	})
	return c.byKey[child.Key()]
}

func (c *call) destroyAll(children ...*room.Entity) {
	c.change(func() *intents.Refusal {
		for _, child := range children {
			c.remove(child)
		}
		return nil
	})
}

func bindAttachments(b members[*object]) {
	b.do("addAttachment", func(o *object, c *call) {
		if parent, child := c.pieceOf(o), c.pieceOf(c.arg(0).object()); parent != nil && child != nil {
			c.change(func() *intents.Refusal {
				c.room.Suspend(child, false)
				return c.do(map[string]any{"type": "reparent", "id": child.ID, "parent": parent.ID, "mode": "weld"})
			})
		}
	})
	b.fn("getAttachments", func(o *object, c *call) any {
		var list []record
		for i, child := range o.attachments() {
			list = append(list, c.describe(specOf(child), child.Key(), i))
		}
		return list
	})
	b.fn("removeAttachment", func(o *object, c *call) any { return c.detach(c.attachment(o)) })
	b.fn("removeAttachments", func(o *object, c *call) any {
		var freed []*object
		for _, child := range o.attachments() {
			freed = append(freed, c.detach(child))
		}
		return freed
	})
	b.do("destroyAttachment", func(o *object, c *call) { c.destroyAll(c.attachment(o)) })
	b.do("destroyAttachments", func(o *object, c *call) { c.destroyAll(o.attachments()...) })
}

func (o *object) joints() []*room.Joint {
	if o.piece == nil || !o.alive() {
		return nil
	}
	return o.rt.room.JointsOf(o.piece)
}

func jointTo(o *object, c *call) {
	e := c.pieceOf(o)
	if !c.arg(0).given() {
		c.change(func() *intents.Refusal {
			for _, j := range o.joints() {
				c.room.Disconnect(j)
			}
			return nil
		})
		return
	}
	other, p := c.pieceOf(c.arg(0).object()), c.arg(1)
	if e == nil || other == nil {
		return
	}
	at := o.transform()
	spec := scene.Joint{ID: c.room.NewID(), Kind: scene.JointKind(strings.ToLower(p.field("type").textOr("Fixed"))), A: e.ID, B: other.ID}
	if spec.Kind == scene.Hinge {
		spec.Anchor = new(c.space.Point(at.ToWorld(p.field("anchor").vectorOr(scene.Vec3{}))))
		if axis := p.field("axis").vectorOr(upward); axis.Len() > 0 {
			spec.Axis = new(tts.Vector(at.ToWorld(axis).Sub(at.Position)))
		}
	}
	if c.must(spec.Check()); e.Root() == other.Root() {
		c.errorf("a piece cannot be jointed to itself, or to what it is attached to")
	}
	c.change(func() *intents.Refusal {
		c.room.Connect(spec, e, other)
		return nil
	})
}

// A snap point's yaw turns a piece whose own angle is half a turn from that.
func snapYaw(rotation scene.Quat) float64 {
	ahead := rotation.Rotate(scene.Vec3{0, 0, -1})
	return math.Atan2(ahead[0], ahead[2]) * 180 / math.Pi
}

// frames returns an object's place in the room and for scripts. The table's snap points are in the world.
func (o *object) frames() (scene.Transform, tts.Transform) {
	if o.piece == nil {
		return scene.Identity(), tts.Transform{Scale: ones}
	}
	return o.piece.World(), o.transform()
}

func getSnapPoints(o *object, c *call) any {
	snaps := o.spec().Snaps
	if o == c.global {
		snaps = c.room.Settings().Snaps
	}
	tags, _ := c.fields(o)["AttachedSnapPoints"].([]any)
	world, at := o.frames()
	list := make([]record, len(snaps))
	for i, snap := range snaps {
		c.lua.Charge(5 * callSteps)
		turn := world.Rotation.Mul(scene.Turn(upward, (*cmp.Or(snap.Yaw, new(0.0))+180)*math.Pi/180))
		var angles scene.Vec3
		if snap.Yaw != nil {
			angles = tts.Angles(tts.Rotation(at.Rotation).Inverse().Mul(turn))
		}
		var own []any
		if len(tags) == len(snaps) {
			kept, _ := tags[i].(map[string]any)
			own, _ = kept["Tags"].([]any)
		}
		list[i] = record{"position", at.ToLocal(c.space.GamePoint(world.Point(snap.Position))), "rotation", angles, "rotation_snap", snap.Yaw != nil, "tags", own}
	}
	return list
}

func setSnapPoints(o *object, c *call) {
	world, at := o.frames()
	var snaps []scene.Snap
	var kept []any
	xyz := func(v scene.Vec3) map[string]any { return map[string]any{"x": v[0], "y": v[1], "z": v[2]} }
	for _, item := range slices.Collect(c.arg(0).items()) {
		position, angles := item.field("position").vectorOr(scene.Vec3{}), item.field("rotation").vectorOr(scene.Vec3{})
		snap := scene.Snap{Position: within(scene.Transform{Pose: scene.Pose{Position: world.LocalPoint(c.space.Point(at.ToWorld(position)))}}, ones).Position}
		point := map[string]any{"Position": xyz(position), "Tags": item.field("tags").tags()}
		if item.field("rotation_snap").truthOr(false) {
			snap.Yaw, point["Rotation"] = new(snapYaw(world.Rotation.Inverse().Mul(tts.Rotation(at.Rotation)).Mul(tts.Rotation(angles)))), xyz(angles)
		}
		snaps, kept = append(snaps, snap), append(kept, point)
	}
	if len(snaps) > mostSnaps {
		c.errorf("there are more than %d snap points", mostSnaps)
	}
	if c.setField(o, "AttachedSnapPoints", kept); o != c.global {
		c.edit(o, func(s *room.State) { s.Snaps = snaps })
		return
	}
	c.change(func() *intents.Refusal {
		settings := c.room.Settings()
		settings.Snaps = snaps
		c.room.Configure(settings)
		return nil
	})
}
