package intake

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/baize/baize/internal/files/asset"
	"github.com/baize/baize/internal/files/importers"
)

// ImportPath imports a file, with the art that lies beside and below it, or all that is in a folder.
func ImportPath(name string, options Options) (*importers.Result, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.IsDir() {
		files, err := importers.OpenFolder(name)
		if err != nil {
			return nil, err
		}
		return Import(files, options)
	}
	data, err := io.ReadAll(io.LimitReader(file, options.Limits.PackageBytes+1))
	if err != nil {
		return nil, err
	}
	if int64(len(data)) > options.Limits.PackageBytes {
		return nil, about(name, asset.PastLimit("it is larger than the limit of %s", humanize.IBytes(uint64(options.Limits.PackageBytes))))
	}
	files, err := importers.OpenFolder(filepath.Dir(name))
	if err != nil { // a file may be readable in a folder that is not
		files = &importers.Files{}
	}
	options.Main = filepath.Base(name)
	files.Add(options.Main, data)
	return Import(files, options)
}

// WriteScene writes the scene as JSON, and reports the assets that this leaves out.
func WriteScene(to io.Writer, r *importers.Result) error {
	if len(r.Assets) > 0 {
		r.Report.Note("JSON names the images and models but does not hold them; write an archive with -o NAME.baize to keep them")
	}
	return json.NewEncoder(to).Encode(r.Scene)
}

// WritePath writes an archive if the name ends in .baize or .zip, and JSON otherwise.
func WritePath(name, source string, r *importers.Result) error {
	from, _ := os.Stat(source)
	if to, err := os.Stat(name); err == nil && os.SameFile(from, to) {
		return errors.New("the output would replace the file that is imported; choose another name")
	}
	var out bytes.Buffer
	var err error
	if slices.Contains([]string{".baize", ".zip"}, strings.ToLower(filepath.Ext(name))) {
		err = WriteArchive(&out, r.Scene, func(name string) ([]byte, error) { return r.Assets[name], nil })
	} else {
		err = WriteScene(&out, r)
	}
	if err == nil {
		err = os.WriteFile(name, out.Bytes(), 0o666)
	}
	if err != nil {
		return fmt.Errorf("the result cannot be written: %w", err)
	}
	return nil
}
