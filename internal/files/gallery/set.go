package gallery

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"runtime"
	"sync/atomic"

	"github.com/baize/baize/internal/files/asset"
	"github.com/baize/baize/internal/files/memory"
	"github.com/baize/baize/internal/files/scratch"
)

// memoryWeight is how many bytes on the disk a byte in memory counts for. Cells are kept there while
// the disk is full, so that a game keeps its pictures.
const memoryWeight = 16

// set is the cells of one sheet. A cleaned asset is a set of one.
type set struct {
	Grid
	// opened is closed once cells can be asked for, and done once the sheet's pixels have been let go.
	opened, done chan struct{}
	weight       atomic.Int64

	// Fixed once opened.
	mediaType string
	showing   []byte

	// The rest belongs to whoever has the turn, which goes in the order of asking.
	turn   turn
	encode func(to io.Writer, cell int) error
	file   *scratch.File
	cells  []*io.SectionReader
	err    error
}

func newSet(grid Grid, space scratch.Space) *set {
	s := &set{
		Grid: grid, opened: make(chan struct{}), done: make(chan struct{}), turn: newTurn(),
		file: space.New(), cells: make([]*io.SectionReader, max(1, grid.Columns*grid.Rows)),
	}
	// A slow download may read a set long after the gallery has dropped it.
	runtime.AddCleanup(s, (*scratch.File).Close, s.file)
	return s
}

func (s *set) open(mediaType string, showing []byte, encode func(io.Writer, int) error) {
	s.mediaType, s.showing, s.encode = mediaType, bytes.Clone(showing), encode
	s.weight.Add(memoryWeight * int64(len(showing)))
	close(s.opened)
}

// finish cuts the cells that nobody has asked for yet.
func (s *set) finish(ctx context.Context) error {
	for i := range s.cells {
		if _, err := s.cell(ctx, i); err != nil {
			return err
		}
	}
	s.turn <- struct{}{}
	defer s.turn.leave()
	s.encode = nil
	return nil
}

// fail answers for the cells that have not been cut.
func (s *set) fail(err error) {
	s.turn <- struct{}{}
	defer s.turn.leave()
	if s.encode == nil {
		close(s.opened)
	}
	s.encode, s.err = nil, err
}

func (s *set) cell(ctx context.Context, i int) (File, error) {
	select {
	case <-s.opened:
	case <-ctx.Done():
		return File{}, memory.ErrBusy
	}
	if err := s.turn.take(ctx); err != nil {
		return File{}, err
	}
	defer s.turn.leave()
	if s.cells[i] == nil {
		if s.err != nil {
			return File{}, s.err
		}
		if err := s.cut(i); err != nil {
			return File{}, err
		}
	}
	cell, head := s.cells[i], min(asset.HeaderSize(s.mediaType), s.cells[i].Size())
	return File{Type: s.mediaType, Bytes: cell.Size() + int64(len(s.showing)), Copy: func(to io.Writer) error {
		_, err := io.Copy(to, io.MultiReader(
			io.NewSectionReader(cell, 0, head), bytes.NewReader(s.showing), io.NewSectionReader(cell, head, cell.Size()-head)))
		runtime.KeepAlive(s)
		return err
	}}, nil
}

func (s *set) cut(i int) error {
	start, out := s.file.Size(), bufio.NewWriterSize(s.file, 64<<10)
	err := errors.Join(s.encode(out, i), out.Flush())
	if err == nil {
		s.cells[i] = io.NewSectionReader(s.file, start, s.file.Size()-start)
		s.weight.Add(s.cells[i].Size())
	}
	if !errors.Is(err, scratch.ErrNoSpace) {
		return err
	}
	held := cappedBuffer{most: (keptBytes - s.weight.Load()) / memoryWeight}
	if err := s.encode(&held, i); err != nil {
		return err
	}
	s.cells[i] = io.NewSectionReader(bytes.NewReader(held.data), 0, int64(len(held.data)))
	s.weight.Add(memoryWeight * int64(cap(held.data)))
	return nil
}

type cappedBuffer struct {
	data []byte
	most int64
}

func (b *cappedBuffer) Write(data []byte) (int, error) {
	if int64(len(b.data)+len(data)) > b.most {
		return 0, scratch.ErrNoSpace
	}
	b.data = append(b.data, data...)
	return len(data), nil
}
