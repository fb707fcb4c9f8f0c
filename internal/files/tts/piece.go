package tts

import (
	"cmp"
	"encoding/json"
	"fmt"
	"hash/fnv"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

const (
	maxLabel, maxText = 200, 4000
	// maxDescription keeps a description within an entity's metadata however JSON escapes it.
	maxDescription = 600
	maxSnaps       = 2000
	// maxPacking is how deep bags and states nest. What lies deeper comes up to that level.
	maxPacking = 12
)

// certainty is how well a size is known, since a save does not hold it.
type certainty uint8

const (
	measured  certainty = iota // from its art, or from where such pieces rest in saves
	estimated                  // a stock piece, or a token
	unknown                    // its model is missing
)

// form is how a kind of object is made, in inches at scale 1.
type form struct {
	prefab string
	size   scene.Vec3
	// centre is the middle of the shape, from the object's origin, along the entity's axes.
	centre scene.Vec3
	color  string
	known  certainty
}

// standing returns the form with its origin at its foot.
func (f form) standing() form {
	f.centre[1] = f.size[1] / 2
	return f
}

// piece is an object on its way to being an entity. Its scale is worked into its size, so that no
// entity has a scale and no attachment is sheared.
type piece struct {
	form
	scene.Traits
	from  *object
	frame frame
	id    string
	// pose is in world space, and edges is the size in our units.
	pose  scene.Pose
	edges scene.Vec3
	// kin is shared by the pieces that are alike, and so must keep one size.
	kin string

	contents, states, attached []*piece
	// tied are the other assemblies that are jointed to an item in a bag, and links are those joints.
	tied  []*piece
	links []link

	// How the entity lies in the object, with the offset as a share of its size.
	scale, offset scene.Vec3
	turn          scene.Quat
	lacks         []scene.Slot
	// saved is where the save has it. A card has an id, and may have a sheet.
	saved  *[2]scene.Vec3
	cardID *int
	sheet  *cardSheet

	// Set while the table is laid.
	stood   scene.Vec3 // its position in the save, with the floor at 0
	jointed bool
	// linkage is shared by the roots that joints tie together. A braced one has a joint that is no spring.
	linkage *linkage
	braced  bool
}

// name words the piece for the report.
func (p *piece) name() string { return nameOf(p.from) }

func nameOf(o *object) string {
	return cmp.Or(plain(o.Nickname, maxLabel), strings.ReplaceAll(string(o.Name), "_", " "), "Unnamed")
}

func (p *piece) fixed() bool { return p.Locked || p.Scenery || p.BodyType == scene.Kinematic }

func (p *piece) prefabOf() *catalog.Prefab {
	prefab, _ := catalog.Lookup(p.prefab)
	return prefab
}

// members returns the piece and all that is attached to it, parents first.
func (p *piece) members() []*piece {
	members := []*piece{p}
	for i := 0; i < len(members); i++ {
		members = append(members, members[i].attached...)
	}
	return members
}

// convert makes the piece for an object, with its contents, states and attachments.
func (c *converter) convert(o *object, parent frame, packing int) *piece {
	p := &piece{from: o}
	var repaired bool
	p.frame, repaired = parent.child(o.Transform)
	if repaired && (packing == 0 || o.Transform != nil) {
		c.note("Transforms that were missing, not finite or flat were repaired", o)
	}
	c.made++
	if packing > 0 {
		c.noteExtras(o)
	}
	p.scale = p.frame.scale()
	if parent == worldFrame {
		p.saved = savedAt(o.Transform)
	}
	p.Label, p.Locked = plain(o.Nickname, maxLabel), bool(o.Locked)
	p.pose.Rotation = p.frame.Rotation.Mul(halfTurn)
	if !c.restoreNative(p, packing) {
		c.shape(p, packing)
	}
	if p.frame.signs != worldFrame.signs && (p.Model == nil || p.prefabOf().Kind == catalog.Die) && !slices.Contains(p.lacks, scene.ModelSlot) {
		c.note("Mirrored pieces that are no models came in unmirrored", o)
	}
	p.measure()
	c.describe(p)
	c.addStates(p, packing)
	for _, child := range o.ChildObjects {
		if child != nil && !c.leftOutZone(child) {
			p.attached = append(p.attached, c.convert(child, p.frame, packing))
		}
	}
	if len(p.states) > 0 {
		p.ownAttachments()
	}
	return p
}

// ownAttachments makes what is attached to a piece come and go with its state.
func (p *piece) ownAttachments() {
	for _, child := range p.attached {
		metadata := map[string]json.RawMessage{scene.OfStateKey: json.RawMessage("true")}
		maps.Copy(metadata, child.Metadata)
		child.Metadata = metadata
	}
}

// measure applies the object's scale to the form.
func (p *piece) measure() {
	scale := p.frame.scale().Mul(inch)
	switch p.prefabOf().Kind {
	case catalog.Die:
		scale = scene.Vec3{1, 1, 1}.Mul((scale[0] + scale[1] + scale[2]) / 3)
	case catalog.Card, catalog.Deck:
		if !p.prefabOf().Tile {
			scale[1] = inch
		}
	}
	for axis, edge := range p.size.Times(scale) {
		p.edges[axis] = clamp(edge, thinnest, largest)
		if p.known == unknown {
			p.edges[axis] = clamp(edge, smallestStandIn[axis], largestStandIn[axis])
			p.centre[axis] *= p.edges[axis] / edge
		}
	}
	p.edges[1] = min(p.edges[1], largest/float64(max(p.Count, 1))) // a stack of chips is that many times as high
	p.pose.Position = p.frame.Position.Add(p.pose.Rotation.Rotate(p.centre.Times(scale)))
	if p.known != measured {
		// Tiles go by the prefab of their stack, with which they must keep one size.
		p.kin = fmt.Sprintf("%s %s %.2f", cmp.Or(p.prefabOf().Stack, p.prefab), p.kin, p.edges)
	}
	if p.known == unknown && p.Locked {
		p.coverSnaps()
	}
	p.turn = p.frame.Rotation.Inverse().Mul(p.pose.Rotation)
	p.offset = p.pose.Rotation.Inverse().Rotate(p.pose.Position.Sub(p.frame.Position)).Over(p.edges)
}

// shapeSize returns the size of the whole piece: a deck's height and a stack's follow their counts.
func (p *piece) shapeSize() scene.Vec3 {
	size := p.edges
	switch p.prefabOf().Kind {
	case catalog.Deck:
		size[1] = p.prefabOf().Height(len(p.contents))
	case catalog.Chip:
		size[1] *= float64(max(p.Count, 1))
	}
	return size
}

// describe adds what any kind of object may have.
func (c *converter) describe(p *piece) {
	o := p.from
	p.Color = cmp.Or(p.Color, p.color)
	if description := plain(o.Description, maxDescription); description != "" && p.Text == "" {
		metadata := map[string]json.RawMessage{}
		maps.Copy(metadata, p.Metadata)
		metadata["description"], _ = json.Marshal(description)
		p.Metadata = metadata
	}
	if body := o.Rigidbody; body != nil && body.UseGravity != nil && !*body.UseGravity && !o.Locked {
		p.BodyType = scene.Kinematic
	}
	if m := o.PhysicsMaterial; m != nil && m.DynamicFriction != nil && m.Bounciness != nil {
		p.Friction, p.Bounce = new(rounded(clamp(m.DynamicFriction.or(0.5), 0.2, 1), 100)), new(rounded(clamp(m.Bounciness.or(0), 0, 0.8), 100))
	}
	if len(o.AttachedSnapPoints) > 0 {
		p.Snaps = c.snaps(o.AttachedSnapPoints, p.frame, p.pose, p.name())
	}
}

// snaps returns the points of a frame in the space of a pose.
func (c *converter) snaps(points []snapPoint, f frame, pose scene.Pose, owner string) []scene.Snap {
	if len(points) > maxSnaps {
		c.report.Note(fmt.Sprintf("Snap points past the first %d were left out", maxSnaps), owner)
		points = points[:maxSnaps]
	}
	var snaps []scene.Snap
	toLocal := pose.Rotation.Inverse()
	for _, point := range points {
		snap := scene.Snap{Position: tidy(inReach(toLocal.Rotate(f.point(point.Position).Sub(pose.Position))))}
		if point.Rotation != nil {
			snap.Yaw = new(yawOf(toLocal.Mul(f.Rotation).Mul(point.Rotation.rotation()).Mul(halfTurn)) + 0)
		}
		snaps = append(snaps, snap)
	}
	return snaps
}

// addStates converts the inactive states. They are keyed from 1, and the missing key is the object's own.
func (c *converter) addStates(p *piece, packing int) {
	states := p.from.States
	if len(states) == 0 {
		return
	}
	if packing >= maxPacking {
		c.note("States that lay too deep inside bags were left out", p.from)
		return
	}
	for _, key := range stateKeys(p.from) {
		if states[key] == nil || c.leftOutZone(states[key]) {
			continue
		}
		if numberOf(key) == p.State+1 && p.State == len(p.states) {
			p.State++
		}
		other := *states[key]
		if len(other.States) > 0 {
			c.note("The inner states of inactive states were left out", &other)
		}
		other.States = nil
		state := c.convert(&other, worldFrame, packing+1)
		state.ownAttachments()
		p.states = append(p.states, state)
	}
}

func numberOf(key string) int { n, _ := strconv.Atoi(key); return n }

func byNumber(a, b string) int {
	return cmp.Or(cmp.Compare(numberOf(a), numberOf(b)), cmp.Compare(a, b))
}

func stateKeys(o *object) []string { return slices.SortedFunc(maps.Keys(o.States), byNumber) }

// entity returns the piece with no id and no place.
func (c *converter) entity(p *piece) scene.Entity {
	c.written++
	e := scene.Entity{Prefab: p.prefab, Traits: p.Traits}
	e.Shuffle = len(p.contents) > 1 && p.from.Bag != nil && p.from.Bag.Order == randomOrder
	e.Size = new(tidy(c.shrunk(p)))
	if r := p.from.FogOfWarRevealer; r.Active {
		e.Sight = Sight(r.Range.or(0))
	}
	e.Scripted = c.keep(p, &e.Traits)
	for _, item := range p.contents {
		if c.written <= maxEntities {
			inner := c.item(item)
			if p.prefab == "deck" && *inner.Size == *e.Size {
				inner.Size = nil
			}
			e.Contents = append(e.Contents, inner)
		}
	}
	for _, state := range p.states {
		e.States = append(e.States, c.withParts(state, c.entity(state)))
	}
	return e
}

// markup matches the tags that colour and style a name.
var markup = regexp.MustCompile(`(?i)\[(/?(b|i|u|s|c|sub|sup|url(=[^\]]*)?)|-|[0-9a-f]{6}([0-9a-f]{2})?)\]`)

// plain returns text without markup, cut to some characters.
func plain(t text, limit int) string {
	s := string(t)
	if strings.Contains(s, "[") {
		s = strings.TrimSpace(markup.ReplaceAllString(s, ""))
	}
	return cut(strings.ReplaceAll(s, "\r\n", "\n"), limit)
}

// cut shortens a text to some characters.
func cut(s string, limit int) string {
	if len(s) > limit {
		if runes := []rune(s); len(runes) > limit {
			s = string(runes[:limit-1]) + "…"
		}
	}
	return s
}

// hex returns the colour as #rrggbb, or "" for none.
func (c *colour) hex() string {
	if c == nil {
		return ""
	}
	level := func(n number) int { return int(math.Round(255 * clamp(n.or(1), 0, 1))) }
	return fmt.Sprintf("#%02x%02x%02x", level(c.R), level(c.G), level(c.B))
}

// tint returns the colour, or "" for the light greys that leave a texture as it is.
func (c *colour) tint() string {
	if c == nil || (min(c.R, c.G, c.B) > 0.7 && max(c.R, c.G, c.B)-min(c.R, c.G, c.B) < 0.03) {
		return ""
	}
	return c.hex()
}

// colourFor gives the stand-ins of one missing file one colour, so that they can be told from others.
func colourFor(link text, palette ...string) string {
	sum := fnv.New32a()
	sum.Write([]byte(link))
	return palette[sum.Sum32()%uint32(len(palette))]
}
