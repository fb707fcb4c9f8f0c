package importers

import (
	"image"
	"math"

	"github.com/baize/baize/internal/files/asset"
	"github.com/baize/baize/room/scene"
)

// sameShape is how far apart two slants may be and still count as one, as those of two scans do.
const sameShape = 0.1

// slant is 0 for a square picture, and above 0 for a wide one.
func (p Picture) slant() float64 { return math.Log(float64(p.Width) / float64(p.Height)) }

// CommonShape returns the first of some pictures that have the commonest shape. Of two shapes that are as common, it
// takes an upright one.
func CommonShape(pictures []Picture) (best Picture) {
	alike, most := map[int]int{}, 0
	step := func(p Picture) int { return int(math.Round(2 * p.slant() / sameShape)) }
	for _, p := range pictures {
		alike[step(p)]++
	}
	for _, p := range pictures {
		n := 2 * (alike[step(p)-1] + alike[step(p)] + alike[step(p)+1])
		if p.Height > p.Width {
			n++
		}
		if n > most {
			best, most = p, n
		}
	}
	return best
}

// OnCard returns a picture as it goes on a card of some shape. All the cards of a deck have one shape, or they
// could be told apart from behind, so a picture that lies the other way is turned. Name is for the report.
func (r *Result) OnCard(p, shape Picture, name string) (*scene.Image, error) {
	shown := &scene.Image{Asset: p.Asset}
	if math.Abs(p.slant()+shape.slant()) < math.Abs(p.slant()-shape.slant())-2*sameShape {
		data, err := asset.Turn(r.Assets[p.Asset], r.assetBudget())
		if err == nil {
			p, err = r.AddImage(data)
		}
		if err != nil {
			return nil, r.noted(err)
		}
		shown = &scene.Image{Asset: p.Asset, Sideways: true}
		r.Report.Note("Pictures that lie the other way were turned to fit their deck", name)
	}
	if math.Abs(p.slant()-shape.slant()) > sameShape {
		r.Report.Note("Pictures of another shape are stretched to fit their deck", name)
	}
	return shown, nil
}

// Pixels decodes a picture that has been added, and hands it over until use returns.
func (r *Result) Pixels(p Picture, use func(*image.NRGBA)) error {
	defer r.Memory.Keep(r.Memory.Held())
	pixels, err := asset.Decode(r.Assets[p.Asset], r.assetBudget())
	if err == nil {
		use(pixels)
	}
	return r.noted(err)
}
