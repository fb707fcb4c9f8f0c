// Package scratch keeps bytes that are needed for a while on the disk, where they take no memory.
package scratch

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"
)

// InMemory is the size up to which a file never reaches the disk.
const InMemory = 256 << 10

const pattern = "baize-scratch-"

// ErrNoSpace is matched by every failure to write.
var ErrNoSpace = errors.New("the server's disk has no space for it")

// Space is where files are made.
type Space struct {
	// Dir is tried before the system's folder for temporary files, which may itself be memory.
	Dir string
	// Spare returns how many more bytes may be written. Nil is no limit.
	Spare func() int64
}

// File is added to by one goroutine, and read by any number. It has no name, so nothing of it
// outlasts the process.
type File struct {
	space Space

	mu    sync.RWMutex
	small []byte
	disk  *os.File
	size  int64
}

// New returns an empty file, which must be closed.
func (s Space) New() *File { return &File{space: s} }

func (f *File) Write(data []byte) (int, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.disk == nil && len(f.small)+len(data) <= InMemory {
		f.small = append(f.small, data...)
	} else if err := f.spill(data); err != nil {
		return 0, fmt.Errorf("%w: %w", ErrNoSpace, err)
	}
	f.size += int64(len(data))
	return len(data), nil
}

func (f *File) spill(data []byte) error {
	if f.space.Spare != nil && f.space.Spare() < int64(len(f.small)+len(data)) {
		return errors.New("what is left is kept for play")
	}
	if f.disk == nil {
		disk, err := os.CreateTemp(f.space.Dir, pattern)
		if err != nil {
			disk, err = os.CreateTemp("", pattern)
		}
		if err != nil {
			return err
		}
		_ = os.Remove(disk.Name())
		if _, err := disk.Write(f.small); err != nil {
			discard(disk)
			return err
		}
		f.disk, f.small = disk, nil
	}
	_, err := f.disk.WriteAt(data, f.size)
	return err
}

// Size returns how many bytes have been written.
func (f *File) Size() int64 { return f.size }

// ReadAt is as io.ReaderAt.
func (f *File) ReadAt(to []byte, offset int64) (int, error) {
	f.mu.RLock()
	defer f.mu.RUnlock()
	if f.disk != nil {
		return f.disk.ReadAt(to, offset)
	}
	return bytes.NewReader(f.small).ReadAt(to, offset)
}

// Append adds all that a reader has, and returns that part of the file.
func (f *File) Append(from io.Reader) (*io.SectionReader, error) {
	start := f.size
	n, err := io.Copy(f, from)
	return io.NewSectionReader(f, start, n), err
}

// Close frees the file's space.
func (f *File) Close() {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.disk != nil {
		discard(f.disk)
	}
}

func discard(file *os.File) {
	_ = file.Close()
	_ = os.Remove(file.Name()) // where an open file cannot be removed
}
