package tts

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// alike is the cosine of the angle within which two faces count as one.
const alike = 0.96

// customDie makes a die whose image follows the game's template. Our face of each number shows that number's part
// of the template, and has the value that the save gives to the side which it is on.
func (c *converter) customDie(p *piece, image *customImage) {
	o, sides := p.from, [...]int{4, 6, 8, 10, 12, 20}[max(image.CustomDice.Type.whole(), 0)%6]
	template := facesOf(&object{Name: text(fmt.Sprint("die_", sides))})
	onTemplate := func(v rotationValue) bool { return template[highest(template, v.up())].up().Dot(v.up()) > alike }
	faces := slices.Clone(template)
	switch listed := o.RotationValues; {
	case len(listed) == 0:
	case !slices.ContainsFunc(listed, func(v rotationValue) bool { return !onTemplate(v) }) && len(listed) > 1 && linkOf(image.ImageURL) != "":
		for i := range faces {
			faces[i].Value = listed[highest(listed, faces[i].up())].Value
		}
	default:
		c.listedDie(p, sides)
		if linkOf(image.ImageURL) != "" {
			c.note("Dice whose values lie on no sides of their template show those values in place of their pictures", o)
		}
		return
	}
	c.dieWith(p, sides, faces, false)
	if face := c.art.image(image.ImageURL); face != nil {
		p.Image, p.Unfolded, p.color = &scene.Image{Asset: face.Asset}, true, cmp.Or(p.color, "#e8e6e0") // its edges show the colour
	} else {
		p.lack(scene.ImageSlot, image.ImageURL)
	}
}

// modelDie makes a die of a model whose values lie as the faces of one of ours do, and reports whether they do.
func modelDie(p *piece) bool {
	faces := p.from.RotationValues
	prefab, known := catalog.Lookup(fmt.Sprint("d", len(faces)))
	if !known || prefab.Kind != catalog.Die {
		return false
	}
	ups := make([]scene.Vec3, len(faces))
	for i, face := range faces {
		ups[i] = halfTurn.Inverse().Rotate(face.up())
	}
	for _, turn := range candidateTurns(ups, prefab.Faces) {
		values, fits := make([]scene.DieValue, len(faces)), true
		least := alike
		if turn == unturned { // if it is only near, a turn does better
			least = 0.999
		}
		for _, side := range prefab.Faces {
			i := slices.IndexFunc(ups, func(up scene.Vec3) bool { return turn.Rotate(up).Dot(side.Up) > least })
			if fits = fits && i >= 0; fits {
				values[side.Value-1] = faces[i].value()
			}
		}
		if !fits {
			continue
		}
		p.prefab, p.Values = prefab.Name, values
		if len(faces) != 6 || turn != unturned { // its bounds are now those of our die
			p.Model.Rotation, p.pose.Rotation = placementOf(scene.Pose{Rotation: turn}).Rotation, p.pose.Rotation.Mul(turn.Inverse())
			p.size, p.centre = prefab.Size.Mul(slices.Max(p.size[:])/slices.Max(prefab.Size[:])), turn.Rotate(p.centre)
		}
		return true
	}
	return false
}

// candidateTurns returns no turn, and then each that takes the first of some directions to the first face and its
// nearest neighbour towards another.
func candidateTurns(ups []scene.Vec3, faces []catalog.Face) []scene.Quat {
	nearest := slices.MaxFunc(ups[1:], func(a, b scene.Vec3) int { return int(math.Copysign(1, a.Dot(ups[0])-b.Dot(ups[0]))) })
	axis, turns := faces[0].Up, []scene.Quat{unturned}
	onto := scene.Between(ups[0], axis)
	across := func(v scene.Vec3) scene.Vec3 { return v.Sub(axis.Mul(v.Dot(axis))) }
	from := across(onto.Rotate(nearest))
	for _, face := range faces[1:] {
		to := across(face.Up)
		turns = append(turns, scene.Turn(axis, math.Atan2(from.Cross(to).Dot(axis), from.Dot(to))).Mul(onto).Normalize())
	}
	return turns
}
