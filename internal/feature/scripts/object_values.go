package scripts

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/files/tts"
	"github.com/baize/baize/internal/lua"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

const (
	// longestText is what fits on a piece, in characters.
	longestText = 4000
	// mostFaces is how many rotation values a piece may have.
	mostFaces = 1000
)

var upward = scene.Vec3{0, 1, 0}

// face is a value, and the angles at which a piece shows it.
type face struct {
	value  string
	angles scene.Vec3
}

func (f face) shown() any {
	if number, ok := lua.ToNumber(f.value); ok {
		return number
	}
	return f.value
}

// up returns the direction in the object's own space that points up while it shows the value.
func (f face) up() scene.Vec3 { return tts.Rotation(f.angles).Inverse().Rotate(upward) }

func nearest(faces []face, up scene.Vec3) face {
	return slices.MaxFunc(faces, func(a, b face) int { return cmp.Compare(a.up().Dot(up), b.up().Dot(up)) })
}

// faces lists an object's rotation values. A die's are those of our own die, in the order of its numbers.
func (c *call) faces(o *object) (faces []face) {
	if o.is(catalog.Die) {
		prefab, _ := catalog.Lookup(o.piece.Prefab)
		fit := tts.FitOf(o.spec())
		faces = make([]face, len(prefab.Faces))
		for _, side := range prefab.Faces {
			value := strconv.Itoa(side.Value)
			if side.Value <= len(o.piece.Values) {
				value = string(o.piece.Values[side.Value-1])
			}
			showing := scene.Transform{Pose: scene.Pose{Rotation: scene.Between(side.Up, upward)}, Scale: ones}
			faces[side.Value-1] = face{value, c.space.Read(fit, showing).Rotation}
		}
		c.lua.Charge(len(faces) * callSteps)
		return faces
	}
	listed, _ := c.fields(o)["RotationValues"].([]any)
	for _, each := range listed {
		fields, _ := each.(map[string]any)
		angles, _ := fields["Rotation"].(map[string]any)
		var f face
		f.value, _ = lua.ToString(fields["Value"])
		for i, axis := range [...]string{"x", "y", "z"} {
			f.angles[i], _ = angles[axis].(float64)
		}
		faces = append(faces, f)
	}
	return faces
}

func rotationValue(o *object, c *call) any {
	faces := c.faces(o)
	if len(faces) == 0 {
		return nil
	}
	return nearest(faces, face{angles: o.transform().Rotation}.up()).shown()
}

// showFace turns a piece to a face, with its heading kept, and sets it down.
func (c *call) showFace(o *object, f face) {
	if c.pieceOf(o) == nil {
		return
	}
	e := o.piece
	up := tts.Rotation(o.transform().Rotation).Rotate(f.up())
	c.change(func() *intents.Refusal {
		before, _ := e.Bounds()
		pose := e.World().Pose
		pose.Rotation = scene.Between(up, upward).Mul(pose.Rotation).Normalize()
		c.room.PlaceAt(e, pose)
		after, _ := e.Bounds()
		pose.Position[1] += max(before[1]-after[1], 0)
		c.room.PlaceAt(e, pose)
		return nil
	})
	o.stir()
}

func setRotationValue(o *object, c *call) {
	wanted, faces := face{value: c.arg(0).text()}, c.faces(o)
	at := slices.IndexFunc(faces, func(f face) bool { return f.shown() == wanted.shown() })
	if index, isNumber := wanted.shown().(float64); at < 0 && isNumber && index >= 1 && index <= float64(len(faces)) {
		at = int(index) - 1
	}
	if at < 0 {
		c.errorf("%s has no rotation value %.100q", o.title(), wanted.value)
	}
	c.showFace(o, faces[at])
}

func setRotationValues(o *object, c *call) {
	var faces []face
	var listed []any
	for item := range c.arg(0).items() {
		f := face{item.field("value").textOr(""), item.field("rotation").vectorOr(scene.Vec3{})}
		faces = append(faces, f)
		listed = append(listed, map[string]any{"Value": f.value, "Rotation": map[string]any{"x": f.angles[0], "y": f.angles[1], "z": f.angles[2]}})
	}
	if len(faces) > mostFaces {
		c.errorf("a piece has at most %d rotation values", mostFaces)
	}
	if o.is(catalog.Die) && len(faces) > 0 {
		own := c.faces(o)
		values := make([]scene.DieValue, len(own))
		for i, side := range own {
			given := nearest(faces, side.up())
			if len(faces) == len(own) && given.up().Dot(side.up()) < 0.99 { // they are for a die whose faces lie otherwise
				given = faces[i]
			}
			values[i] = scene.DieValue(shortened(given.value, scene.MaxDieValue))
		}
		c.edit(o, func(s *room.State) { s.Values = values })
	}
	c.setField(o, "RotationValues", listed)
}

func getValue(o *object, c *call) any {
	switch o.typeName() {
	case "Counter":
		return *cmp.Or(o.spec().Value, new(0.0))
	case "3D Text":
		return o.keptOr("text", o.spec().Text)
	case "Clock":
		return o.clockValue()
	case "Tablet":
		return o.keptOr("Browser.url", "")
	case "Hand", "Fog":
		if o.zone != nil && len(o.zone.Seats) == 1 {
			return colorOfSeat(o.zone.Seats[0])
		}
		return "Black"
	}
	if o.is(catalog.Chip) && o.piece.Value != nil {
		return *o.piece.Value
	}
	return rotationValue(o, c)
}

func setValue(o *object, c *call) {
	switch kind := o.typeName(); {
	case kind == "Counter":
		c.setCounter(o, float64(c.arg(0).whole()))
	case kind == "3D Text":
		text := c.arg(0).shown("")
		if o.keep("text", text); plainText(text) != o.spec().Text {
			c.edit(o, func(s *room.State) { s.Text = plainText(text) })
		}
	case kind == "Clock":
		c.note(noEffect("Clock.setValue"))
		o.setClock(c.arg(0).number(), 0)
	case kind == "Tablet":
		c.note(noEffect("Browser.url"))
		o.keep("Browser.url", c.arg(0).text())
	case o.zone != nil && (kind == "Hand" || kind == "Fog"):
		c.giveZone(o, c.arg(0).player().seat)
	case len(c.faces(o)) > 0:
		setRotationValue(o, c)
	default:
		c.note(noEffect("Object.setValue, on a piece that has no value,"))
	}
}

func (c *call) setCounter(o *object, value float64) {
	if now := o.spec().Value; now == nil || *now != value {
		c.edit(o, func(s *room.State) { s.Value = &value })
	}
}

func (c *call) giveZone(o *object, seat scene.Seat) {
	if !c.changeable(o) {
		return
	}
	z := *o.zone
	if z.Seats = []scene.Seat{seat}; seat == "" {
		z.Seats = []scene.Seat{}
	}
	c.change(func() *intents.Refusal { return c.putZone(&z) })
}

func bindRotationValues(b members[*object]) {
	b.fn("getValue", getValue)
	b.do("setValue", setValue)
	b.fn("getRotationValue", rotationValue)
	b.do("setRotationValue", setRotationValue)
	b.do("setRotationValues", setRotationValues)
	b.fn("getRotationValues", func(o *object, c *call) any {
		var list []record
		for _, f := range c.faces(o) {
			list = append(list, record{"value", f.shown(), "rotation", f.angles})
		}
		return list
	})
}
