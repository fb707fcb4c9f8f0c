package tts

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/baize/baize/room/scene"
)

// link is a joint whose ends have been found.
type link struct {
	*joint
	kind scene.JointKind
	a, b *piece
	// anchor and axis are in the space of a's entity, so that they follow it to its place.
	anchor, axis scene.Vec3
}

// findLinks matches the joints to their other ends. Of the objects that share a GUID it takes the first.
func (c *converter) findLinks(roots []*piece) []link {
	byGUID, rootOf := map[text]*piece{}, map[*piece]*piece{}
	var all []*piece
	for _, root := range roots {
		for _, p := range root.members() {
			rootOf[p], all = root, append(all, p)
			if byGUID[p.from.GUID] == nil && p.from.GUID != "" {
				byGUID[p.from.GUID] = p
			}
		}
	}
	var links []link
	for _, a := range all {
		for _, l := range [...]link{{joint: a.from.JointFixed, kind: scene.Fixed}, {joint: a.from.JointHinge, kind: scene.Hinge}, {joint: a.from.JointSpring, kind: scene.Spring}} {
			if l.joint == nil {
				continue
			}
			l.a, l.b = a, byGUID[l.ConnectedBodyGUID]
			switch {
			case l.b == nil || rootOf[l.b] == rootOf[a]:
				c.note("Joints to nothing were left out", a.from)
			case len(links) == scene.MaxJoints:
				c.note(fmt.Sprintf("Joints past the first %d were left out", scene.MaxJoints), a.from)
			default:
				toLocal := a.pose.Rotation.Inverse()
				l.anchor = toLocal.Rotate(a.frame.point(l.Anchor).Sub(a.pose.Position))
				l.axis = toLocal.Rotate(a.frame.Rotation.Rotate(l.Axis.mirrored()))
				rootOf[a].jointed, rootOf[l.b].jointed, links = true, true, append(links, l)
				tieTogether(rootOf[a], rootOf[l.b], l.kind)
			}
		}
	}
	return links
}

// linkage is some roots that joints tie together, while the table is laid.
type linkage struct {
	roots []*piece
	// lift is how far the first of them was raised to rest, and nil until then.
	lift *float64
}

func tieTogether(a, b *piece, kind scene.JointKind) {
	for _, p := range [2]*piece{a, b} {
		p.linkage, p.braced = cmp.Or(p.linkage, &linkage{roots: []*piece{p}}), p.braced || kind != scene.Spring
	}
	if kept, other := a.linkage, b.linkage; kept != other {
		for _, p := range other.roots {
			p.linkage = kept
		}
		kept.roots = append(kept.roots, other.roots...)
	}
}

// leastLift returns how far a piece's joints let it be lowered. It may hang from a fixed piece, and keeps its
// height against a loose one that it is braced on.
func (p *piece) leastLift() float64 {
	switch {
	case !p.jointed:
	case slices.ContainsFunc(p.linkage.roots, (*piece).fixed):
		return 0
	case p.braced && p.linkage.lift != nil:
		return *p.linkage.lift
	}
	return math.Inf(-1)
}

func (c *converter) addJoint(l link) {
	j := c.joint(l)
	j.ID = fmt.Sprint("joint-", len(c.scene.Joints)+1)
	c.scene.Joints = append(c.scene.Joints, j)
}

func (c *converter) joint(l link) scene.Joint {
	j := scene.Joint{Kind: l.kind, A: l.a.id, B: l.b.id}
	switch l.kind {
	case scene.Hinge:
		j.Anchor = new(tidy(inReach(l.a.pose.Position.Add(l.a.pose.Rotation.Rotate(l.anchor)))))
		if length := l.axis.Len(); length > 1e-6 {
			j.Axis = new(tidy(l.a.pose.Rotation.Rotate(l.axis.Mul(1 / length))))
		}
		// The game's angle is a's against b, left-handed, and ours is b's against a: the signs cancel.
		if low, high := clamp(l.Limits.Min.or(0), -180, 180), clamp(l.Limits.Max.or(0), -180, 180); l.UseLimits {
			j.Limits = &[2]float64{min(low, high, 0), max(low, high, 0)}
		}
		if l.UseMotor {
			c.note("Hinges lost their motors", l.a.from)
		}
	case scene.Spring:
		j.Stiffness = new(l.Spring.within(1, 1000, 30))
	}
	return j
}
