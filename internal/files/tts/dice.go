package tts

import (
	"fmt"
	"math"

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

// die makes a piece our die of that many sides, turned to show the value that it showed.
func (c *converter) die(p *piece, sides int) {
	p.form = form{prefab: fmt.Sprint("d", sides), color: p.from.ColorDiffuse.tint(), known: estimated}
	prefab := p.prefabOf()
	p.size = prefab.Size.Mul(dieHeights[sides] / prefab.Size[1])
	value := shownValue(p.from, p.frame.Rotation, sides)
	for _, face := range prefab.Faces {
		if face.Value == value {
			p.pose.Rotation = scene.Turn(yAxis, yawOf(p.pose.Rotation)*math.Pi/180).Mul(flattened(unturned, face.Up))
		}
	}
}

// shownValue returns the value on top or, where the faces are not 1 to sides, its place among them.
func shownValue(o *object, rotation scene.Quat, sides int) int {
	faces := o.RotationValues
	if len(faces) == 0 {
		for _, angles := range stockAngles[o.kind()] {
			faces = append(faces, rotationValue{Rotation: vector{X: angles[0], Z: angles[1]}})
		}
	}
	value, highest := sides, -2.0
	for i, face := range faces {
		if up := rotation.Rotate(face.Rotation.rotation().Inverse().Rotate(yAxis))[1]; up > highest {
			value, highest = face.Value.whole(), up
			if value < 1 || value > sides {
				value = i%sides + 1
			}
		}
	}
	return value
}
