package tts

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"slices"

	"github.com/baize/baize/room/scene"
)

// usualThickness is that of a line which gives none, in the game's units.
const usualThickness = 0.1

// Line is one of the game's vector lines, in the space of its object.
type Line struct {
	Points []scene.Vec3
	// Color is #rrggbb.
	Color     string
	Thickness float64
}

// Decal is an image on an object. It is the unit square in the X and Y of its transform.
type Decal struct {
	Name, URL string
	Transform
}

// Canvas turns the lines and decals of one object, or of the table, into sketches and back.
type Canvas struct {
	space  Space
	object Transform
	// piece is where the entity is that the object became, or nil for the table.
	piece *scene.Transform
}

// Canvas takes an object's transform and its piece's. With no piece it is the table's.
func (s Space) Canvas(object Transform, piece *scene.Transform) Canvas {
	return Canvas{s, object, piece}
}

func (c Canvas) ours(local scene.Vec3) scene.Vec3 {
	point := c.space.Point(c.object.ToWorld(local))
	if c.piece != nil {
		point = c.piece.LocalPoint(point)
	} else {
		point[1] = max(point[1], 0)
	}
	return precise(inReach(point))
}

func (c Canvas) theirs(point scene.Vec3) scene.Vec3 {
	if c.piece != nil {
		point = c.piece.Point(point)
	}
	return c.object.ToLocal(c.space.GamePoint(point))
}

// unit returns how long the object's unit is in the space of its sketches.
func (c Canvas) unit() float64 {
	if c.piece == nil {
		return inch
	}
	return inch * c.object.Scale[0] / c.piece.Scale[0]
}

// Strokes returns a line as sketches with no ids. A long one takes several.
func (c Canvas) Strokes(l Line) (strokes []scene.SavedSketch) {
	points := make([]scene.Vec3, len(l.Points))
	for i, p := range l.Points {
		points[i] = c.ours(p)
	}
	for at := 0; at < len(points) && (at == 0 || at < len(points)-1); at += scene.MaxSketchPoints - 1 {
		part := points[at:min(at+scene.MaxSketchPoints, len(points))]
		strokes = append(strokes, scene.SavedSketch{Drawing: scene.Drawing{Points: part, Color: l.Color, Width: clamp(l.Thickness*c.unit(), 0.001, 10)}})
	}
	return strokes
}

// Line is the inverse of Strokes, for one of them.
func (c Canvas) Line(s *scene.SavedSketch) Line {
	l := Line{Color: cmp.Or(s.Color, "#ffffff"), Thickness: cmp.Or(rounded(s.Width/c.unit(), 1e5), usualThickness)}
	for _, p := range s.Points {
		l.Points = append(l.Points, tidy(c.theirs(p)))
	}
	return l
}

// Picture returns a decal as a sketch with no id. Its asset is "" while the room lacks that.
func (c Canvas) Picture(d Decal, asset string) scene.SavedSketch {
	s := scene.SavedSketch{Image: asset, Name: cut(d.Name, maxLabel), URL: cut(d.URL, 2000)}
	for _, corner := range [...]scene.Vec3{{-0.5, 0.5, 0}, {0.5, 0.5, 0}, {-0.5, -0.5, 0}} {
		s.Points = append(s.Points, c.ours(d.ToWorld(corner)))
	}
	return s
}

// Decal is the inverse of Picture.
func (c Canvas) Decal(s *scene.SavedSketch) Decal {
	corner, right, below := c.theirs(s.Points[0]), c.theirs(s.Points[1]), c.theirs(s.Points[2])
	across, up := right.Sub(corner), corner.Sub(below)
	d := Decal{s.Name, s.URL, Transform{Position: tidy(right.Add(below).Mul(0.5)), Scale: tidy(scene.Vec3{across.Len(), up.Len(), 1})}}
	if across.Len() > 1e-9 {
		turn := scene.Between(xAxis, Vector(across))
		left := turn.Inverse().Rotate(Vector(up))
		d.Rotation = Angles(turn.Mul(scene.Turn(xAxis, math.Atan2(left[2], left[1]))))
	}
	return d
}

// vectorLine and decal are those of a save.
type vectorLine struct {
	Points3   []vector
	Color     *colour
	Thickness number
	Loop      flag
}

type decal struct {
	Transform   *transform
	CustomDecal struct{ Name, ImageURL text }
}

