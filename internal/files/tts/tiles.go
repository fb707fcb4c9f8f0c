package tts

import (
	"cmp"
	"math"
	"strings"

	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// boardScale is the scale from which a square tile, 6 inches across by then, is taken for a board.
const boardScale = 3

func isTile(e *scene.Entity) bool {
	prefab, known := catalog.Lookup(e.Prefab)
	return known && prefab.Tile
}

// playsAsTile reports whether an object is one to stack and to hold in a hand. Saves make their boards, mats
// and buttons of tiles too, and those must not fall into a stack or be pulled into line.
func (p *piece) playsAsTile(image *customImage) bool {
	o, scale := p.from, p.frame.scale()
	kind, isStack := strings.CutSuffix(o.kind(), "_stack")
	switch shape := image.CustomTile.Type.whole(); {
	case kind != "custom_tile" && kind != "custom_token":
		return false
	case o.isTile != nil:
		return *o.isTile
	case isStack || (kind == "custom_tile" && shape == hexTile):
		return true
	case doesSomething(&o.scripted):
		return false
	case kind == "custom_token":
		return bool(image.CustomToken.Stackable)
	default:
		isBoard := len(o.AttachedSnapPoints) > 0 || max(scale[0], scale[2]) >= boardScale
		return bool(image.CustomTile.Stackable) || (shape != roundTile && !isBoard)
	}
}

// realTile makes an object one of our tiles or a stack of them, and reports whether it did.
func (c *converter) realTile(p *piece) bool {
	o := p.from
	image := cmp.Or(o.CustomImage, &customImage{})
	if !p.playsAsTile(image) {
		return false
	}
	family := c.shapeTile(p, image)
	p.prefab = family + "-tile"
	if image.hasOwnBack() || bool(o.HideWhenFaceDown || o.Hands) {
		// Its back, its size and its colour show from behind, so they must not follow its face.
		p.kin = string(image.ImageSecondaryURL)
		if p.Image == nil {
			p.color = colourFor(image.ImageSecondaryURL, standInColours...)
		} else if *p.Back == *p.Image {
			p.Back = nil
		}
	}
	if !strings.HasSuffix(o.kind(), "_stack") {
		return true
	}
	c.describe(c.unstack(p))
	p.prefab, p.Image, p.Back = family+"-stack", nil, nil
	if p.pose.Rotation.Rotate(yAxis)[1] < 0 { // the stack must not say what it holds
		blank := *p.from
		blank.Description = ""
		p.from, p.Label = &blank, ""
	}
	return true
}

// shapeTile gives a tile its form and its art, and returns how the names of its prefab and its stack's begin.
func (c *converter) shapeTile(p *piece, image *customImage) string {
	if strings.HasPrefix(p.from.kind(), "custom_token") {
		c.token(p, image)
		return "cutout"
	}
	c.tile(p, image)
	switch image.CustomTile.Type.whole() {
	case hexTile:
		p.size[2] = math.Sqrt(3)
		return "flat-hex"
	case roundTile:
		return "round"
	}
	return "square"
}
