// Package intake works out what a set of files is, and hands it to the importer for that. The
// routes and the command line both come through here.
package intake

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/baize/baize/internal/files/asset"
	"github.com/baize/baize/internal/files/importers"
	"github.com/baize/baize/internal/files/memory"
	"github.com/baize/baize/internal/files/plaintext"
	"github.com/baize/baize/internal/files/tts"
	"github.com/baize/baize/room/scene"
)

// Options say what to import, and what it becomes where the files leave that open.
type Options struct {
	Limits importers.Limits
	// Main names the one file to import, with the others as its side files. Without it all count.
	Main string
	// As is card (the default), tile, hex, token, standee, board, map, book or die for images, and piece (the default) or
	// terrain for models.
	As string
	// Columns is a map's cells across, and Grid their kind: square (the default) or hex.
	Columns int
	Grid    string
	Sheets  importers.SheetChoices
	// Fog says whether a map comes covered in fog. Without it a Universal VTT map does, and an image does not.
	Fog *bool
	// Mods is Tabletop Simulator's cache, and Fetch gets what that lacks. A server sets neither.
	Mods  *importers.Files
	Fetch tts.Fetcher
	// Vet finds what a host refuses in a scene, so that it is told with the file's other faults. It may be nil.
	Vet func(*scene.Scene) error
	// Memory pays for the import and its result. Nil is no limit.
	Memory *memory.Share
}

// format is a kind of file. Of files that come together the earliest kind is imported, and the
// later ones are its art.
type format int

const (
	tableFormat format = iota // a scene, or another program's save
	sheetFormat
	listFormat // a decklist
	modelFormat
	imageFormat
	pdfFormat
	zipFormat
	unknownFormat
)

var extensions = map[string]format{
	".json": tableFormat, ".bson": tableFormat, ".cjc": tableFormat,
	".dd2vtt": tableFormat, ".uvtt": tableFormat, ".df2vtt": tableFormat,
	".csv": sheetFormat, ".tsv": sheetFormat, ".tab": sheetFormat, ".xlsx": sheetFormat, ".xlsm": sheetFormat,
	".xls": sheetFormat, ".ods": sheetFormat, ".numbers": sheetFormat, // for the message that says how to save them
	".gltf": modelFormat, ".glb": modelFormat, ".obj": modelFormat, ".stl": modelFormat,
	".png": imageFormat, ".jpg": imageFormat, ".jpeg": imageFormat, ".webp": imageFormat, ".avif": imageFormat, ".svg": imageFormat,
	".pdf": pdfFormat,
	".zip": zipFormat, ".ttsmod": zipFormat, ".baize": zipFormat,
}

const accepted = "Baize opens Tabletop Simulator saves, CSV, TSV and XLSX decks, decklists as TXT, PNG, JPEG, WebP, AVIF and SVG images, " +
	"glTF, GLB, OBJ and STL models, Universal VTT maps, PDFs, its own scenes, and ZIP archives of these"

// job is one import.
type job struct {
	Options
	*importers.Result
	files *importers.Files
	// exported has the name as an asset of each file that a scene has asked for.
	exported map[string]string
}

func newJob(files *importers.Files, options Options) *job {
	j := &job{Options: options, Result: importers.NewResult(options.Limits), files: files, exported: map[string]string{}}
	j.Result.Memory, j.Result.Sheets = options.Memory, options.Sheets
	return j
}

// Import converts files to a scene with its assets.
func Import(files *importers.Files, options Options) (*importers.Result, error) {
	if IsRoom(options.Main) || options.Main == "" && slices.ContainsFunc(files.Names(), IsRoom) {
		options.Limits.PackageBytes = max(options.Limits.PackageBytes, options.Limits.RoomBytes)
	}
	j := newJob(files, options)
	kind, given, err := j.choose()
	if err != nil {
		return nil, err
	}
	names := given[kind]
	files.Forget()
	switch kind {
	case tableFormat:
		err = j.table(names)
	case sheetFormat:
		err = j.each(names, j.sheet)
	case listFormat:
		err = j.each(names, j.decklist)
	case modelFormat:
		err = j.models(names)
	case pdfFormat:
		err = j.pdfs(names)
	default:
		err = j.images(names)
	}
	if err != nil {
		return nil, err
	}
	j.reportUnused(kind, given)
	j.Scene.Name = cmp.Or(j.Scene.Name, title(names[0]))
	return j.Result, j.Finish()
}

// byFormat has the names of the files that were given, with those in their archives.
type byFormat [][]string

