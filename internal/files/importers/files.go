package importers

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/baize/baize/internal/files/asset"
)

const (
	maxFiles = 20_000
	// An archive may unpack to maxRatio times its size, and to ratioFloor whatever its size. Saves
	// shrink about thirtyfold, and a run of one byte a thousandfold.
	maxRatio   = 200
	ratioFloor = 32 << 20
)

// Files are the files of one import, by paths with forward slashes: those dropped together, an
// archive's, or a folder's. The zero value is empty, and so is nil.
type Files struct {
	names  []string
	files  map[string]file
	byPath map[string]string // folded, as is byBase
	byBase map[string]string
	folder string
	// read are the files of a folder that have been read.
	read []fs.FileInfo
	// used are those that have been read since Forget.
	used map[string]bool
	// packed and unpacked are the sizes of the archives that the files came from.
	packed, unpacked int64
}

type file struct {
	size int64
	data []byte
	// A file is data, or lies in a section, or has to be opened.
	section *io.SectionReader
	open    func() (io.ReadCloser, error)
	// path is where a folder's file is on the disk.
	path string
}

// Add adds a file, in place of any with that name.
func (f *Files) Add(name string, data []byte) {
	f.add(slashed(name), file{size: int64(len(data)), data: data})
}

// AddSection adds a file that is read only when it is needed. It keeps any other of that name.
func (f *Files) AddSection(name string, section *io.SectionReader) {
	f.add(f.freeName(name), file{size: section.Size(), section: section, open: func() (io.ReadCloser, error) {
		return io.NopCloser(io.NewSectionReader(section, 0, section.Size())), nil
	}})
}

func (f *Files) add(name string, entry file) {
	if f.files == nil {
		f.files, f.byPath, f.byBase = map[string]file{}, map[string]string{}, map[string]string{}
	}
	if _, known := f.files[name]; !known {
		f.names = append(f.names, name)
	}
	f.files[name], f.byPath[strings.ToLower(name)] = entry, name
	if base := strings.ToLower(path.Base(name)); f.byBase[base] == "" {
		f.byBase[base] = name
	}
}

// Merge adds an archive's files, unless the archives so far unpack to more than the limit.
func (f *Files) Merge(other *Files, limits Limits) error {
	f.unpacked += other.unpacked
	if f.unpacked > limits.PackageBytes {
		return pastPackageLimit(limits)
	}
	f.packed += other.packed
	if f.unpacked > max(ratioFloor, maxRatio*f.packed) {
		return asset.PastLimit("it unpacks to %s, past the limit of %d times its own size", humanize.IBytes(uint64(f.unpacked)), maxRatio)
	}
	for _, name := range other.Names() {
		f.add(name, other.files[name])
	}
	return nil
}

// OpenZip lists an archive. It refuses a path that leaves the archive and a size past the limit
// before it unpacks anything, and no file yields more than the size that it declares.
func OpenZip(data []byte, limits Limits) (*Files, error) {
	return openZip(io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))), limits)
}

// OpenZip lists one of the files, as the function of that name does. A section stays where it is.
func (f *Files) OpenZip(name string, limits Limits) (*Files, error) {
	if section := f.files[name].section; section != nil && section.Size() <= limits.PackageBytes {
		return openZip(section, limits)
	}
	data, err := f.Read(name, limits.PackageBytes)
	if err != nil {
		return nil, err
	}
	return OpenZip(data, limits)
}

// countEntries counts what may be an archive's entries, before the reader gives each a struct.
func countEntries(packed io.ReaderAt) (count int) {
	mark, part := []byte("PK\x01\x02"), make([]byte, 64<<10)
	for offset := 0; ; offset += len(part) - len(mark) + 1 {
		n, err := packed.ReadAt(part, int64(offset))
		count += bytes.Count(part[:n], mark)
		if err != nil {
			return count
		}
	}
}

