package scripts

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/feature/scripts/controls"
	"github.com/baize/baize/internal/files/tts"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

// canvas returns the converter for an object's drawings. Those of a zone are the table's.
func (o *object) canvas() tts.Canvas {
	if o.piece == nil {
		return o.rt.space.Canvas(o.transform(), nil)
	}
	return o.rt.space.Canvas(o.transform(), new(o.piece.World()))
}

// sketches returns the keys of an object's decals, or else of its lines. Texts, shapes and what is private are neither.
func (c *call) sketches(o *object, decals bool) []room.Key {
	c.lua.Charge(room.Sketches.Count(c.room))
	if o.dead || o.zone != nil {
		return nil
	}
	return slices.DeleteFunc(c.room.SketchesOn(o.piece), func(key room.Key) bool {
		s := room.Sketches.Get(c.room, key)
		return s.IsDecal() != decals || s.Text != "" || s.Shape != "" || len(s.Seats) > 0
	})
}

// draw puts sketches on an object, in place of some that it has.
func (c *call) draw(o *object, replaced []room.Key, sketches []scene.SavedSketch) {
	if o.zone != nil || !c.changeable(o) { // nobody is shown a zone's box in play
		return
	}
	for i := range sketches {
		sketches[i].ID = c.room.NewID()
		c.must(sketches[i].Check())
	}
	c.change(func() *intents.Refusal {
		for _, key := range replaced {
			room.Sketches.Delete(c.room, key)
		}
		for _, s := range sketches {
			record := &room.Sketch{SavedSketch: s}
			if o.piece != nil {
				record.On = []room.Key{o.piece.Key()}
			}
			room.Sketches.Put(c.room, 0, record)
		}
		return nil
	})
}

func readLine(p arg) tts.Line {
	color := p.field("color").colorOr(white)
	level := func(part int) int { return int(math.Round(255 * color[part])) }
	line := tts.Line{Color: fmt.Sprintf("#%02x%02x%02x", level(0), level(1), level(2)), Thickness: p.field("thickness").numberOr(0.1)}
	for point := range p.field("points").items() {
		line.Points = append(line.Points, point.vector())
	}
	if p.field("loop").truthOr(false) && len(line.Points) > 2 {
		line.Points = append(line.Points, line.Points[0])
	}
	return line
}

func readDecal(o *object, p arg) scene.SavedSketch {
	at := tts.Transform{Position: p.field("position").vectorOr(scene.Vec3{}), Rotation: p.field("rotation").vectorOr(scene.Vec3{}), Scale: p.field("scale").vectorOr(ones)}
	decal := tts.Decal{Name: p.field("name").textOr(""), URL: p.field("url").text(), Transform: at}
	if decal.URL == "" {
		p.errorf("a decal needs a url")
	}
	return o.canvas().Picture(decal, tts.Links(p.room.Link).DecalImage(decal.URL))
}

func bindDrawing(b members[*object]) {
	b.do("setVectorLines", func(o *object, c *call) {
		var strokes []scene.SavedSketch
		for line := range c.arg(0).items() {
			strokes = append(strokes, o.canvas().Strokes(readLine(line))...)
		}
		c.draw(o, c.sketches(o, false), strokes)
	})
	b.fn("getVectorLines", func(o *object, c *call) any {
		lines := []record{}
		for _, key := range c.sketches(o, false) {
			line := o.canvas().Line(&room.Sketches.Get(c.room, key).SavedSketch)
			points := make([]any, len(line.Points))
			for i, p := range line.Points {
				points[i] = p
			}
			var r, g, b uint8
			_, _ = fmt.Sscanf(line.Color, "#%02x%02x%02x", &r, &g, &b) // it was checked on the way in
			color := controls.Color{float64(r) / 255, float64(g) / 255, float64(b) / 255, 1}
			lines = append(lines, record{"points", points, "color", color, "thickness", line.Thickness, "rotation", scene.Vec3{}})
		}
		return lines
	})
	b.do("addDecal", func(o *object, c *call) { c.draw(o, nil, []scene.SavedSketch{readDecal(o, c.arg(0))}) })
	b.do("setDecals", func(o *object, c *call) {
		var decals []scene.SavedSketch
		for decal := range c.arg(0).items() {
			decals = append(decals, readDecal(o, decal))
		}
		c.draw(o, c.sketches(o, true), decals)
	})
	b.fn("getDecals", func(o *object, c *call) any {
		var decals []record
		for _, key := range c.sketches(o, true) {
			d := o.canvas().Decal(&room.Sketches.Get(c.room, key).SavedSketch)
			decals = append(decals, record{"name", d.Name, "url", d.URL, "position", d.Position, "rotation", d.Rotation, "scale", d.Scale})
		}
		if decals == nil {
			return nil
		}
		return decals
	})
	b.fn("getFogOfWarReveal", func(o *object, c *call) any {
		reveals, color, reach := c.revealer(o)
		return record{"reveal", reveals, "color", color, "range", reach}
	})
	b.do("setFogOfWarReveal", func(o *object, c *call) {
		reveals, color, reach := c.revealer(o)
		p := c.arg(0)
		reveals, color, reach = p.field("reveal").truthOr(reveals), shortened(p.field("color").textOr(color), 20), p.field("range").numberOr(reach)
		c.setField(o, "FogOfWarRevealer", map[string]any{"Active": reveals, "Color": color, "Range": reach})
		if !reveals {
			reach = 0
		}
		if o.piece != nil {
			c.edit(o, func(s *room.State) { s.Sight = tts.Sight(reach) })
		}
	})
}

