// Package fog is the geometry of fog and sight: sets of small square cells on the table, the shapes that
// fill them, and what an eye sees past those that are opaque. It knows nothing of rooms.
package fog

import (
	"cmp"
	"encoding/binary"
	"maps"
	"math"
	"math/bits"
	"slices"
)

const (
	// CellsPerUnit is how fine the fog is. The cells are square to the world's axes, with a corner at its origin.
	CellsPerUnit = 8
	// PatchCells is the side of a patch.
	PatchCells = 1 << patchShift
	// PatchBytes is the size of a patch's bits.
	PatchBytes = PatchCells * PatchCells / 8
	patchShift = 5
	inPatch    = PatchCells - 1
)

// Point is a place as seen from above, in units.
type Point struct{ X, Z float64 }

// Cell returns the cell that a point lies in.
func (p Point) Cell() (x, z int) { return floor(p.X * CellsPerUnit), floor(p.Z * CellsPerUnit) }

// At returns the patch that a point lies in.
func (p Point) At() At { return patchOf(p.Cell()) }

func floor(x float64) int { return int(math.Floor(x)) }

// At is the place of a patch, counted in patches from the origin.
type At struct{ X, Z int32 }

func patchOf(x, z int) At { return At{int32(x >> patchShift), int32(z >> patchShift)} }

// Patch is a square of cells: a row for each Z, in which the lowest bit has the least X.
type Patch [PatchCells]uint32

// Bytes returns the rows in order, each with its lowest byte first.
func (p *Patch) Bytes() []byte {
	data := make([]byte, 0, PatchBytes)
	for _, row := range p {
		data = binary.LittleEndian.AppendUint32(data, row)
	}
	return data
}

// PatchOf is the inverse of Bytes, and needs PatchBytes of data.
func PatchOf(data []byte) (p Patch) {
	for i := range p {
		p[i] = binary.LittleEndian.Uint32(data[4*i:])
	}
	return p
}

// Has reports whether the patch has a cell, of which only the place within a patch counts.
func (p *Patch) Has(x, z int) bool { return p[z&inPatch]>>(x&inPatch)&1 != 0 }

// Plane is a set of cells. It takes memory only for the patches that have any.
type Plane map[At]*Patch

// Patch returns a copy of the patch at a place.
func (p Plane) Patch(at At) (patch Patch) {
	if found := p[at]; found != nil {
		return *found
	}
	return patch
}

// Places returns where the plane has patches, row by row.
func (p Plane) Places() []At {
	return slices.SortedFunc(maps.Keys(p), func(a, b At) int { return cmp.Or(cmp.Compare(a.Z, b.Z), cmp.Compare(a.X, b.X)) })
}

// Has reports whether the plane has the cell that a point lies in.
func (p Plane) Has(point Point) bool { return p.has(point.Cell()) }

func (p Plane) has(x, z int) bool {
	patch := p[patchOf(x, z)]
	return patch != nil && patch.Has(x, z)
}

// word returns the part of a row that is in one patch, given any of its cells.
func (p Plane) word(x, z int) uint32 {
	if patch := p[patchOf(x, z)]; patch != nil {
		return patch[z&inPatch]
	}
	return 0
}

// Span is a run of cells in the row Z, with both of its ends.
type Span struct{ Z, From, To int }

// bitsAt returns the span's cells from x to the end of that patch.
func (s Span) bitsAt(x int) uint32 {
	return ^uint32(0) << (x & inPatch) & (^uint32(0) >> max(0, x|inPatch-s.To))
}

func (p Plane) fill(s Span) {
	for x := s.From; x <= s.To; x = x | inPatch + 1 {
		at := patchOf(x, s.Z)
		patch := p[at]
		if patch == nil {
			patch = &Patch{}
			p[at] = patch
		}
		patch[s.Z&inPatch] |= s.bitsAt(x)
	}
}

// first returns the first cell of a span that the plane has, or that it lacks. With none it is the one after the span.
func (p Plane) first(s Span, has bool) int {
	for x := s.From; x <= s.To; x = x | inPatch + 1 {
		word := p.word(x, s.Z)
		if !has {
			word = ^word
		}
		if word &= s.bitsAt(x); word != 0 {
			return x&^inPatch + bits.TrailingZeros32(word)
		}
	}
	return s.To + 1
}

// Fill adds the cells of a shape.
func (p Plane) Fill(shape Shape) {
	for s := range shape {
		p.fill(s)
	}
}

// Meets reports whether the plane has any cell of a shape.
func (p Plane) Meets(shape Shape) bool { return p.finds(shape, 0) }

// Holds reports whether the plane has every cell of a shape.
func (p Plane) Holds(shape Shape) bool { return !p.finds(shape, ^uint32(0)) }

// finds reports whether a shape has a cell of the plane, with each of the plane's words flipped by a mask.
func (p Plane) finds(shape Shape, flip uint32) bool {
	var patch *Patch
	at := At{math.MinInt32, 0}
	for s := range shape {
		for x := s.From; x <= s.To; x = x | inPatch + 1 {
			if now := patchOf(x, s.Z); now != at {
				at, patch = now, p[now]
			}
			word := flip
			if patch != nil {
				word ^= patch[s.Z&inPatch]
			}
			if word&s.bitsAt(x) != 0 {
				return true
			}
		}
	}
	return false
}