func openZip(packed *io.SectionReader, limits Limits) (*Files, error) {
	if countEntries(packed) > 2*maxFiles {
		return nil, errTooManyFiles
	}
	archive, err := zip.NewReader(packed, packed.Size())
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, fmt.Errorf("the archive is damaged or cut short: %w", err)
	}
	if len(archive.File) > maxFiles {
		return nil, errTooManyFiles
	}
	files, left := &Files{}, uint64(limits.PackageBytes)
	for _, entry := range archive.File {
		name := strings.ReplaceAll(entry.Name, `\`, "/")
		switch {
		case slices.Contains(strings.Split(name, "/"), "..") || strings.HasPrefix(name, "/") || strings.Index(name, ":/") == 1:
			return nil, fmt.Errorf("the archive has a path that leads out of it: %.120q", entry.Name)
		case entry.UncompressedSize64 > left:
			return nil, pastPackageLimit(limits)
		case entry.Flags&1 != 0:
			return nil, errors.New("the archive is protected by a password; pack it again without one")
		}
		left -= entry.UncompressedSize64
		name = path.Clean(name)
		if entry.Mode().IsRegular() && !clutter(name) {
			files.add(name, file{size: int64(entry.UncompressedSize64), open: entry.Open})
		}
	}
	files.packed, files.unpacked = packed.Size(), limits.PackageBytes-int64(left)
	checked := &Files{}
	if err := checked.Merge(files, limits); err != nil {
		return nil, err
	}
	return checked, nil
}

// OpenFolder returns the files in and below a folder, which it looks for only when asked. Nothing
// outside the folder can be reached, by ".." or by a link.
func OpenFolder(dir string) (*Files, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	return &Files{folder: dir}, root.Close()
}

// list reads the folder, the nearest files first, as far as maxListed.
func (f *Files) list() {
	const maxListed = 10 * maxFiles
	dir := f.folder
	f.folder = ""
	if dir == "" {
		return
	}
	for queue := []string{"."}; len(queue) > 0 && len(f.names)+len(queue) < maxListed; queue = queue[1:] {
		entries, _ := fs.ReadDir(os.DirFS(dir), queue[0]) // what cannot be read is reported as missing
		for _, entry := range entries {
			name := path.Join(queue[0], entry.Name())
			_, added := f.files[name]
			switch {
			case added || clutter(name):
			case entry.IsDir():
				queue = append(queue, name)
			case entry.Type().IsRegular() || entry.Type() == fs.ModeSymlink:
				f.add(name, file{open: func() (io.ReadCloser, error) { return f.openOnDisk(dir, name) }, path: filepath.Join(dir, name)})
			}
		}
	}
}

func (f *Files) openOnDisk(dir, name string) (io.ReadCloser, error) {
	opened, err := os.OpenInRoot(dir, name)
	if err != nil {
		return nil, err
	}
	if info, err := opened.Stat(); err == nil {
		f.read = append(f.read, info)
	}
	return opened, nil
}

// HasRead reports whether a file on the disk has been read, under any name.
func (f *Files) HasRead(file fs.FileInfo) bool {
	return f != nil && slices.ContainsFunc(f.read, func(read fs.FileInfo) bool { return os.SameFile(read, file) })
}

// Lists reports whether a file on the disk is one of the folder's, under any name.
func (f *Files) Lists(file fs.FileInfo) bool {
	return slices.ContainsFunc(f.Names(), func(name string) bool {
		info, err := os.Stat(f.files[name].path)
		return err == nil && os.SameFile(info, file)
	})
}

// Names returns the paths, in the order in which they were added.
func (f *Files) Names() []string {
	if f == nil {
		return nil
	}
	f.list()
	return slices.Clone(f.names)
}

// Find returns the file that a path from another file means: the same in any letter case, or
// else one of the same name in any folder.
func (f *Files) Find(reference string) (name string, found bool) {
	if f == nil {
		return "", false
	}
	f.list()
	name = slashed(strings.TrimSpace(reference))
	_, found = f.files[name]
	if found {
		return name, true
	}
	folded := strings.ToLower(name)
	name, found = f.byPath[folded]
	if !found {
		name, found = f.byBase[path.Base(folded)]
	}
	return name, found
}

// Size returns a file's size, or 0 for one in a folder.
func (f *Files) Size(name string) int64 { return f.files[name].size }

// Head returns the start of a file that is larger than n.
func (f *Files) Head(name string, n int) ([]byte, error) {
	entry := f.files[name]
	if entry.open == nil {
		return entry.data[:n], nil
	}
	reader, err := entry.open()
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	return io.ReadAll(io.LimitReader(reader, int64(n)))
}

// Read returns a file that Names or Find gave, unless it is larger than limit.
func (f *Files) Read(name string, limit int64) ([]byte, error) {
	if f == nil {
		return nil, fs.ErrNotExist
	}
	if _, added := f.files[name]; !added {
		f.list()
	}
	entry, found := f.files[name]
	if found && f.used != nil {
		f.used[name] = true
	}
	tooLarge := asset.PastLimit("%.120q is larger than the limit of %s", name, humanize.IBytes(uint64(limit)))
	switch {
	case !found:
		return nil, fs.ErrNotExist
	case entry.size > limit:
		return nil, tooLarge
	case entry.open == nil:
		return entry.data, nil
	}
	reader, err := entry.open()
	if err != nil {
		return nil, fmt.Errorf("%.120q cannot be read: %w", name, err)
	}
	defer reader.Close()
	data := bytes.NewBuffer(make([]byte, 0, entry.size+bytes.MinRead))
	if _, err := data.ReadFrom(io.LimitReader(reader, limit+1)); err != nil {
		return nil, fmt.Errorf("%.120q cannot be read: %w", name, err)
	}
	if int64(data.Len()) > limit {
		return nil, tooLarge
	}
	return data.Bytes(), nil
}

var errTooManyFiles = asset.PastLimit("the archive is past the limit of %d files", maxFiles)

func pastPackageLimit(limits Limits) error {
	return asset.PastLimit("it unpacks to more than the limit of %s for a package", humanize.IBytes(uint64(limits.PackageBytes)))
}

func slashed(name string) string { return path.Clean(strings.ReplaceAll(name, `\`, "/")) }

// clutter is what a file manager adds to a folder by itself.
func clutter(name string) bool {
	base := strings.ToLower(path.Base(name))
	return strings.HasPrefix(base, ".") || strings.HasPrefix(name, "__MACOSX") || base == "thumbs.db" || base == "desktop.ini"
}