func decalImages(decals []decal) (references []text) {
	for _, d := range decals {
		references = append(references, d.CustomDecal.ImageURL)
	}
	return references
}

func (l vectorLine) line() Line {
	line := Line{Color: "#ffffff", Thickness: l.Thickness.within(0.001, 100, usualThickness)}
	if c := l.Color; c != nil {
		level := func(n number) int { return int(math.Round(255 * clamp(n.or(1), 0, 1))) }
		line.Color = fmt.Sprintf("#%02x%02x%02x", level(c.R), level(c.G), level(c.B))
	}
	for _, p := range l.Points3 {
		line.Points = append(line.Points, scene.Vec3{p.X.or(0), p.Y.or(0), p.Z.or(0)})
	}
	if l.Loop && len(line.Points) > 2 {
		line.Points = append(line.Points, line.Points[0])
	}
	return line
}

// addDrawings gives the piece with an id, or with "" the table, its lines and decals.
func (c *converter) addDrawings(on string, canvas Canvas, lines []vectorLine, decals []decal) {
	var sketches []scene.SavedSketch
	for _, d := range decals {
		if t, url := d.Transform, linkOf(d.CustomDecal.ImageURL); t != nil && url != "" {
			size := func(n *number) float64 { return cmp.Or(n, new(number(1))).or(1) }
			at := Transform{
				scene.Vec3{t.PosX.or(0), t.PosY.or(0), t.PosZ.or(0)}, scene.Vec3{t.RotX.or(0), t.RotY.or(0), t.RotZ.or(0)},
				scene.Vec3{size(t.ScaleX), size(t.ScaleY), 1},
			}
			asset := ""
			if image := c.art.image(d.CustomDecal.ImageURL); image != nil {
				asset = image.Asset
			}
			sketches = append(sketches, canvas.Picture(Decal{string(d.CustomDecal.Name), url, at}, asset))
		}
	}
	for _, l := range lines {
		sketches = append(sketches, canvas.Strokes(l.line())...)
	}
	for _, s := range sketches {
		s.ID = fmt.Sprint("sketch-", c.sketches+1)
		if c.sketches == scene.MaxSketches || c.points+len(s.Points) > scene.MaxRoomPoints || s.Check() != nil {
			c.report.Note(fmt.Sprintf("Drawings that are out of range, or past the limit of %d sketches or %d points, were left out", scene.MaxSketches, scene.MaxRoomPoints))
			continue
		}
		c.sketches, c.points = c.sketches+1, c.points+len(s.Points)
		c.scene.Records = append(c.scene.Records, sketchRecord(s, slices.DeleteFunc([]string{on}, func(id string) bool { return id == "" })))
	}
}

const sketchKind = "sketch"

func sketchRecord(s scene.SavedSketch, on []string) scene.Record {
	data, _ := json.Marshal(struct { // it has been checked
		scene.SavedSketch
		On []int `json:"on,omitempty"`
	}{s, make([]int, len(on))})
	record := scene.Record{Kind: sketchKind, On: on, Data: data}
	if s.Image != "" {
		record.Assets = []string{s.Image}
	}
	return record
}

// blankDecal returns the decal that a record is, if it lacks its image.
func blankDecal(record scene.Record) (s scene.SavedSketch, blank bool) {
	return s, record.Kind == sketchKind && len(record.Assets) == 0 && json.Unmarshal(record.Data, &s) == nil && s.URL != ""
}

// DecalImage returns the asset that some links have for a decal's URL, or "".
func (find Links) DecalImage(url string) string {
	if link := find.Find(url); link != nil && link.Size == nil && !link.PDF {
		return link.Asset
	}
	return ""
}

// SupplyDecals returns a scene's records with the images that its decals have lacked.
func (find Links) SupplyDecals(records []scene.Record) []scene.Record {
	records = slices.Clone(records)
	for i, record := range records {
		if s, blank := blankDecal(record); blank && find.DecalImage(s.URL) != "" {
			s.Image = find.DecalImage(s.URL)
			records[i] = sketchRecord(s, record.On)
		}
	}
	return records
}

// revealer is an object's part in the fog of war.
type revealer struct {
	Active flag
	Range  number
}

// Sight returns a range in the game's units as a piece's sight.
func Sight(reach float64) float64 { return clamp(rounded(reach*inch, 1e4), 0, scene.MaxSight) }
