package tts

import (
	"fmt"
	"slices"

	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// fill puts a bag's objects in it. The last that went in is the first to come out.
func (c *converter) fill(bag *piece, packing int) {
	var items []*piece
	for _, o := range slices.Backward(bag.from.ContainedObjects) {
		if o == nil || c.leftOutZone(o) {
			continue
		}
		item := c.convert(o, worldFrame, packing+1)
		items = append(items, item)
		for _, member := range item.members() {
			if packing >= maxPacking && !catalog.IsDeck(member.prefab) && len(member.contents) > 0 {
				c.note("Bags that lay too deep were emptied into the bag around them", member.from)
				items, member.contents = append(items, member.contents...), nil
			}
		}
	}
	bag.contents = c.tie(items)
}

// tie makes one item of those that are jointed to one another, in the place of the first.
func (c *converter) tie(items []*piece) []*piece {
	links := c.findLinks(items)
	if len(links) == 0 {
		return items
	}
	if c.scripted {
		c.note("Joints inside bags were left out, since scripts take each piece by itself", links[0].a.from)
		return items
	}
	lead, place := map[*piece]*piece{}, map[*piece]int{}
	follow := func(item, first *piece) {
		for _, root := range append([]*piece{item}, item.tied...) {
			for _, member := range root.members() {
				lead[member] = first
			}
		}
	}
	for i, item := range items {
		follow(item, item)
		place[item] = i
	}
	for _, l := range links {
		first, other := lead[l.a], lead[l.b]
		if place[other] < place[first] {
			first, other = other, first
		}
		if first != other {
			follow(other, first)
			first.tied, first.links = slices.Concat(first.tied, []*piece{other}, other.tied), append(first.links, other.links...)
			other.tied, other.links = nil, nil
		}
		first.links = append(first.links, l)
	}
	return slices.DeleteFunc(items, func(item *piece) bool { return lead[item] != item })
}

// item returns a piece as a deck or a bag holds it, with its parts in its own space.
func (c *converter) item(p *piece) scene.Entity {
	e := c.entity(p)
	e.Locked = false
	if p.pose.Rotation.Rotate(yAxis)[1] < -0.5 && p.prefabOf().LiesEitherWay() {
		e.FaceUp = new(false)
	}
	return c.withParts(p, e)
}

// withParts adds what is attached or tied to a piece to its entity.
func (c *converter) withParts(p *piece, e scene.Entity) scene.Entity {
	if len(p.attached)+len(p.tied) == 0 {
		return e
	}
	p.id = "item"
	e.ID, e.Weld = p.id, len(p.attached) > 0
	var add func(part, parent *piece, depth int)
	add = func(part, parent *piece, depth int) {
		part.id = fmt.Sprint("part-", len(e.Parts)+1)
		spec := c.entity(part)
		spec.ID, spec.Locked, spec.Weld, spec.Placement = part.id, false, len(part.attached) > 0, placementOf(poseIn(p, part.pose))
		if parent != nil {
			spec.Parent, spec.BodyType, spec.Weld, spec.Placement = parent.id, "", false, placementOf(poseIn(parent, part.pose))
		}
		e.Parts = append(e.Parts, spec)
		if depth < scene.MaxAncestors {
			parent, depth = part, depth+1
		}
		for _, child := range part.attached {
			add(child, parent, depth)
		}
	}
	for _, child := range p.attached {
		add(child, p, 1)
	}
	for _, root := range p.tied {
		add(root, nil, 1) // it hangs under the item on its way out of the bag
	}
	for _, l := range p.links {
		j := c.joint(l)
		if j.Anchor != nil {
			j.Anchor = new(tidy(poseIn(p, scene.Pose{Position: *j.Anchor, Rotation: p.pose.Rotation}).Position))
		}
		if j.Axis != nil {
			j.Axis = new(tidy(p.pose.Rotation.Inverse().Rotate(*j.Axis)))
		}
		e.Joints = append(e.Joints, j)
	}
	return e
}

// poseIn returns a world pose in the space of a piece.
func poseIn(p *piece, pose scene.Pose) scene.Pose {
	unscaled := scene.Identity().Scale
	local := scene.Transform{Pose: p.pose, Scale: unscaled}.Localize(scene.Transform{Pose: pose, Scale: unscaled}).Pose
	local.Position = inReach(local.Position)
	return local
}
