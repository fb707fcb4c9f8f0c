package tts

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// dieHeights are in inches, by the number of sides.
var dieHeights = map[int]float64{4: 0.8, 6: 0.66, 8: 0.7, 10: 0.72, 12: 0.8, 20: 0.88}

// stockAngles are the angles about X and Z at which each stock die shows 1, 2 and so on, for the
// saves that do not list them.
var stockAngles = map[string][][2]number{
	"die_4":         {{18, -120}, {-90, 0}, {18, 0}, {18, 120}},
	"die_6":         {{-90, 0}, {0, 0}, {0, -90}, {0, 90}, {0, 180}, {90, 0}},
	"die_6_rounded": {{0, 0}, {90, 0}, {0, 90}, {0, -90}, {-90, 0}, {0, 180}},
	"die_8":         {{-33, 90}, {-33, 180}, {33, 180}, {33, 90}, {33, -90}, {33, 0}, {-33, 0}, {-33, -90}},
	"die_10":        {{-38, 234}, {38, 127}, {-38, 20}, {38, -17}, {-38, 90}, {38, -161}, {-38, 307}, {38, 56}, {-38, 163}, {38, -90}},
	"die_12": {
		{27, 72}, {27, 144}, {27, -72}, {-27, 180}, {90, 0}, {27, -144}, {-27, 36}, {-90, 0}, {27, 0}, {-27, 108}, {-27, -36}, {-27, -108},
	},
	"die_20": {
		{-11, 17}, {52, -17}, {-11, 90}, {-11, 162}, {-11, 234}, {-11, 306}, {52, 55}, {52, 198}, {52, 127}, {52, -90},
		{-52, 90}, {-54, -52}, {-52, 18}, {-53, 233}, {11, 126}, {11, 54}, {11, -17}, {11, -90}, {-52, 162}, {11, -162},
	},
}

// die makes a piece our die of that many sides, with its values, turned to show the one that it showed.
func (c *converter) die(p *piece, sides int) { c.dieWith(p, sides, facesOf(p.from), true) }

// dieWith is die for some faces. Sorting lets plain numbers in any order become those of a plain die.
func (c *converter) dieWith(p *piece, sides int, faces []rotationValue, sorting bool) {
	p.form = form{prefab: fmt.Sprint("d", sides), color: p.from.ColorDiffuse.tint(), known: estimated}
	prefab := p.prefabOf()
	p.size = prefab.Size.Mul(dieHeights[sides] / prefab.Size[1])
	shown := sides
	if len(faces) > 0 && sides%len(faces) == 0 {
		top := highest(faces, p.frame.Rotation.Inverse().Rotate(yAxis))
		shown = top + 1
		for i := range sides {
			p.Values = append(p.Values, faces[i%len(faces)].value())
		}
		if isNumbered(p.Values, sorting) {
			shown, _ = strconv.Atoi(string(p.Values[top]))
			p.Values = nil
		}
	}
	for _, face := range prefab.Faces {
		if face.Value == shown {
			p.pose.Rotation = scene.Turn(yAxis, yawOf(p.pose.Rotation)*math.Pi/180).Mul(flattened(unturned, face.Up))
		}
	}
}

// listedDie is die for an object that has the shape of so many sides, and may list another number of values.
func (c *converter) listedDie(p *piece, sides int) {
	listed := len(p.from.RotationValues)
	if listed > 0 && sides%listed != 0 {
		if sides = catalog.SidesFor(listed); sides == 0 {
			c.standIn(p, 0, p.from.Name, 0)
			c.note("Dice with values that fit none of our shapes became labelled stand-ins", p.from)
			return
		}
	}
	c.die(p, sides)
}

func facesOf(o *object) []rotationValue {
	faces := o.RotationValues
	if len(faces) == 0 {
		for i, angles := range stockAngles[o.kind()] {
			faces = append(faces, rotationValue{text(strconv.Itoa(i + 1)), vector{X: angles[0], Z: angles[1]}})
		}
	}
	return faces
}

// up returns the direction, in the object's own space, that points up while it shows the value.
func (v rotationValue) up() scene.Vec3 { return v.Rotation.rotation().Inverse().Rotate(yAxis) }

// value writes a number such as 2.0 as 2. A sign, and the two noughts of a percentile die, stay.
func (v rotationValue) value() scene.DieValue {
	line := strings.FieldsFunc(plain(v.Value, scene.MaxDieValue), unicode.IsControl)
	value := scene.DieValue(strings.Join(line, " "))
	if number, isNumber := value.Number(); isNumber && !strings.HasPrefix(string(value), "+") && value != "00" {
		return scene.DieValue(strconv.FormatFloat(number, 'f', -1, 64))
	}
	return value
}

// highest returns the index of the face that lies most nearly in a direction.
func highest(faces []rotationValue, up scene.Vec3) int {
	top := 0
	for i := range faces {
		if faces[i].up().Dot(up) > faces[top].up().Dot(up) {
			top = i
		}
	}
	return top
}

// isNumbered reports whether values are those of a plain die, in its order or else in any.
func isNumbered(values []scene.DieValue, anyOrder bool) bool {
	for i := range values {
		if at := slices.Index(values, scene.DieValue(strconv.Itoa(i+1))); at != i && (at < 0 || !anyOrder) {
			return false
		}
	}
	return true
}
