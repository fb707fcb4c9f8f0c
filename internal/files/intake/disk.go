package intake

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/dustin/go-humanize"

	"github.com/baize/baize/internal/files/asset"
	"github.com/baize/baize/internal/files/importers"
)

// FromDisk is an import that knows its files, and so never writes over one.
type FromDisk struct {
	*importers.Result
	source fs.FileInfo
	// files are the source's if it is a folder, and else those beside it. mods may be nil.
	files, mods *importers.Files
}

// ImportPath imports a file, with the art that lies beside and below it, or all that is in a folder.
func ImportPath(name string, options Options) (*FromDisk, error) {
	source, err := os.Stat(name)
	if err != nil {
		return nil, err
	}
	d := &FromDisk{source: source, mods: options.Mods}
	if source.IsDir() {
		d.files, err = importers.OpenFolder(name)
	} else {
		options.Main = filepath.Base(name)
		d.files, err = withNeighbours(name, options.Limits)
	}
	if err != nil {
		return nil, err
	}
	d.Result, err = Import(d.files, options)
	return d, err
}

func withNeighbours(name string, limits importers.Limits) (*importers.Files, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, limits.PackageBytes+1))
	if err != nil {
		return nil, err
	}
	if int64(len(data)) > limits.PackageBytes {
		return nil, about(name, asset.PastLimit("it is larger than the limit of %s", humanize.IBytes(uint64(limits.PackageBytes))))
	}
	files, err := importers.OpenFolder(filepath.Dir(name))
	if err != nil { // a file may be readable in a folder that is not
		files = &importers.Files{}
	}
	files.Add(filepath.Base(name), data)
	return files, nil
}
