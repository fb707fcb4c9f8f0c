package tts

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/baize/baize/internal/files/importers"
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// The values of a model's TypeIndex, and of a tile's Type, that change what it becomes.
const (
	figurineType, diceType, boardType, bagType, infiniteType = 1, 2, 4, 6, 7
	hexTile, roundTile                                       = 1, 2
)

// randomOrder is the Order of a bag that gives its contents at random.
const randomOrder = 2

var (
	// A stand-in for a model is large enough to read and to pick up, and no larger.
	smallestStandIn, largestStandIn = scene.Vec3{0.45, 0.12, 0.45}, scene.Vec3{1.6, 0.3, 1.6}
	standInColours                  = []string{"#e3d5b5", "#c8d8c0", "#c5d3e3", "#e6c9bd", "#d9cbe3", "#e8dfa8", "#bfdcd8", "#d8d4cb"}
)

// shape gives a piece its form and its art, by its object's kind.
func (c *converter) shape(p *piece, packing int) {
	if c.realTile(p) {
		return
	}
	o := p.from
	image := cmp.Or(o.CustomImage, &customImage{})
	switch kind := strings.TrimSuffix(o.kind(), "_stack"); {
	case kind == "card" || kind == "cardcustom":
		c.card(p, o.CardID, nil)
	case strings.HasPrefix(kind, "deck"):
		c.deck(p, packing)
	case kind == "custom_tile":
		c.tile(p, image)
	case kind == "custom_token":
		c.token(p, image)
	case kind == "custom_board":
		c.board(p, image)
	case kind == "figurine_custom":
		height := 2.2 * image.ImageScalar.within(0.1, 20, 1)
		p.form = footed("standee", height*cmp.Or(c.print(p, image), 1)*0.95, height*1.1, 1, p.color)
		if p.Image == nil {
			p.size[0] = 1.4
		}
	case kind == "custom_dice":
		c.customDie(p, image)
	case kind == "custom_pdf":
		c.book(p)
	case kind == "3dtext":
		sign(p)
	case strings.HasPrefix(kind, "custom_model") && o.CustomMesh != nil:
		c.model(p, packing)
	case strings.HasPrefix(kind, "custom_assetbundle"):
		c.standIn(p, cmp.Or(o.CustomAssetbundle, &struct{ TypeIndex number }{}).TypeIndex.whole(), "", packing)
		c.note("Asset bundles, which only Unity reads, became labelled stand-ins", o)
	case !c.stock(p, packing):
		p.Label = cmp.Or(p.Label, titled(string(o.Name)))
		c.standIn(p, 0, o.Name, packing)
		c.report.Note("Objects of a kind that Baize lacks became labelled stand-ins", cmp.Or(string(o.Name), p.name()))
	}
	p.hideIfAsked()
	if strings.HasSuffix(o.kind(), "_stack") {
		c.stackToBag(p)
	} else if len(o.ContainedObjects) > 0 && len(p.contents) == 0 && p.prefab != "deck" && p.prefab != "bag" {
		c.note("The contents of objects that are no bag or deck were left out", o)
	}
}

// print puts an object's images on its piece, and returns their width over their height.
func (c *converter) print(p *piece, image *customImage) float64 {
	p.kin = string(image.ImageURL)
	face := c.art.image(image.ImageURL)
	// A board has no back.
	if back := image.ImageSecondaryURL; back != image.ImageURL && p.from.kind() != "custom_board" && (face == nil || c.art.image(back) == nil) {
		p.lack(scene.BackSlot, back)
	}
	if face == nil {
		p.lack(scene.ImageSlot, image.ImageURL)
		p.Label, p.color = cmp.Or(p.Label, titled(strings.Trim(strings.NewReplacer("custom", "", "stack", "").Replace(p.from.kind()), "_"))), colourFor(image.ImageURL, standInColours...)
		c.report.NoteMissing("Pieces with no art became labelled stand-ins", p.Label)
		return image.WidthScale.within(0.05, 20, 1)
	}
	p.Image, p.color = &scene.Image{Asset: face.Asset}, p.from.ColorDiffuse.tint()
	p.Back = &scene.Image{Asset: cmp.Or(c.art.image(image.ImageSecondaryURL), face).Asset}
	return clamp(float64(face.Width)/float64(face.Height), 0.05, 20)
}

func (c *converter) token(p *piece, image *customImage) {
	side := math.Sqrt(c.print(p, image))
	p.form = centred("cutout", 3.6*side, image.CustomToken.Thickness.within(0.05, 10, 0.2), 3.6/side, p.color)
}

