package scene

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// The limits of fog and sight, in zones and in units.
const (
	MaxFogZones = 8
	MaxFogSide  = 256
	MaxSight    = 60
)

// MaxMarks is how many status marks a piece may have, and maxMark the characters of one.
const MaxMarks, maxMark = 12, 30

// Health is what a figure's bar shows.
type Health struct {
	Now int `json:"now"`
	Max int `json:"max"`
}

// FogPatch is what has been revealed in one square of a fog zone. A square with no record is all fog.
type FogPatch struct {
	// ID is in a view only.
	ID   string `json:"id,omitempty" ts:"required"`
	Zone string `json:"zone"`
	// X and Z count squares of four units from the world's origin.
	X int32 `json:"x"`
	Z int32 `json:"z"`
	// Bits has a bit for each of 32 by 32 cells, row by row from the least X and Z, and the lowest bit first.
	Bits []byte `json:"bits"`
}

// MapTile is one part of the picture of a piece that lies under fog. All that is not revealed is painted over.
type MapTile struct {
	ID    string `json:"id"`
	Piece string `json:"piece"`
	// The picture is cut into equal columns and rows, counted from its top left.
	Columns int    `json:"columns"`
	Rows    int    `json:"rows"`
	Column  int    `json:"column"`
	Row     int    `json:"row"`
	Asset   string `json:"asset"`
}

func (t *Traits) checkFigure() error {
	const most = 1_000_000
	switch h := t.Health; {
	case !(t.Sight >= 0 && t.Sight <= MaxSight):
		return fmt.Errorf("sight must be between 0 and %d", MaxSight)
	case h != nil && (h.Max < 1 || h.Max > most || h.Now < -most || h.Now > most):
		return errors.New("health has a max from 1 to 1,000,000, and now within as much either way")
	case len(t.Marks) > MaxMarks:
		return fmt.Errorf("a piece has at most %d marks", MaxMarks)
	case slices.Contains(t.Marks, ""):
		return errors.New("a mark needs a name")
	}
	for _, mark := range t.Marks {
		if err := checkLength("a mark", mark, maxMark); err != nil {
			return err
		}
	}
	return nil
}

func (z *Zone) checkFog() error {
	switch {
	case z.Kind != Fog:
	case max(z.Size[0], z.Size[2]) > MaxFogSide:
		return fmt.Errorf("a fog zone is at most %d units along each side", MaxFogSide)
	case math.Abs(z.Transform().Rotation.Rotate(Vec3{0, 1, 0})[1]) < 0.9999:
		return errors.New("a fog zone lies level, and turns only about Y")
	}
	return nil
}

func (s *Scene) checkFogZones() error {
	count := 0
	for i := range s.Zones {
		if s.Zones[i].Kind == Fog {
			count++
		}
	}
	if count > MaxFogZones {
		return fmt.Errorf("the scene is past the limit of %d fog zones", MaxFogZones)
	}
	return nil
}
