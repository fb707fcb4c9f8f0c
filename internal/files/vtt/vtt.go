// Package vtt imports Universal VTT maps, as Dungeondraft, DungeonFog and others export them: an image
// with its grid, walls and doors.
package vtt

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"

	"github.com/baize/baize/internal/files/asset"
	"github.com/baize/baize/internal/files/importers"
	"github.com/baize/baize/internal/files/plaintext"
	"github.com/baize/baize/room/scene"
)

const (
	// The most that a file may have.
	maxCells, maxPoints, maxDoors = 1000, 200_000, 1000
	// longestSide is the most units along a map. A cell is one unit, which the miniatures fit, unless that would pass it.
	longestSide = 200
	thickness   = 0.1
	// margin is the felt around the map.
	margin = 2
)

// file has the fields that are used, under the format's own names. Places are in cells.
type file struct {
	Resolution *struct {
		Origin        point  `json:"map_origin"`
		Size          point  `json:"map_size"`
		PixelsPerCell number `json:"pixels_per_grid"`
	}
	Walls   [][]point `json:"line_of_sight"`
	Objects [][]point `json:"objects_line_of_sight"`
	Portals []struct {
		Bounds []point
		Closed json.RawMessage
	}
	Lights []struct{}
	Image  string
}

type point struct{ X, Y number }

// number may be written as a string.
type number float64

func (n *number) UnmarshalJSON(data []byte) error {
	if string(data) == "null" {
		return nil
	}
	x, err := strconv.ParseFloat(strings.Trim(string(data), `" `), 64)
	if err != nil || !(math.Abs(x) <= 1e6) {
		return fmt.Errorf("%.40s is not a number within a million either way", data)
	}
	*n = number(x)
	return nil
}

// Detect reports whether some JSON is a Universal VTT map, whatever its file is called.
func Detect(data []byte) bool {
	text := plaintext.UTF8(data)
	return bytes.Contains(text, []byte(`"pixels_per_grid"`)) && bytes.Contains(text, []byte(`"map_size"`))
}

// Import fills an empty result with a map. Beside returns the image for a file that has none in it, or nil.
func Import(r *importers.Result, data []byte, label string, beside func() ([]byte, error)) error {
	var f file
	if err := json.Unmarshal(plaintext.JSON(data), &f); err != nil {
		if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			return fmt.Errorf("it is not a Universal VTT map: %q cannot be a JSON %s", mismatch.Field, mismatch.Value)
		}
		return fmt.Errorf("it is not a Universal VTT map, or is cut short: %w", err)
	}
	if f.Resolution == nil {
		return errors.New(`it is not a Universal VTT map: it has no "resolution"`)
	}
	picture, err := f.picture(r, beside)
	if err != nil {
		return err
	}
	across, down := float64(f.Resolution.Size.X), float64(f.Resolution.Size.Y)
	if pixels := float64(f.Resolution.PixelsPerCell); across == 0 && down == 0 && pixels > 0 {
		across, down = float64(picture.Width)/pixels, float64(picture.Height)/pixels
	}
	switch {
	case min(across, down) < 1:
		return errors.New(`its "map_size" must be at least one cell each way`)
	case max(across, down) > maxCells:
		return asset.PastLimit("the map is past the limit of %d cells along a side", maxCells)
	}
	cell := min(1, longestSide/max(across, down))
	size := scene.Vec3{across * cell, thickness, down * cell}
	r.Scene.Table.Size = [2]float64{max(math.Ceil(size[0])+2*margin, 24), max(math.Ceil(size[2])+2*margin, 16)}
	r.Scene.Entities = append(r.Scene.Entities, scene.Entity{
		ID: "map", Prefab: "map", Placement: scene.Placement{Position: &scene.Vec3{0, thickness / 2, 0}},
		Traits: scene.Traits{
			Label: label, Size: &size, Color: "#1c1a20", Locked: true, Image: &scene.Image{Asset: picture.Asset},
			Grid: &scene.Grid{Kind: "square", Cell: cell, Columns: int(math.Round(across)), Rows: int(math.Round(down))},
		},
	})
	if len(f.Lights) > 0 {
		r.Report.Note("The map's lights were left out; give a figure sight in their place")
	}
	return f.addWalls(r, func(p point) scene.Vec3 {
		origin := f.Resolution.Origin
		return scene.Vec3{(float64(p.X-origin.X) - across/2) * cell, 0, (float64(p.Y-origin.Y) - down/2) * cell}
	}, size.Mul(0.5))
}

func (f *file) picture(r *importers.Result, beside func() ([]byte, error)) (importers.Picture, error) {
	text := f.Image
	if strings.HasPrefix(text, "data:") {
		_, text, _ = strings.Cut(text, ",")
	}
	data, err := base64.RawStdEncoding.DecodeString(strings.Map(func(c rune) rune {
		if c == '=' || unicode.IsSpace(c) {
			return -1
		}
		return c
	}, text))
	if err != nil {
		return importers.Picture{}, errors.New("its image is not in base64")
	}
	if len(data) == 0 {
		if data, err = beside(); err != nil {
			return importers.Picture{}, err
		}
	}
	if len(data) == 0 {
		return importers.Picture{}, errors.New("it has no image. Export it again with one, or add the image as a file of the same name")
	}
	picture, err := r.AddImage(data)
	if err != nil {
		return picture, fmt.Errorf("its image: %w", err)
	}
	return picture, nil
}
