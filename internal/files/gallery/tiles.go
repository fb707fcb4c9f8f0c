package gallery

import (
	"context"
	"io"

	"github.com/baize/baize/internal/files/asset"
	"github.com/baize/baize/room/fog"
)

// keptTileBytes bounds the memory that the latest tiles take. Every player at a table asks for the same ones.
const keptTileBytes = 16 << 20

type tileName struct {
	Grid
	cell  int
	shown fog.Patch
}

// tileCache keeps two generations, and drops the older whenever the newer has half of the bytes.
type tileCache struct {
	newer, older map[tileName][]byte
	bytes        int
}

func (g *Gallery) keptTile(name tileName) []byte {
	g.mu.Lock()
	defer g.mu.Unlock()
	if data := g.tiles.newer[name]; data != nil {
		return data
	}
	return g.tiles.older[name]
}

func (g *Gallery) keepTile(name tileName, data []byte) {
	g.mu.Lock()
	defer g.mu.Unlock()
	c := &g.tiles
	if c.bytes += cap(data) + 2*fog.PatchBytes; c.newer == nil || c.bytes > keptTileBytes/2 {
		c.newer, c.older, c.bytes = map[tileName][]byte{}, c.newer, cap(data)
	}
	c.newer[name] = data
}

// Tile returns one cell of a stored map, painted over but for the parts that are shown.
func (g *Gallery) Tile(ctx context.Context, room string, grid Grid, stored File, cell int, shown fog.Patch) (File, error) {
	name := tileName{grid, cell, shown}
	data := g.keptTile(name)
	if data == nil {
		whole, err := g.Cell(ctx, room, grid, stored, cell)
		if err == nil {
			data, err = g.mask(ctx, name, whole)
		}
		if err != nil {
			return File{}, err
		}
	}
	return File{Type: asset.JPEG, Bytes: int64(len(data)), Copy: func(to io.Writer) error {
		_, err := to.Write(data)
		return err
	}}, nil
}

func (g *Gallery) mask(ctx context.Context, name tileName, whole File) ([]byte, error) {
	share := g.memory.Open(ctx)
	defer share.Close()
	data, err := g.read(share, whole, asset.MaskMemory)
	if err == nil {
		err = g.masking.take(ctx)
	}
	if err != nil {
		return nil, err
	}
	defer g.masking.leave()
	if made := g.keptTile(name); made != nil { // another player asked first
		return made, nil
	}
	masked, err := asset.Mask(data, fog.PatchCells, name.shown.Has)
	if err == nil {
		g.keepTile(name, masked)
	}
	return masked, err
}
