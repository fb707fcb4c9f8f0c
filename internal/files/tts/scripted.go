package tts

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/baize/baize/room/scene"
)

var (
	luaComment   = regexp.MustCompile(`(?s)--\[\[.*?\]\]|--[^\n]*`)
	emptyHandler = regexp.MustCompile(`function\s+\w+\s*\([^)]*\)\s*end`)
	xmlComment   = regexp.MustCompile(`(?s)<!--.*?-->`)
)

// doesSomething reports whether there is more than the templates that nearly every save has.
func doesSomething(s *scene.Scripted) bool {
	const longestTemplate = 2000
	if len(s.Script)+len(s.UI) > longestTemplate {
		return true
	}
	return s.Script+s.UI != "" &&
		strings.TrimSpace(emptyHandler.ReplaceAllString(luaComment.ReplaceAllString(s.Script, ""), "")+xmlComment.ReplaceAllString(s.UI, "")) != ""
}

// visit calls a function for each of some objects, and for all that they have in them.
func visit(objects []*object, each func(*object)) {
	for _, o := range objects {
		if o == nil {
			continue
		}
		each(o)
		visit(o.ContainedObjects, each)
		visit(o.ChildObjects, each)
		for _, key := range stateKeys(o) {
			visit([]*object{o.States[key]}, each)
		}
	}
}

func (s *save) hasScripts() bool {
	found := doesSomething(&s.scripted)
	visit(s.ObjectStates, func(o *object) { found = found || doesSomething(&o.scripted) })
	return found
}

// scriptedOf returns what an object has for scripts, given the label and the description that it ends with.
func scriptedOf(o *object, label, description string) scene.Scripted {
	s := o.scripted
	s.GUID = cut(string(o.GUID), maxLabel)
	s.TTS = &scene.Source{Name: cut(string(o.Name), maxLabel), Type: typeOf(o), Kept: o.kept}
	if label != o.nickname {
		s.TTS.Nickname, s.TTS.Label = o.nickname, label
	}
	if description != o.description {
		s.TTS.Description = o.description
	}
	return s
}

// keep returns what a piece has for scripts, given its entity's traits.
func (c *converter) keep(p *piece, t *scene.Traits) scene.Scripted {
	s := scriptedOf(p.from, t.Label, shownDescription(p.prefab, t))
	source := s.TTS
	source.Scale, source.Offset, source.Turn = precise(p.scale), tidy(p.offset.Times(*t.Size)), turnOf(p.turn)
	source.Card, source.Color, source.Saved = p.cardID, t.Color, p.saved
	source.Lacks = p.lacks
	for axis, sign := range p.frame.signs {
		source.Flipped[axis] = sign < 0
	}
	if p.sheet != nil {
		source.Kept = c.shared(withSheet(source.Kept, *p.cardID/100, p.sheet))
	}
	if p.from.Baize != nil {
		source.Name, source.Type, source.Color = "", "", ""
	}
	return s
}

// precise keeps the digits that the game's own numbers have.
func precise(v scene.Vec3) scene.Vec3 {
	return scene.Vec3{rounded(v[0], 1e7), rounded(v[1], 1e7), rounded(v[2], 1e7)}
}

func turnOf(turn scene.Quat) *scene.Quat {
	if turn.Angle(halfTurn) < 1e-6 {
		return nil
	}
	return cmp.Or(placementOf(scene.Pose{Rotation: turn}).Rotation, new(unturned))
}

// withSheet returns kept fields with a card's one sheet among them.
func withSheet(kept string, key int, sheet *cardSheet) string {
	if sheet.raw == "" || len(sheet.raw) > maxKeptField {
		return kept
	}
	if kept == "" {
		return fmt.Sprintf(`{"CustomDeck":{"%d":%s}}`, key, sheet.raw)
	}
	return fmt.Sprintf(`{"CustomDeck":{"%d":%s},%s`, key, sheet.raw, kept[1:])
}

// shared returns one string for all that are alike.
func (c *converter) shared(text string) string {
	if c.texts[text] == "" {
		c.texts[text] = text
	}
	return c.texts[text]
}

// savedAt returns the place that a save gives an object, or nil.
func savedAt(t *transform) *[2]scene.Vec3 {
	if t == nil {
		return nil
	}
	return &[2]scene.Vec3{tidy(scene.Vec3{t.PosX.or(0), t.PosY.or(0), t.PosZ.or(0)}), tidy(scene.Vec3{t.RotX.or(0), t.RotY.or(0), t.RotZ.or(0)})}
}

// stretchZones keeps a piece in the scripting zones that it lay in, though it now lies lower or higher.
func (c *converter) stretchZones(pieces []*piece) {
	const slack = 0.05
	moved := slices.DeleteFunc(slices.Clone(pieces), func(p *piece) bool { return math.Abs(p.pose.Position[1]-p.stood[1]) < slack/2 })
	for i := range c.scene.Zones {
		z := &c.scene.Zones[i]
		if z.Kind != scene.Scripting || math.Abs(z.Transform().Rotation.Rotate(yAxis)[1]) < 0.99 {
			continue
		}
		low, top := z.Position[1]-z.Size[1]/2, z.Position[1]+z.Size[1]/2
		for _, p := range moved {
			touching := p.stood
			half := p.shapeSize()[1] / 2
			touching[1] = clamp(z.Position[1], p.stood[1]-half, p.stood[1]+half)
			if z.Contains(touching) {
				low, top = min(low, p.pose.Position[1]+half-slack), max(top, p.pose.Position[1]-half+slack)
			}
		}
		z.Position[1], z.Size[1] = rounded((low+top)/2, 1e4), clamp(rounded(top-low, 1e4), thinnest, largest)
	}
}

// rememberedPlace matches a position in a script's saved state, as memory bags write them.
var rememberedPlace = regexp.MustCompile(`"pos(?:ition)?":\s*(\{[^{}]{1,200}\})`)

// playArea returns where a save's scripts may put pieces: on the game's table, in their zones, on snap
// points and at the places that they remember.
func (c *converter) playArea(origin scene.Vec3) box {
	half := point{30 * inch, 20 * inch}
	if table := strings.ToLower(string(c.save.Table)); table == "table_custom" || table == "table_none" {
		half = point{44 * inch, 26 * inch}
	}
	area := noBox.with(half, point{-half[0], -half[1]})
	include := func(p scene.Vec3) {
		if max(math.Abs(p[0]), math.Abs(p[2])) < parkedBeyond {
			area = area.with(point{p[0] - margin, p[2] - margin}, point{p[0] + margin, p[2] + margin})
		}
	}
	for _, z := range c.scene.Zones {
		if z.Kind == scene.Scripting {
			include(z.Position)
		}
	}
	for _, snap := range c.scene.Snaps {
		include(snap.Position)
	}
	visit(c.save.ObjectStates, func(o *object) {
		for _, match := range rememberedPlace.FindAllStringSubmatch(o.scripted.ScriptState, maxObjects) {
			var at vector
			if json.Unmarshal([]byte(match[1]), &at) == nil {
				include(worldFrame.point(at).Sub(origin))
			}
		}
	})
	return area
}
