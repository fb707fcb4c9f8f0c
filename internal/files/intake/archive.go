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
}

type listedSave struct {
	Name string    `json:"name"`
	Time time.Time `json:"time"`
	File string    `json:"file"`
}

var suffixes = map[string]string{asset.PNG: ".png", asset.JPEG: ".jpg", asset.WebP: ".webp", asset.GLB: ".glb"}

// WriteArchive writes a ZIP of a table, its belongings and the art of them all. It leaves out an
// asset for which read returns no bytes or fs.ErrNotExist.
func WriteArchive(to io.Writer, s *scene.Scene, b importers.Belongings, read func(name string) ([]byte, error)) error {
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
		data, err := read(name)
		if err == nil && len(data) > 0 {
			err = archive.add("assets/"+name+suffixes[asset.Type(data)], data)
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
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

// add deflates nothing: images are packed already, and a deck of equal cards would shrink like a bomb.
func (w *archiveWriter) add(name string, data []byte) error {
	file, err := w.zip.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Store, Modified: time.Now()})
	if err == nil {
		_, err = file.Write(data)
	}
	return err
}

// addScene keeps a scene that cannot be read too, since its owner may be able to mend it.
func (w *archiveWriter) addScene(name string, text []byte) error {
	if s, err := scene.Parse(text); err == nil {
		w.art = slices.Compact(slices.Sorted(slices.Values(append(w.art, s.Assets()...))))
	}
	return w.add(name, text)
}

func (w *archiveWriter) addBelongings(b importers.Belongings) error {
	list := manifest{Version: manifestVersion, Closed: b.Closed, Denied: b.Denied}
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
		list.Saves = append(list.Saves, listedSave{save.Name, save.Time, file})
	}
	text, err := json.MarshalIndent(list, "", "  ")
	if err != nil {
		return err
	}
	return w.add(manifestFile, text)
}
