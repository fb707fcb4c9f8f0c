// Package gallery makes what a server hands out of the assets that it stores: one cell of a sheet, one
// tile of a map, and a whole asset with only what drawing it needs. It keeps the latest of them, and nothing
// for good.
package gallery

import (
	"bytes"
	"context"
	"errors"
	"hash/crc32"
	"io"
	"slices"
	"sync"

	"github.com/baize/baize/internal/files/asset"
	"github.com/baize/baize/internal/files/memory"
	"github.com/baize/baize/internal/files/scratch"
)

const (
	// keptBytes bounds the disk that sets take. Each counts for at least leastBytes, since it has a file open.
	keptBytes, leastBytes = 1 << 30, 4 << 20
	// mostClean is how many names of clean assets are remembered.
	mostClean = 50_000
)

// ErrNoSheet is for the cell of something that is no image.
var ErrNoSheet = errors.New("it cannot be cut into cells")

// File is an image, a model or a PDF.
type File struct {
	Type  string
	Bytes int64
	// Copy writes its bytes.
	Copy func(to io.Writer) error
	// Open reads any part of them. It is nil for what the gallery has made.
	Open func() io.ReadSeeker
}

// Grid names a sheet and how it is divided.
type Grid struct {
	Asset         string
	Columns, Rows int
}

// Gallery is safe for concurrent use.
type Gallery struct {
	// Fixed after New.
	life   context.Context
	memory *memory.Budget
	space  scratch.Space
	// One sheet is decoded at a time, and one is cut ahead of need, so that the rooms keep a core.
	decoding, cutting turn
	// One tile of a map is painted over at a time.
	masking turn
	// A room waits at its door, so that it has one sheet at most in the line for decoding.
	doors [64]turn

	mu    sync.Mutex
	sets  []*set // the least recently used first
	clean map[string]bool
	tiles tileCache
}

// New returns a gallery that works until life ends.
func New(life context.Context, budget *memory.Budget, space scratch.Space) *Gallery {
	g := &Gallery{life: life, memory: budget, space: space, decoding: newTurn(), cutting: newTurn(), masking: newTurn(), clean: map[string]bool{}}
	for i := range g.doors {
		g.doors[i] = newTurn()
	}
	return g
}

// Whole returns a stored asset without its metadata, which an older server may have kept.
func (g *Gallery) Whole(ctx context.Context, name string, stored File) (File, error) {
	g.mu.Lock()
	clean := g.clean[name]
	g.mu.Unlock()
	if clean || stored.Type == asset.PDF {
		return stored, nil
	}
	if s := g.find(Grid{Asset: name}); s != nil {
		return s.cell(ctx, 0)
	}
	share := g.memory.Open(ctx)
	defer share.Close()
	data, err := g.read(share, stored, func(data []byte) (int64, error) { return asset.CleanMemory(data), nil })
	if err != nil {
		return File{}, err
	}
	cleaned := asset.Clean(data)
	if bytes.Equal(cleaned, data) {
		g.mu.Lock()
		defer g.mu.Unlock()
		if len(g.clean) >= mostClean {
			clear(g.clean)
		}
		g.clean[name] = true
		return stored, nil
	}
	s := newSet(Grid{Asset: name}, g.space)
	s.open(stored.Type, nil, func(to io.Writer, _ int) error {
		_, err := to.Write(cleaned)
		return err
	})
	if err := s.finish(ctx); err != nil {
		return File{}, err
	}
	g.add(s)
	return s.cell(ctx, 0)
}

// Cell returns one cell of a stored sheet, for a room. The other cells are cut next.
func (g *Gallery) Cell(ctx context.Context, room string, grid Grid, stored File, cell int) (File, error) {
	s, err := g.sheet(ctx, room, grid, stored)
	if err != nil {
		return File{}, err
	}
	return s.cell(ctx, cell)
}

// Prepare cuts a sheet before anyone asks for its cells. A failure shows when someone does.
func (g *Gallery) Prepare(room string, grid Grid, stored File) {
	if s, err := g.sheet(g.life, room, grid, stored); err == nil {
		<-s.done
	}
}

