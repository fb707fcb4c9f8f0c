package intake

import (
	"archive/zip"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"path"
	"strings"
	"time"

	"github.com/baize/baize/internal/files/asset"
	"github.com/baize/baize/room/scene"
)

var suffixes = map[string]string{asset.PNG: ".png", asset.JPEG: ".jpg", asset.WebP: ".webp", asset.GLB: ".glb"}

// WriteArchive writes a ZIP of scene.json and assets/NAME.EXT. It leaves out an asset for which
// read returns no bytes or fs.ErrNotExist.
func WriteArchive(to io.Writer, s *scene.Scene, read func(name string) ([]byte, error)) error {
	archive := zip.NewWriter(to)
	// Nothing is deflated: images are packed already, and a deck of equal cards would shrink like a bomb.
	add := func(name string, data []byte) error {
		file, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Store, Modified: time.Now()})
		if err == nil {
			_, err = file.Write(data)
		}
		return err
	}
	text, err := json.Marshal(s)
	if err == nil {
		err = add("scene.json", text)
	}
	if err != nil {
		return err
	}
	for _, name := range s.Assets() {
		data, err := read(name)
		if err == nil && len(data) > 0 {
			err = add("assets/"+name+suffixes[asset.Type(data)], data)
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return archive.Close()
}

// scene opens a Baize scene, with the assets that lie among the files under their own names.
func (j *job) scene(data []byte) (err error) {
	j.Scene, err = ReadScene(data)
	if err != nil {
		return err
	}
	wanted := j.Scene.Assets()
	if len(wanted) == 0 {
		return nil
	}
	byStem := map[string]string{}
	for _, name := range j.files.Names() {
		byStem[strings.TrimSuffix(path.Base(name), path.Ext(name))] = name
	}
	renamed := map[string]string{}
	for _, name := range wanted {
		file, found := byStem[name]
		if !found { // the server may have it
			continue
		}
		data, err := j.files.Read(file, j.Options.Limits.AssetBytes)
		if err == nil {
			renamed[name], err = j.AddAsset(data)
		}
		if errors.Is(err, asset.ErrLimit) {
			return about(file, err)
		} else if err != nil {
			j.Report.Note("Left out, because "+err.Error(), file)
		}
	}
	j.Scene, err = renameAssets(j.Scene, renamed)
	return err
}
