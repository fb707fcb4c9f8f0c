package scene

import (
	"errors"
	"fmt"
	"math"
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
	var f Faults
	h := t.Health
	f.Want(within(0, MaxSight, t.Sight), "sight", "sight must be between 0 and %d", MaxSight)
	f.Want(h == nil || (h.Max >= 1 && h.Max <= most && h.Now >= -most && h.Now <= most), "health", "health has a max from 1 to 1,000,000, and now within as much either way")
	f.Want(len(t.Marks) <= MaxMarks, "marks", "a piece has at most %d marks", MaxMarks)
	for i, mark := range t.Marks {
		if mark == "" {
			f.AddItem("marks", i, "", errors.New("a mark needs a name"))
		}
		f.AddItem("marks", i, "", checkLength("a mark", mark, maxMark))
	}
	return f.Err()
}

func (z *Zone) checkFog() error {
	if z.Kind != Fog {
		return nil
	}
	var f Faults
	f.Want(max(z.Size[0], z.Size[2]) <= MaxFogSide, "size", "a fog zone is at most %d units along each side", MaxFogSide)
	f.Want(math.Abs(z.Transform().Rotation.Rotate(Vec3{0, 1, 0})[1]) >= 0.9999, "rotation", "a fog zone lies level, and turns only about Y")
	return f.Err()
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