func (c *converter) tile(p *piece, image *customImage) {
	aspect, tile := c.print(p, image), image.CustomTile
	p.form = footed("tile", 2, tile.Thickness.within(0.05, 10, 0.2), 2, p.color)
	switch shape := tile.Type.whole(); {
	case shape == hexTile || shape == roundTile:
		p.prefab = "token"
	case bool(tile.Stretch):
		p.size[0] *= aspect
	}
}

func (c *converter) board(p *piece, image *customImage) {
	size := scene.Vec3{19.3, 0.59, 19.3}
	if c.save.VersionNumber == "" && c.save.Table != "" { // boards were larger before saves had versions
		size = size.Mul(1.48)
	}
	size[0] *= c.print(p, image)
	p.form, p.Back = form{prefab: "board", size: size, color: p.color}.standing(), nil
}

// sign makes floating text a thin, fixed mat. The text reads along X with its top towards +Y.
func sign(p *piece) {
	p.form, p.Locked = form{prefab: "mat", color: "#1c3b30"}, true
	p.pose.Rotation = p.frame.Rotation.Mul(scene.Turn(xAxis, math.Pi/2))
	p.frame.axes[1], p.frame.axes[2] = p.frame.axes[2], p.frame.axes[1]
	line := 1.0
	if t := p.from.Text; t != nil {
		p.Text, line = plain(t.Text, maxText), t.FontSize.within(8, 512, 64)/64
		if ink := t.ColorState; ink != nil && ink.R+ink.G+ink.B < 1 {
			p.color = standInColours[0]
		}
	}
	lines, longest := strings.Split(p.Text, "\n"), 1
	for _, words := range lines {
		longest = max(longest, utf8.RuneCountInString(words))
	}
	p.size = scene.Vec3{line * (0.45*float64(longest) + 0.6), 0, line * (0.9*float64(len(lines)) + 0.5)}
	p.centre[2] = line * 0.9 * float64(len(lines)-1) / 2 // its origin is in the first line
}

func (c *converter) model(p *piece, packing int) {
	o, mesh := p.from, p.from.CustomMesh
	solid, role := c.art.model(mesh.MeshURL), mesh.TypeIndex.whole()
	if solid == nil || c.art.image(mesh.DiffuseURL) == nil {
		p.lack(scene.TextureSlot, mesh.DiffuseURL)
	}
	if solid == nil {
		p.lack(scene.ModelSlot, mesh.MeshURL)
		c.standIn(p, role, mesh.MeshURL+mesh.DiffuseURL, packing)
		if mesh.DiffuseURL == "" {
			p.color = cmp.Or(o.ColorDiffuse.hex(), p.color)
		}
		c.report.NoteMissing("Pieces with no art became labelled stand-ins", p.Label)
		return
	}
	p.form = form{prefab: "model", size: solid.Size, centre: solid.Centre, color: cmp.Or(o.ColorDiffuse.hex(), "#ffffff")}
	p.Model = &scene.Model{
		Asset: solid.Asset, Texture: cmp.Or(c.art.image(mesh.DiffuseURL), &importers.Picture{}).Asset,
		Mesh: mesh.ColliderURL != "" || (mesh.Convex != nil && !bool(*mesh.Convex)),
	}
	if role != diceType {
		p.mirror()
	}
	if role == figurineType {
		p.prefab = "figure"
	}
	if role == diceType && !modelDie(p) {
		if sides := len(o.RotationValues); dieHeights[sides] > 0 {
			p.Model, p.lacks = nil, nil
			c.die(p, sides)
			c.note("Dice whose values do not lie as the faces of ours do show those values in place of their models", o)
			return
		}
		c.note("Dice with values that fit none of our shapes can be tossed, but are not read", o)
	}
	c.makeBag(p, role, packing)
}

// mirror makes a model's negative scales a half turn, a mirror along X, or both.
func (p *piece) mirror() {
	signs := p.frame.signs
	p.Model.Mirrored = signs[0]*signs[1]*signs[2] < 0
	if p.Model.Mirrored {
		p.centre[0] = -p.centre[0]
	}
	switch y, z := signs[1] < 0, signs[2] < 0; {
	case y && z:
		p.pose.Rotation = p.pose.Rotation.Mul(scene.Quat{1, 0, 0, 0})
	case y:
		p.pose.Rotation = p.pose.Rotation.Mul(upturned)
	case z:
		p.pose.Rotation = p.pose.Rotation.Mul(halfTurn)
	}
}