func (g *Gallery) sheet(ctx context.Context, room string, grid Grid, stored File) (*set, error) {
	if stored.Type == asset.GLB || stored.Type == asset.PDF {
		return nil, ErrNoSheet
	}
	if s := g.find(grid); s != nil {
		return s, nil
	}
	door := g.doors[crc32.ChecksumIEEE([]byte(room))%uint32(len(g.doors))]
	if err := door.take(ctx); err != nil {
		return nil, err
	}
	fresh := newSet(grid, g.space)
	s := g.add(fresh)
	if s != fresh {
		door.leave()
		return s, nil
	}
	go g.cut(s, stored, door)
	return s, nil
}

// cut fills a set. Whoever asks for a cell meanwhile cuts that one at once.
func (g *Gallery) cut(s *set, stored File, door turn) {
	defer close(s.done)
	share := g.memory.Open(g.life)
	defer share.Close()
	err := g.decode(s, stored, share)
	door.leave()
	if err == nil {
		err = g.cutting.take(g.life)
	}
	if err == nil {
		err = s.finish(g.life)
		g.cutting.leave()
	}
	if err != nil {
		s.fail(err)
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	if err != nil {
		g.sets = slices.DeleteFunc(g.sets, func(other *set) bool { return other == s })
	}
	g.trim()
}

func (g *Gallery) decode(s *set, stored File, share *memory.Share) error {
	data, err := g.read(share, stored, asset.SheetMemory)
	if err != nil {
		return err
	}
	if err := g.decoding.take(g.life); err != nil {
		return err
	}
	defer g.decoding.leave()
	sheet, err := asset.OpenSheet(data)
	if err != nil {
		return err
	}
	s.open(sheet.Type, sheet.Showing, func(to io.Writer, cell int) error { return sheet.Cut(to, s.Columns, s.Rows, cell) })
	return nil
}

// read returns a file's bytes, with the memory taken for them and for what is done with them. It holds
// none while it waits for that, or it and an import could each wait for the other.
func (g *Gallery) read(share *memory.Share, stored File, more func([]byte) (int64, error)) ([]byte, error) {
	load := func(extra int64) ([]byte, error) {
		// What a server with higher limits has stored is still shown, with the whole budget to itself.
		if err := share.Take(min(stored.Bytes+extra, g.memory.Size())); err != nil {
			return nil, err
		}
		data := bytes.NewBuffer(make([]byte, 0, stored.Bytes))
		err := stored.Copy(data)
		return data.Bytes(), err
	}
	guess := stored.Bytes
	data, err := load(guess)
	if err != nil {
		return nil, err
	}
	extra, err := more(data)
	if err != nil || extra <= guess {
		return data, err
	}
	share.Close()
	return load(extra)
}

func (g *Gallery) find(grid Grid) *set {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.use(grid)
}

// add returns the set that it has for the grid, which is s unless it had one.
func (g *Gallery) add(s *set) *set {
	g.mu.Lock()
	defer g.mu.Unlock()
	if known := g.use(s.Grid); known != nil {
		return known
	}
	g.sets = append(g.sets, s)
	g.trim()
	return s
}

func (g *Gallery) use(grid Grid) *set {
	i := slices.IndexFunc(g.sets, func(s *set) bool { return s.Grid == grid })
	if i < 0 {
		return nil
	}
	s := g.sets[i]
	g.sets = append(slices.Delete(g.sets, i, i+1), s)
	return s
}

func (g *Gallery) trim() {
	var total int64
	for i, s := range slices.Backward(g.sets) {
		total += max(s.weight.Load(), leastBytes)
		if total > keptBytes && i < len(g.sets)-1 {
			g.sets = slices.Delete(g.sets, 0, i+1)
			return
		}
	}
}

// turn is a lock for which one can give up waiting.
type turn chan struct{}

func newTurn() turn { return make(turn, 1) }

func (t turn) take(ctx context.Context) error {
	select {
	case t <- struct{}{}:
		return nil
	case <-ctx.Done():
		return memory.ErrBusy
	}
}

func (t turn) leave() { <-t }
