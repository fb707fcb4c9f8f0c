package gallery

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/baize/baize/internal/files/asset"
	"github.com/baize/baize/internal/files/memory"
	"github.com/baize/baize/internal/files/scratch"
	"github.com/baize/baize/internal/testing/arttest"
)

func stored(data []byte, reads *atomic.Int32) File {
	return File{Type: asset.PNG, Bytes: int64(len(data)), Copy: func(to io.Writer) error {
		reads.Add(1)
		_, err := to.Write(data)
		return err
	}}
}

func contents(t *testing.T, f File, err error) []byte {
	t.Helper()
	var data bytes.Buffer
	if err == nil {
		err = f.Copy(&data)
	}
	if err != nil || int64(data.Len()) != f.Bytes {
		t.Errorf("got %d of %d bytes: %v", data.Len(), f.Bytes, err)
	}
	return data.Bytes()
}

func TestASheetIsDecodedOnceForAllItsCells(t *testing.T) {
	for name, budget := range map[string]int64{"within the budget": 1 << 20, "and alone if it is past the budget": 10} {
		t.Run(name, func(t *testing.T) {
			g := New(t.Context(), memory.NewBudget(budget), scratch.Space{Dir: t.TempDir()})
			var reads atomic.Int32
			var asking sync.WaitGroup
			sheet := stored(arttest.Sheet(5, 4), &reads)
			for cell := range 20 {
				asking.Go(func() {
					f, err := g.Cell(t.Context(), "room", Grid{"a", 5, 4}, sheet, cell)
					if got := arttest.CellOf(contents(t, f, err)); got != cell {
						t.Errorf("cell %d is %d", cell, got)
					}
				})
			}
			asking.Wait()
			if reads.Load() > 2 { // one is for its size
				t.Errorf("it was read %d times", reads.Load())
			}
		})
	}
}

func TestASheetThatCouldNotBeReadIsTriedAgain(t *testing.T) {
	g, grid, broken := New(t.Context(), memory.NewBudget(1<<20), scratch.Space{}), Grid{"a", 2, 1}, errors.New("broken")
	g.Prepare("room", grid, File{Type: asset.PNG, Bytes: 1, Copy: func(io.Writer) error { return broken }})
	f, err := g.Cell(t.Context(), "room", grid, stored(arttest.Sheet(2, 1), new(atomic.Int32)), 1)
	if got := arttest.CellOf(contents(t, f, err)); got != 1 {
		t.Errorf("got the cell %d", got)
	}
}

func TestALargeAssetIsCleanedOnce(t *testing.T) {
	noise := make([]byte, 2*scratch.InMemory)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	clean := arttest.WithChunk(arttest.Sheet(1, 1), "iCCP", string(noise))
	for name, spare := range map[string]int64{"on to the disk": 1 << 30, "into memory while the disk is full": 0} {
		t.Run(name, func(t *testing.T) {
			g := New(t.Context(), memory.NewBudget(8<<20), scratch.Space{Dir: t.TempDir(), Spare: func() int64 { return spare }})
			var reads atomic.Int32
			for range 2 {
				f, err := g.Whole(t.Context(), "a", stored(arttest.WithChunk(clean, "tEXt", "Home"), &reads))
				if !bytes.Equal(contents(t, f, err), clean) || reads.Load() != 1 {
					t.Errorf("it is not clean, or was read %d times", reads.Load())
				}
			}
		})
	}
}
