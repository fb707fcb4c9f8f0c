package room

import (
	"fmt"
	"math"
	"slices"

	"github.com/baize/baize/room/fog"
	"github.com/baize/baize/room/scene"
)

// The picture of a map under fog is sent whole only to the seats that see through all of that fog. The
// others get tiles, each under a name that says which of its cells are revealed (rule M4).

const (
	// tileSide is the most units along a tile, so that a tile's cells are no coarser than the fog's.
	tileSide = fog.PatchCells / fog.CellsPerUnit
	// mostTilesAlong bounds the tiles of a map that is larger than any fog.
	mostTilesAlong = scene.MaxFogSide / tileSide
)

// mapTile is a part of a map of which anything is revealed.
type mapTile struct {
	Piece Key
	Cell  scene.Image
	// Shown has a bit for each of the tile's cells, by rows from its top left.
	Shown fog.Patch
}

var mapTiles = &Kind[mapTile]{
	Name: "mapTile", Field: "tiles", Fleeting: true,
	Pieces: func(t *mapTile) []*Key { return []*Key{&t.Piece} },
	Project: func(v Viewer, t *mapTile) (string, any) {
		e, cell := v.room.entities[t.Piece], t.Cell
		if e.wholeFor.Has(v.seat) || !e.ShowsFace(v.seat) {
			return "", nil
		}
		id := fmt.Sprint(e.ID, " ", cell.Cell)
		return id, scene.MapTile{
			ID: id, Piece: e.ID, Columns: cell.Columns, Rows: cell.Rows, Column: cell.Cell % cell.Columns, Row: cell.Cell / cell.Columns,
			Asset: v.room.Cells.seal(cell, t.Shown.Bytes()),
		}
	},
}

// tiling is how a map was last cut.
type tiling struct {
	layout
	keys map[int]Key // by cell
	// whole is who had all of it, and shifted whether that or the layout has changed since the journal's last entry.
	whole   Audience
	shifted bool
}

// layout is a picture in its place. It is the zero value for one that has no tiles.
type layout struct {
	asset string
	world scene.Transform
	size  scene.Vec3
}

// isMap reports whether the entity is ground with something on it that fog has to cover.
func (e *Entity) isMap() bool {
	return e.spans() && (e.Image != nil || e.Back != nil || e.Text != "" || len(e.Snaps) > 0)
}

// WholeFor returns the seats that may have all of the entity's picture, since it lies under no fog of others.
func (e *Entity) WholeFor() Audience { return e.wholeFor }

func (r *Room) wholeFor(e *Entity) Audience {
	seats := Everyone
	for i := 0; i < len(r.fog.zones) && e.isMap(); i++ {
		if f := &r.fog.zones[i]; f.inside.Meets(e.outline.Cells(f.bounds.Grown(1))) {
			seats &= f.admits
		}
	}
	return seats
}

// retile brings the tiles up to date with the maps and the fog.
func (r *Room) retile() {
	for e := range inOrder(r.sight.maps) {
		var now layout
		if e.wholeFor != Everyone && e.Image != nil && !e.Image.OnSheet() {
			now = layout{e.Image.Asset, e.world, e.Shape()}
		}
		if e.tiling == nil {
			e.tiling = &tiling{keys: map[int]Key{}, whole: Everyone}
		}
		if now != e.tiling.layout || e.wholeFor != e.tiling.whole {
			e.tiling.whole, e.tiling.shifted = e.wholeFor, true
		}
		anew := now != e.tiling.layout || r.fog.rezoned || e.stale
		if anew || r.fog.unpublished.Meet(e.extent) {
			e.tiling.layout = now
			r.cutTiles(e, anew)
		}
	}
}