// standIn is for an object whose shape is not known. Source is what its like have in common.
func (c *converter) standIn(p *piece, role int, source text, packing int) {
	o := p.from
	p.Label = cmp.Or(p.Label, map[int]string{figurineType: "Figurine", diceType: "Die", boardType: "Board", bagType: "Bag", infiniteType: "Bag"}[role], "Model")
	if sides := catalog.SidesFor(len(o.RotationValues)); role == diceType && sides > 0 {
		c.die(p, sides)
		return
	}
	p.form = footed("model", 1.6, 0.5, 1.6, cmp.Or(o.ColorDiffuse.tint(), colourFor(source, standInColours...)))
	p.known, p.kin = unknown, string(source)
	c.makeBag(p, role, packing)
	if p.prefab == "bag" {
		scale := p.frame.scale()
		p.form = footed("bag", 2/scale[0], 2/scale[1], 2/scale[2], p.color)
	} else if !p.from.Locked && !p.from.HideWhenFaceDown {
		p.pose.Rotation = flattened(p.pose.Rotation, yAxis) // its label is on top
	}
}

func (c *converter) makeBag(p *piece, role, packing int) {
	kind := p.from.kind()
	if role == bagType || role == infiniteType || strings.HasSuffix(kind, "bag") || (len(p.from.ContainedObjects) > 0 && !strings.HasSuffix(kind, "_stack")) {
		p.prefab, p.Infinite = "bag", role == infiniteType || strings.Contains(kind, "infinite")
		c.fill(p, packing)
	}
}

// stackToBag turns a stack of like pieces into a bag that gives them.
func (c *converter) stackToBag(p *piece) {
	one := c.unstack(p)
	if one.HideWhenFaceDown {
		c.describe(one)
	}
	if p.liesFaceDown() { // the bag must not say what it holds
		blank := *p.from
		blank.Description = ""
		p.from, p.Label, p.Model = &blank, "", nil
		p.pose.Rotation = flattened(p.pose.Rotation, yAxis)
	}
	p.prefab, p.Image, p.Back, p.HideWhenFaceDown = "bag", nil, nil, false
	p.lacks = slices.DeleteFunc(slices.Clone(p.lacks), func(slot scene.Slot) bool { return slot == scene.BackSlot || one.liesFaceDown() })
	if p.Model == nil {
		scale := p.frame.scale()
		side := clamp(min(one.edges[0], one.edges[2])/inch, 1, 3)
		p.form = footed("bag", side/scale[0], side/scale[1], side/scale[2], p.color)
	}
	c.note("Stacks of up to "+strconv.Itoa(scene.MaxCount)+" like pieces became bags of them", p.from)
}

// coverSnaps makes the stand-in for a fixed model a slab just under its snap points, which are all
// that the save says of its shape.
func (p *piece) coverSnaps() {
	const margin, thickness = 0.6, 0.04
	points := p.from.AttachedSnapPoints
	if len(points) < 2 {
		return
	}
	toLocal := p.pose.Rotation.Inverse()
	low := toLocal.Rotate(p.frame.point(points[0].Position))
	high := low
	for _, point := range points {
		for axis, x := range toLocal.Rotate(p.frame.point(point.Position)) {
			low[axis], high[axis] = min(low[axis], x), max(high[axis], x)
		}
	}
	centre := low.Add(high).Mul(0.5)
	centre[1] = low[1] - thickness/2
	p.edges = scene.Vec3{min(high[0]-low[0]+2*margin, largest), thickness, min(high[2]-low[2]+2*margin, largest)}
	p.pose.Position, p.prefab, p.known = p.pose.Rotation.Rotate(centre), "mat", measured
	p.Text = p.Label
	if len(p.contents) > 0 {
		p.prefab, p.Text, p.HideWhenFaceDown = "bag", "", false
	}
}

// unstack fills a stack with as many of one piece as it counts, and returns that piece.
func (c *converter) unstack(p *piece) *piece {
	one := *p
	single := *p.from
	single.GUID, single.States = "", nil
	single.Name = text(strings.NewReplacer("_Stack", "", "_stack", "", "CheckerStack", "Checker_red").Replace(string(single.Name)))
	one.from = &single
	one.measure()
	one.Color = one.color
	count := int(p.from.Number.within(1, scene.MaxCount, 1))
	c.made += count
	if c.made > maxEntities {
		return &one
	}
	for range count {
		p.contents = append(p.contents, &one)
	}
	return &one
}
