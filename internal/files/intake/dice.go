package intake

import (
	"fmt"
	"image"
	"math"
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/image/draw"

	"github.com/baize/baize/internal/files/asset"
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// facePixels is the side of each face's cell in a die's picture.
const facePixels = 256

// facePlace is the number that puts a face's file in order, as in "1 sword".
var facePlace = regexp.MustCompile(`^\d{1,2}[ .)-]+(\D)`)

// die makes one die of pictures. Each is on as many faces as the others, and its label is what the log calls it.
func (j *job) die(pictures []picture) error {
	sides := catalog.SidesFor(len(pictures))
	if sides == 0 {
		return fmt.Errorf("a die takes 2, 3, 4, 5, 6, 8, 10, 12 or 20 images, one for each face, and these are %d", len(pictures))
	}
	columns := int(math.Ceil(math.Sqrt(float64(sides))))
	grid := image.NewNRGBA(image.Rect(0, 0, columns*facePixels, (sides+columns-1)/columns*facePixels))
	values := make([]scene.DieValue, sides)
	for first, p := range pictures {
		word := strings.Join(strings.FieldsFunc(facePlace.ReplaceAllString(p.label, "$1"), unicode.IsControl), " ")
		width, height := p.fit(facePixels)
		inset := image.Pt(int(facePixels-width)/2, int(facePixels-height)/2)
		if err := j.Pixels(p.Picture, func(pixels *image.NRGBA) {
			for face := first; face < sides; face += len(pictures) {
				corner := image.Pt(face%columns, face/columns).Mul(facePixels)
				cell := image.Rectangle{corner, corner.Add(image.Pt(facePixels, facePixels))}
				draw.Draw(grid, cell, image.NewUniform(pixels.At(0, 0)), image.Point{}, draw.Src)
				draw.BiLinear.Scale(grid, image.Rectangle{cell.Min.Add(inset), cell.Max.Sub(inset)}, pixels, pixels.Rect, draw.Src, nil)
				values[face] = scene.DieValue(fmt.Sprintf("%.*s", scene.MaxDieValue, word))
			}
		}); err != nil {
			return err
		}
	}
	added, err := j.AddImage(asset.EncodePNG(grid))
	if err != nil {
		return err
	}
	prefab, _ := catalog.Lookup(fmt.Sprint("d", sides))
	j.Scene.Name = "Die"
	j.layOut([]scene.Entity{{Prefab: prefab.Name, Traits: scene.Traits{
		Size: new(prefab.Size), Color: "#f4efe4", Values: values, Image: &scene.Image{Asset: added.Asset},
	}}})
	return nil
}
