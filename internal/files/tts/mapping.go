package tts

import (
	"cmp"
	"math"
	"slices"

	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// Transform is a place as scripts know it: inches, left-handed, and Euler angles in degrees.
type Transform struct{ Position, Rotation, Scale scene.Vec3 }

// Space maps the game's world to a room's.
type Space struct{ origin scene.Vec3 }

// SpaceOf returns the space of a table. One that was never imported is where the game's own tables are:
// in the middle, with its top at y = 0.96.
func SpaceOf(table scene.Scripted) Space {
	if table.TTS == nil || table.TTS.Name == "" {
		return Space{scene.Vec3{0, stockFloor, 0}}
	}
	return Space{table.TTS.Offset}
}

// Vector takes a displacement or a velocity from the game's space to ours.
func Vector(game scene.Vec3) scene.Vec3 { return scene.Vec3{game[0], game[1], -game[2]}.Mul(inch) }

// GameVector is the inverse of Vector.
func GameVector(ours scene.Vec3) scene.Vec3 {
	return scene.Vec3{ours[0] / inch, ours[1] / inch, 0 - ours[2]/inch}
}

// Point takes a point from the game's world to ours.
func (s Space) Point(game scene.Vec3) scene.Vec3 { return Vector(game).Sub(s.origin) }

// GamePoint is the inverse of Point.
func (s Space) GamePoint(ours scene.Vec3) scene.Vec3 { return GameVector(ours.Add(s.origin)) }

// Rotation returns the rotation that the game's angles make in our space.
func Rotation(angles scene.Vec3) scene.Quat {
	return vector{number(angles[0]), number(angles[1]), number(angles[2])}.rotation()
}

// Angles is the inverse of Rotation. As in the game, each is from 0 up to 360, and X is within 90 of 0.
func Angles(rotation scene.Quat) scene.Vec3 {
	x, y, z := rotation.Rotate(xAxis), rotation.Rotate(yAxis), rotation.Rotate(zAxis)
	level := math.Hypot(z[0], z[2])
	angles := scene.Vec3{math.Atan2(z[1], level), -math.Atan2(z[0], z[2]), math.Atan2(x[1], y[1])}
	if level < 1e-5 { // Y and Z turn about one axis
		angles[1], angles[2] = math.Atan2(x[2], x[0]), 0
	}
	for i, angle := range angles {
		angles[i] = math.Mod(math.Round(angle*180/math.Pi*1e3)+360e3, 360e3) / 1e3
	}
	return angles
}

// ToWorld takes a point from an object's local space to the game's world, as positionToWorld does.
func (t Transform) ToWorld(local scene.Vec3) scene.Vec3 {
	return t.Position.Add(GameVector(Rotation(t.Rotation).Rotate(Vector(local.Times(t.Scale)))))
}

// ToLocal is the inverse of ToWorld.
func (t Transform) ToLocal(world scene.Vec3) scene.Vec3 {
	return GameVector(Rotation(t.Rotation).Inverse().Rotate(Vector(world.Sub(t.Position)))).Over(t.Scale)
}

// Fit says how an entity lies in the object that scripts know it as. They differ, because an object's
// origin need not be its centre, and an import works its scale into the entity's size.
type Fit struct {
	scale, offset scene.Vec3
	turn          scene.Quat
}

// readable prefabs have a top edge. The game shows that away from White at a yaw of 180°.
var readable = []string{"card", "deck", "token", "cutout", "tile", "standee", "board", "map", "mat", "note", "counter"}

// FitOf returns the fit of a piece. One that was never imported has its origin at its centre and the
// scale 1, but for a card, whose scale follows from its size.
func FitOf(e *scene.Entity) Fit {
	if source := e.TTS; source != nil && source.Scale != (scene.Vec3{}) {
		return fitOf(source)
	}
	f := Fit{scale: scene.Vec3{1, 1, 1}, turn: nativeTurn(e.Prefab)}
	if e.Prefab == "card" || e.Prefab == "deck" {
		f.scale[0] = sizeOf(e)[2] / (cardDepth * inch)
		f.scale[2] = f.scale[0]
	}
	return f
}

func fitOf(source *scene.Source) Fit {
	return Fit{source.Scale, source.Offset, cmp.Or(source.Turn, &halfTurn).Normalize()}
}

func nativeTurn(prefab string) scene.Quat {
	if slices.Contains(readable, prefab) {
		return halfTurn
	}
	return unturned
}

func sizeOf(e *scene.Entity) scene.Vec3 {
	if prefab, known := catalog.Lookup(e.Prefab); known && e.Size == nil {
		return prefab.Size
	}
	return *cmp.Or(e.Size, &scene.Vec3{1, 1, 1})
}

// stretch returns how much an entity's scale stretches each of its object's axes.
func (f Fit) stretch(scale scene.Vec3) scene.Vec3 { return along(f.turn.Inverse(), scale) }

// along returns how much a scale stretches each of the axes once they are rotated.
func along(rotation scene.Quat, scale scene.Vec3) (factors scene.Vec3) {
	for i, axis := range worldFrame.axes {
		factors[i] = rotation.Rotate(axis).Times(scale).Len()
	}
	return factors
}

// Read returns what scripts are told of a piece that has a world transform.
func (s Space) Read(f Fit, world scene.Transform) Transform {
	return Transform{
		Position: s.GamePoint(world.Point(f.offset.Mul(-1))),
		Rotation: Angles(world.Rotation.Mul(f.turn.Inverse())),
		Scale:    precise(f.scale.Times(f.stretch(world.Scale))),
	}
}

// Place is the inverse of Read. A scale that is mirrored or flat is repaired, as in an import.
func (s Space) Place(f Fit, t Transform) scene.Transform {
	for i, scale := range t.Scale {
		t.Scale[i] = clamp(math.Abs(number(scale).or(1)), 1/maxScale, maxScale)
	}
	world := scene.Transform{Pose: scene.Pose{Position: s.Point(t.Position), Rotation: Rotation(t.Rotation).Mul(f.turn).Normalize()}}
	world.Scale = along(f.turn, t.Scale.Over(f.scale))
	for i, scale := range world.Scale {
		if math.Abs(scale-1) < 1e-5 {
			world.Scale[i] = 1
		}
	}
	world.Position = world.Point(f.offset)
	return world
}

// Local takes a place in an object's local space, such as a snap point's, to its entity's own space. The
// scale that it returns includes the object's. The game mirrors the X of a button's position first.
func (f Fit) Local(t Transform) scene.Transform {
	toEntity, rotation := f.turn.Inverse(), Rotation(t.Rotation)
	return scene.Transform{
		Pose:  scene.Pose{Position: toEntity.Rotate(Vector(t.Position.Times(f.scale))).Sub(f.offset), Rotation: toEntity.Mul(rotation).Normalize()},
		Scale: along(rotation, f.scale).Times(t.Scale),
	}
}

// zoneFit takes a zone for an entity whose scale is its size.
func zoneFit(z *scene.Zone) Fit {
	if z.TTS != nil && z.TTS.Scale != (scene.Vec3{}) {
		return fitOf(z.TTS)
	}
	return Fit{scale: scene.Vec3{1, 1, 1}.Mul(1 / inch), turn: unturned}
}

// ReadZone is Read for a zone, whose scale is its size in inches.
func (s Space) ReadZone(z *scene.Zone) Transform {
	world := z.Transform()
	world.Scale = z.Size
	return s.Read(zoneFit(z), world)
}

// PlaceZone returns a zone as it is at another transform.
func (s Space) PlaceZone(z scene.Zone, t Transform) scene.Zone {
	world := s.Place(zoneFit(&z), t)
	z.Position, z.Rotation, z.Size = world.Position, world.Placement().Rotation, world.Scale
	return z
}