// keepMotionInFog journals each move of a map under fog or of a sketch into hiding, and all that is on its
// way when the fog changes. With the fog of one moment over the poses of another, history would show
// what nobody was shown.
func (r *Room) keepMotionInFog(entry *Entry) {
	for e := range inOrder(r.reviewSketches()) {
		r.journalAssembly(entry, e)
	}
	if !r.fogIsDue() {
		return
	}
	if len(r.fog.unpublished) > 0 || (r.fog.rezoned && len(r.fog.zones) > 0) {
		moving := map[Key]*Entity{}
		for _, e := range r.chart().loose {
			if e.journaled != e.Local && e.keepsPose() {
				moving[e.key] = e
			}
		}
		if r.chart().early {
			r.sight.chart = nil
		}
		for e := range inOrder(moving) {
			r.journalPose(entry, e)
		}
	}
	for e := range inOrder(r.sight.maps) {
		if e.tiling != nil && e.tiling.shifted {
			e.tiling.shifted = false
			r.journalAssembly(entry, e)
		}
	}
}

func (r *Room) dropTiles(e *Entity) {
	for _, ref := range slices.Clone(e.hanging) {
		if ref.Kind == mapTiles.Name {
			mapTiles.Delete(r, ref.Key)
		}
	}
}

// cutTiles goes over all of a map's tiles, or over those under which the fog has changed.
func (r *Room) cutTiles(e *Entity, all bool) {
	t := e.tiling
	along := func(axis int) int {
		return min(int(math.Ceil(t.size[axis]*t.world.Scale[axis]/tileSide-1e-6)), mostTilesAlong)
	}
	columns, rows := along(0), along(2)
	if all { // a rollback or an undo may have taken tiles away, or brought them back
		clear(t.keys)
		for _, ref := range slices.Clone(e.hanging) {
			if tile := mapTiles.Get(r, ref.Key); tile != nil && tile.Cell.Cell < columns*rows {
				t.keys[tile.Cell.Cell] = ref.Key
			} else if tile != nil {
				mapTiles.Delete(r, ref.Key)
			}
		}
	}
	corner := t.world.Point(t.size.Times(scene.Vec3{-0.5, 0, -0.5}))
	across := t.world.Point(t.size.Times(scene.Vec3{0.5, 0, -0.5})).Sub(corner).Mul(1 / float64(columns))
	down := t.world.Point(t.size.Times(scene.Vec3{-0.5, 0, 0.5})).Sub(corner).Mul(1 / float64(rows))
	first, halves := flat(corner.Add(across.Add(down).Mul(0.5))), [3]fog.Point{flat(across.Mul(0.5)), flat(down.Mul(0.5))}
	near := r.fog.unpublished.Bounds().Grown((across.Len() + down.Len()) / 2)
	for cell := range columns * rows {
		column, row := float64(cell%columns), float64(cell/columns)
		centre := fog.Point{X: first.X + column*across[0] + row*down[0], Z: first.Z + column*across[2] + row*down[2]}
		box := fog.Box{Centre: centre, Halves: halves}
		if !all && !(near.Meets(fog.Rect{Low: centre, High: centre}) && r.fog.unpublished.Meet(box.Bounds().Grown(-1e-6))) {
			continue
		}
		tile := mapTile{e.key, scene.Image{Asset: t.asset, Columns: columns, Rows: rows, Cell: cell}, r.clearCells(box)}
		switch had := mapTiles.Get(r, t.keys[cell]); {
		case tile.Shown == fog.Patch{} && had != nil:
			mapTiles.Delete(r, t.keys[cell])
			delete(t.keys, cell)
		case tile.Shown != fog.Patch{} && (had == nil || *had != tile):
			t.keys[cell] = mapTiles.Put(r, t.keys[cell], &tile)
		}
	}
}

// clearCells divides a tile into cells, and returns those that no fog touches.
func (r *Room) clearCells(tile fog.Box) fog.Patch {
	covered, bounds := fog.Plane{}, tile.Bounds()
	low, high := bounds.Low.At(), bounds.High.At()
	for _, f := range r.fog.zones {
		for at := low; at.Z <= high.Z; at.Z++ {
			for at.X = low.X; at.X <= high.X; at.X++ {
				patch, inside, revealed := covered.Patch(at), f.inside.Patch(at), r.fog.revealed[f.ID].Patch(at)
				for row := range patch {
					patch[row] |= inside[row] &^ revealed[row]
				}
				if patch != (fog.Patch{}) {
					covered[at] = &patch
				}
			}
		}
	}
	return covered.Misses(tile)
}
