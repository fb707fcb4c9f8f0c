package intake

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/baize/baize/internal/files/asset"
	"github.com/baize/baize/internal/files/importers"
	"github.com/baize/baize/internal/files/plaintext"
	"github.com/baize/baize/room/scene"
)

const manifestBytes = 256 << 10

// IsRoom reports whether a file is named as a room's download is.
func IsRoom(name string) bool { return strings.EqualFold(path.Ext(name), ".baize") }

// scene opens a Baize scene, with the assets that lie among the files under their own names.
func (j *job) scene(data []byte, vet func(*scene.Scene) error) (*scene.Scene, error) {
	s, err := ReadScene(data, vet)
	if err != nil {
		return nil, err
	}
	wanted := s.Assets()
	if len(wanted) == 0 {
		return s, nil
	}
	renamed, err := j.exportedAssets(wanted)
	if err != nil {
		return nil, err
	}
	s, err = renameAssets(s, renamed)
	if err == nil {
		for _, link := range s.Links {
			j.KeepMesh(link.Asset)
		}
	}
	return s, err
}

// exportedAssets keeps the assets that lie among the files, and returns the names that they are kept under.
func (j *job) exportedAssets(wanted []string) (renamed map[string]string, err error) {
	byStem := map[string]string{}
	for _, name := range j.files.Names() {
		byStem[strings.TrimSuffix(path.Base(name), path.Ext(name))] = name
	}
	renamed = map[string]string{}
	for _, name := range wanted {
		if file, found := byStem[name]; found { // or else the server may have it
			renamed[name], err = j.exportedAsset(file)
			if err != nil {
				return nil, err
			}
		}
	}
	maps.DeleteFunc(renamed, func(before, after string) bool { return after == "" || after == before })
	return renamed, nil
}

// exportedAsset keeps a file once for all scenes, and returns its name as an asset, or "" if it is left out.
func (j *job) exportedAsset(file string) (string, error) {
	name, known := j.exported[file]
	if known {
		return name, nil
	}
	limit := j.Options.Limits.AssetBytes
	if formatOf(file) == pdfFormat {
		limit = j.Options.Limits.PDFBytes
	}
	name, err := j.AddExported(func() ([]byte, error) { return j.readAsset(file, limit) })
	if errors.Is(err, asset.ErrLimit) {
		return "", about(file, err)
	} else if err != nil {
		j.Report.NoteFiles("Left out, because "+err.Error(), file)
	}
	j.exported[file] = name
	return name, nil
}

// belongings reads the manifest beside an archive's table, if there is one. What it lists must be
// whole, since a room that lacked a save could pass for a copy of the one that had it.
func (j *job) belongings(table string) error {
	if path.Base(table) != tableFile {
		return nil
	}
	folder := path.Dir(table)
	data, err := j.files.Read(path.Join(folder, manifestFile), manifestBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	var list manifest
	err = json.Unmarshal(plaintext.JSON(data), &list)
	if list.Version > manifestVersion {
		err = fmt.Errorf("a newer Baize wrote it (version %d; this one reads up to %d)", list.Version, manifestVersion)
	}
	if err != nil {
		return about(manifestFile, err)
	}
	b := &j.Belongings
	b.Closed, b.Denied = list.Closed, list.Denied
	if list.Replay {
		b.Replay, err = j.replay(folder)
		if err != nil {
			return fmt.Errorf("the replay: %w", err)
		}
		b.Art = append(b.Art, b.Replay.Art...)
	}
	if list.Setup != "" {
		b.Setup, err = j.otherScene(path.Join(folder, list.Setup))
		if err != nil {
			return fmt.Errorf("the archive's setup: %w", err)
		}
	}
	listed := map[string]bool{}
	for _, save := range list.Saves {
		file := path.Join(folder, save.File)
		if listed[file] { // or a small archive could ask for any amount of work
			return about(manifestFile, fmt.Errorf("it lists %.120q twice", save.File))
		}
		listed[file] = true
		text, err := j.otherScene(file)
		if err != nil {
			return fmt.Errorf("the save %.80q: %w", save.Name, err)
		}
		b.Saves = append(b.Saves, importers.Save{Name: save.Name, Time: save.Time, Automatic: save.Automatic, Read: func() ([]byte, error) { return text, nil }})
	}
	return nil
}

// otherScene checks a scene that is not the table, keeps its art, and returns it as JSON.
func (j *job) otherScene(file string) ([]byte, error) {
	done := j.giveBack()
	text, err := j.readText(file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, about(file, errors.New("it is missing"))
	}
	if err == nil {
		err = j.Take(RecordsMemory(text))
	}
	if err != nil {
		return nil, err
	}
	s, err := j.scene(text, nil) // it is judged when it is put on a table
	if err != nil {
		return nil, about(file, err)
	}
	j.Belongings.Art = slices.Compact(slices.Sorted(slices.Values(append(j.Belongings.Art, s.Assets()...))))
	text, err = json.Marshal(s)
	if err != nil {
		return nil, err
	}
	done()
	return text, j.Take(int64(len(text)))
}