// choose unpacks the archives, and returns the earliest format that any file has.
func (j *job) choose() (format, byFormat, error) {
	given := []string{j.Main}
	if j.Main == "" {
		given = j.files.Names()
	}
	byFormat := make(byFormat, unknownFormat+1)
	for _, name := range given {
		kind := formatOf(name)
		if kind == unknownFormat && len(given) == 1 {
			var err error
			kind, err = j.sniff(name)
			if err != nil {
				return 0, nil, err
			}
		}
		kind = j.textFormat(name, kind, len(given) == 1)
		if kind != zipFormat {
			byFormat[kind] = append(byFormat[kind], name)
			continue
		}
		inner, err := j.unpack(name)
		if err != nil {
			return 0, nil, about(name, err)
		}
		for _, name := range inner {
			kind := j.textFormat(name, formatOf(name), false)
			byFormat[kind] = append(byFormat[kind], name)
		}
	}
	byFormat[tableFormat] = slices.DeleteFunc(byFormat[tableFormat], func(name string) bool { return path.Base(name) == manifestFile })
	// A pack of models or cards often has some other program's JSON beside them.
	if len(byFormat[sheetFormat])+len(byFormat[listFormat])+len(byFormat[modelFormat])+len(byFormat[imageFormat])+len(byFormat[pdfFormat]) > 0 {
		byFormat[tableFormat] = slices.DeleteFunc(byFormat[tableFormat], func(name string) bool {
			if j.isTable(name) {
				return false
			}
			byFormat[unknownFormat] = append(byFormat[unknownFormat], name)
			return true
		})
	}
	for kind, names := range byFormat[:zipFormat] {
		if len(names) > 0 {
			return format(kind), byFormat, nil
		}
	}
	if len(given) == 1 {
		return 0, nil, about(given[0], errors.New("it is or holds nothing that can be imported. "+accepted))
	}
	return 0, nil, errors.New("there is no file that can be imported. " + accepted)
}

// unpack adds an archive's files, and returns their names.
func (j *job) unpack(name string) ([]string, error) {
	inner, err := j.files.OpenZip(name, j.Options.Limits)
	if err != nil {
		return nil, err
	}
	inner = inner.Apart(j.files, name)
	for _, name := range inner.Names() {
		if err := j.Take(entryCost + textCost*int64(len(name))); err != nil {
			return nil, err
		}
	}
	return inner.Names(), j.files.Merge(inner, j.Options.Limits)
}

func formatOf(name string) format {
	if kind, ok := extensions[strings.ToLower(path.Ext(name))]; ok {
		return kind
	}
	return unknownFormat
}

// sniff tells a file with no telling name by what it holds, or by how it starts if it is too large for a text.
func (j *job) sniff(name string) (format, error) {
	defer j.giveBack()()
	if size := j.files.Size(name); size > j.Options.Limits.SceneBytes {
		head, err := j.files.Head(name, int(min(size, 4096)))
		return sniff(head), err
	}
	if err := j.Take(TextMemory(j.files.Size(name))); err != nil {
		return 0, err
	}
	data, err := j.files.Read(name, j.Options.Limits.PackageBytes)
	return sniff(data), err
}

func sniff(data []byte) format {
	switch kind := asset.Type(data); {
	case kind == asset.GLB:
		return modelFormat
	case kind == asset.PDF:
		return pdfFormat
	case asset.IsImage(data):
		return imageFormat
	case bytes.HasPrefix(data, []byte("PK")) && bytes.Contains(data, []byte("xl/workbook.xml")):
		return sheetFormat
	case bytes.HasPrefix(data, []byte("PK\x03\x04")):
		return zipFormat
	case tts.Detect(data):
		return tableFormat
	}
	text := bytes.TrimSpace(plaintext.UTF8(data[:min(len(data), 4096)]))
	switch {
	case bytes.HasPrefix(text, []byte("{")):
		return tableFormat
	case bytes.ContainsAny(text, ",;\t") && !bytes.ContainsRune(text, 0):
		return sheetFormat
	}
	return unknownFormat
}

// each imports several files. One that fails is reported, unless it passes a limit or all fail.
func (j *job) each(names []string, add func(name string) error) error {
	var first error
	failed := 0
	for _, name := range names {
		if err := add(name); errors.Is(err, importers.ErrLimit) {
			return about(name, err)
		} else if err != nil {
			first, failed = cmp.Or(first, about(name, err)), failed+1
			j.Report.NoteFiles(fmt.Sprintf("Left out, because %v", err), name)
		}
	}
	if failed == len(names) {
		return first
	}
	return nil
}

func about(name string, err error) error { return fmt.Errorf("%.120s: %w", path.Base(name), err) }

// title makes a label of a file's name.
func title(name string) string {
	base := path.Base(name)
	words := strings.Fields(strings.ReplaceAll(strings.ToValidUTF8(strings.TrimSuffix(base, path.Ext(base)), ""), "_", " "))
	return fmt.Sprintf("%.100s", strings.Join(words, " "))
}