// revealer returns an object's part in the fog. The range is kept while the piece has no sight.
func (c *call) revealer(o *object) (reveals bool, color string, reach float64) {
	kept, _ := c.fields(o)["FogOfWarRevealer"].(map[string]any)
	color, reach = fieldOr(kept, "Color", "All"), fieldOr(kept, "Range", 5.0)
	if reveals = o.piece != nil && o.piece.Sight > 0; reveals && o.piece.Sight != tts.Sight(reach) {
		reach = o.piece.Sight / tts.Sight(1)
	}
	return reveals, color, reach
}

func fieldOr[T any](fields map[string]any, key string, otherwise T) T {
	if value, given := fields[key].(T); given {
		return value
	}
	return otherwise
}

// grid returns the table's grid as a save has it.
func (c *call) grid() map[string]any { return fieldOr(c.fields(c.global), "Grid", map[string]any{}) }

// editGrid changes some of those fields, and gives the table the grid that they then describe.
func (c *call) editGrid(changes map[string]any) {
	grid := c.grid()
	maps.Copy(grid, changes)
	c.setField(c.global, "Grid", grid)
	data, err := json.Marshal(grid)
	c.must(err)
	c.change(func() *intents.Refusal {
		settings := c.room.Settings()
		settings.Table.Grid = c.space.Grid(data)
		c.room.Configure(settings)
		return nil
	})
}

func bindGrid(b members[*runtime]) {
	remember(b, record{"color", white, "opacity", 0.75, "thick_lines", false})
	b.variable("type", func(_ *runtime, c *call) any { return fieldOr(c.grid(), "Type", 0.0) + 1 },
		func(_ *runtime, to arg) { to.editGrid(map[string]any{"Type": to.whole() - 1}) })
	b.variable("show_lines", func(_ *runtime, c *call) any { return fieldOr(c.grid(), "Lines", false) },
		func(_ *runtime, to arg) { to.editGrid(map[string]any{"Lines": to.truthOr(false)}) })
	b.variable("snapping", func(_ *runtime, c *call) any {
		for i, key := range [...]string{"BothSnapping", "Offset", "Snapping"} {
			if fieldOr(c.grid(), key, false) {
				return 4 - i
			}
		}
		return 1
	}, func(_ *runtime, to arg) {
		to.editGrid(map[string]any{"Snapping": to.whole() == 2, "Offset": to.whole() == 3, "BothSnapping": to.whole() == 4})
	})
	for _, each := range [...][2]string{{"sizeX", "xSize"}, {"sizeY", "ySize"}} {
		b.variable(each[0], func(_ *runtime, c *call) any { return fieldOr(c.grid(), each[1], 2.0) },
			func(_ *runtime, to arg) { to.editGrid(map[string]any{each[1]: to.number()}) })
	}
	for _, each := range [...][2]string{{"offsetX", "x"}, {"offsetY", "z"}} {
		origin := func(c *call) map[string]any { return fieldOr(c.grid(), "PosOffset", map[string]any{}) }
		b.variable(each[0], func(_ *runtime, c *call) any { return fieldOr(origin(c), each[1], 0.0) }, func(_ *runtime, to arg) {
			moved := origin(to.call)
			moved[each[1]] = to.number()
			to.editGrid(map[string]any{"PosOffset": moved})
		})
	}
}
