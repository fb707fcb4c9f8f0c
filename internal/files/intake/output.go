package intake

import (
	"bufio"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/baize/baize/internal/files/asset"
	"github.com/baize/baize/internal/files/gallery"
)

var errIsInput = errors.New("the output would replace a file that is imported; choose another name")

// CheckWritten reports why the scene could not be read again once it is written. A small spreadsheet can
// make a scene that is past the limits on a file.
func (d *FromDisk) CheckWritten() error {
	text, err := json.Marshal(d.Scene)
	if err != nil {
		return err
	}
	if int64(len(text)) >= d.Limits.SceneBytes {
		return asset.PastLimit("the scene would be larger than the limit of %s", humanize.IBytes(uint64(d.Limits.SceneBytes)))
	}
	_, err = countRecords(text)
	return err
}

// WriteScene writes the scene as JSON, and reports what this leaves out.
func (d *FromDisk) WriteScene(to io.Writer) error {
	if file, ok := to.(*os.File); ok {
		if info, err := file.Stat(); err == nil && d.isInput(info) {
			return errIsInput
		}
	}
	if c := d.Report.Counts; c.Images+c.Models+c.PDFs > 0 {
		d.Report.Note("JSON names the images and models but does not hold them; write an archive with -o NAME.baize to keep them")
	}
	if d.Belongings.Any() {
		d.Report.Note("JSON has no place for named saves or the limits on guests; write an archive with -o NAME.baize to keep them")
	}
	return json.NewEncoder(to).Encode(d.Scene)
}

// WritePath writes an archive if the name ends in .baize or .zip, and JSON otherwise.
func (d *FromDisk) WritePath(name string) error {
	write := d.WriteScene
	if slices.Contains([]string{".baize", ".zip"}, strings.ToLower(filepath.Ext(name))) {
		write = func(to io.Writer) error {
			return WriteArchive(to, d.Scene, d.Belongings, func(name string) (gallery.File, error) {
				data, err := d.Asset(name)
				return held(data), err
			})
		}
	}
	if info, err := os.Stat(name); err == nil && d.isInput(info) {
		return errIsInput
	} else if kind := formatOf(name); err == nil && (kind == sheetFormat || kind == modelFormat || kind == imageFormat) {
		return errors.New("the output would replace a spreadsheet, an image or a model with a scene; choose a name that ends in .baize or .json")
	}
	mode := fs.FileMode(0o666)
	if d.source.Mode().Perm()&0o044 == 0 { // what was private stays so
		mode = 0o600
	}
	if err := writeWhole(name, mode, write); err != nil {
		return fmt.Errorf("%s cannot be written: %w", name, err)
	}
	return nil
}

// isInput compares files and not their names, of which links and spellings make many.
func (d *FromDisk) isInput(file fs.FileInfo) bool {
	return file.Mode().IsRegular() &&
		(os.SameFile(d.source, file) || d.files.HasRead(file) || d.mods.HasRead(file) || d.source.IsDir() && d.files.Lists(file))
}

// writeWhole gives a file all that write makes, or leaves it as it was. The mode is for a new file.
func writeWhole(name string, mode fs.FileMode, write func(io.Writer) error) error {
	before, err := os.Stat(name)
	exists := err == nil
	if exists {
		file, err := os.OpenFile(name, os.O_WRONLY, 0) // a rename would replace a file that is read-only
		if err != nil {
			return err
		}
		if !before.Mode().IsRegular() { // a device or a pipe
			return errors.Join(write(file), file.Close())
		}
		name, err = filepath.EvalSymlinks(name)
		if err := errors.Join(err, file.Close()); err != nil {
			return err
		}
		mode = 0o600
	}
	folder, _ := filepath.Split(name) // Dir would take "link/.." for the link's own folder
	partial, err := os.OpenFile(folder+".baize-partial-"+rand.Text(), os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return errors.Unwrap(err) // whose path is not the user's
	}
	defer os.Remove(partial.Name())
	if exists {
		_ = partial.Chmod(before.Mode().Perm()) // some file systems have no modes
	}
	buffered := bufio.NewWriter(partial)
	if err := errors.Join(write(buffered), buffered.Flush(), partial.Sync(), partial.Close()); err != nil {
		return err
	}
	return os.Rename(partial.Name(), name)
}
