package tts

import (
	"cmp"
	"math"
	"slices"

	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// hideIfAsked makes a piece two-sided if its save hides it face down, gives it a back or lets it go
// into a hand. The back may be missing from the art, and the face must be a secret all the same.
func (p *piece) hideIfAsked() {
	o := p.from
	image := cmp.Or(o.CustomImage, &customImage{})
	flat := p.prefab == "tile" || p.prefab == "token" || p.prefab == "cutout"
	if !bool(o.HideWhenFaceDown) && (!flat || (!image.hasOwnBack() && !bool(o.Hands))) {
		return
	}
	if p.prefabOf().Kind == catalog.Chip && p.Count <= 1 && o.Nickname+o.Description != "" {
		p.prefab, p.Count = "token", 0 // a chip would tell its face by what it stacks with
	}
	p.HideWhenFaceDown = p.prefabOf().CanHideFace()
	if !p.HideWhenFaceDown {
		return
	}
	// Its size and its colour show from behind, so they must not follow its face.
	p.kin = string(image.ImageSecondaryURL)
	if slices.Contains(standInColours, p.color) {
		p.color = colourFor(image.ImageSecondaryURL, standInColours...)
	}
}

func (i *customImage) hasOwnBack() bool {
	return i.ImageSecondaryURL != "" && i.ImageSecondaryURL != i.ImageURL
}

// liesFaceDown reports whether a piece is two-sided and keeps its secret as it lies.
func (p *piece) liesFaceDown() bool {
	return p.HideWhenFaceDown && p.pose.Rotation.Rotate(yAxis)[1] < -0.1
}

// turnFaceDown keeps the secret of a tile or the like that was in a hand.
func (p *piece) turnFaceDown() {
	p.pose.Rotation = flattened(p.pose.Rotation, yAxis).Mul(scene.Turn(zAxis, math.Pi))
}
