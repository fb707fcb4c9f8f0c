package intake

import (
	"archive/zip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"time"

	"github.com/baize/baize/internal/files/asset"
	"github.com/baize/baize/internal/files/gallery"
	"github.com/baize/baize/internal/files/importers"
	"github.com/baize/baize/room/scene"
)

// The files of an archive. The other scenes do not end in .json, so that no reader takes one for the table.
const (
	tableFile    = "scene.json"
	manifestFile = "baize-room.json"
	setupFile    = "setup.scene"

	manifestVersion = 1
)

// manifest lists an archive's importers.Belongings. Its files are named from its own folder.
type manifest struct {
	Version int          `json:"version"`
	Closed  bool         `json:"closed,omitempty"`
	Denied  []string     `json:"denied,omitempty"`
	Setup   string       `json:"setup,omitempty"`
	Saves   []listedSave `json:"saves,omitempty"`
	Replay  bool         `json:"replay,omitempty"`
}

type listedSave struct {
	Name      string    `json:"name"`
	Time      time.Time `json:"time"`
	File      string    `json:"file"`
	Automatic string    `json:"automatic,omitempty"`
}

var suffixes = map[string]string{asset.PNG: ".png", asset.JPEG: ".jpg", asset.WebP: ".webp", asset.GLB: ".glb", asset.PDF: ".pdf"}

// WriteArchive writes a ZIP of a table, its belongings and the art of them all. It leaves out an
// asset for which open returns no bytes or fs.ErrNotExist.
func WriteArchive(to io.Writer, s *scene.Scene, b importers.Belongings, open func(name string) (gallery.File, error)) error {
	archive := &archiveWriter{zip: zip.NewWriter(to), art: s.Assets()}
	text, err := json.Marshal(s)
	if err == nil {
		err = archive.add(tableFile, text)
	}
	if err == nil && (b.Any() || b.Setup != nil) {
		err = archive.addBelongings(b)
	}
	if err != nil {
		return err
	}
	for _, name := range archive.art {
		file, err := open(name)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err == nil && file.Bytes > 0 {
			err = archive.copy("assets/"+name+suffixes[file.Type], file.Copy)
		}
		if err != nil {
			return err
		}
	}
	return archive.zip.Close()
}

type archiveWriter struct {
	zip *zip.Writer
	// art is what the scenes so far name, in order.
	art []string
}

func (w *archiveWriter) add(name string, data []byte) error {
	return w.copy(name, held(data).Copy)
}

// held is a file that is in memory.
func held(data []byte) gallery.File {
	return gallery.File{Type: asset.Type(data), Bytes: int64(len(data)), Copy: func(to io.Writer) error {
		_, err := to.Write(data)
		return err
	}}
}

// copy deflates nothing: images are packed already, and a deck of equal cards would shrink like a bomb.
func (w *archiveWriter) copy(name string, write func(io.Writer) error) error {
	file, err := w.zip.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Store, Modified: time.Now()})
	if err != nil {
		return err
	}
	return write(file)
}

// addScene keeps a scene that cannot be read too, since its owner may be able to mend it.
func (w *archiveWriter) addScene(name string, text []byte) error {
	if s, err := scene.Parse(text); err == nil {
		w.art = slices.Compact(slices.Sorted(slices.Values(append(w.art, s.Assets()...))))
	}
	return w.add(name, text)
}

func (w *archiveWriter) addBelongings(b importers.Belongings) error {
	list := manifest{Version: manifestVersion, Closed: b.Closed, Denied: b.Denied, Replay: b.Replay != nil}
	if list.Replay {
		if err := w.addReplay(b.Replay); err != nil {
			return err
		}
	}
	if b.Setup != nil {
		list.Setup = setupFile
		if err := w.addScene(setupFile, b.Setup); err != nil {
			return err
		}
	}
	for i, save := range b.Saves {
		file := fmt.Sprintf("saves/%d.scene", i+1)
		text, err := save.Read()
		if errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return err
		}
		if err := w.addScene(file, text); err != nil {
			return err
		}
		list.Saves = append(list.Saves, listedSave{save.Name, save.Time, file, save.Automatic})
	}
	text, err := json.MarshalIndent(list, "", "  ")
	if err != nil {
		return err
	}
	return w.add(manifestFile, text)
}
