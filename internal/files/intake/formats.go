package intake

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/baize/baize/internal/files/importers"
	"github.com/baize/baize/internal/files/plaintext"
	"github.com/baize/baize/internal/files/sheet"
	"github.com/baize/baize/internal/files/tts"
)

// isTable reports whether a JSON file is a scene or a save. One that cannot be read may be.
func (j *job) isTable(name string) bool {
	defer j.giveBack()()
	data, err := j.readText(name)
	return err != nil || tts.Detect(data) || isVTT(name, data) || bytes.Contains(bytes.ToLower(plaintext.UTF8(data)), []byte(`"entities"`))
}

// table imports the largest scene or save, since a room has one table.
func (j *job) table(names []string) error {
	chosen, most := names[0], -1
	for _, name := range names {
		done := j.giveBack()
		data, err := j.readText(name)
		if err != nil {
			return err
		}
		if len(data) > most {
			chosen, most = name, len(data)
		}
		done()
	}
	if others := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return name == chosen }); len(others) > 0 {
		j.Report.NoteFiles("Only the largest save is imported, and the others are left out", others...)
	}
	if err := j.belongings(chosen); err != nil {
		return err
	}
	largest, err := j.readText(chosen)
	if err != nil {
		return err
	}
	isMap, cost := !tts.Detect(largest) && isVTT(chosen, largest), RecordsMemory(largest)
	if isMap {
		cost = cost / recordCost * pointCost
	}
	if err := j.Take(cost); err != nil {
		return about(chosen, err)
	}
	switch {
	case isMap:
		err = j.vtt(chosen, largest)
	case tts.Detect(largest):
		err = tts.Import(j.Result, largest, tts.Options{Files: []*importers.Files{j.files, j.Mods}, Fetch: j.Fetch})
	default:
		j.Scene, err = j.scene(largest, j.Vet)
	}
	if err != nil {
		return about(chosen, err)
	}
	return nil
}

// readSheet is readText for a spreadsheet or a decklist, whose cells take memory too.
func (j *job) readSheet(name string) ([]byte, error) {
	data, err := j.readText(name)
	if err == nil {
		err = j.Take(sheetMemory(data, j.Options.Limits))
	}
	return data, err
}

func (j *job) sheet(name string) error {
	defer j.giveBack()()
	data, err := j.readSheet(name)
	if err != nil {
		return err
	}
	return sheet.Import(j.Result, name, data, j.files)
}

// textFormat tells a decklist from a spreadsheet that was saved as text. Beside other files, a text that is
// neither is only a note. A file that is no text keeps the format that it was taken for.
func (j *job) textFormat(name string, taken format, alone bool) format {
	const head = 16 << 10
	if !strings.EqualFold(path.Ext(name), ".txt") || (taken != unknownFormat && taken != sheetFormat) {
		return taken
	}
	data, err := j.files.Head(name, int(min(j.files.Size(name), head)))
	switch {
	case err != nil:
		return taken
	case alone && sheet.HasHeader(data):
		return sheetFormat
	case alone || (sheet.LooksLikeList(data) && !sheet.HasHeader(data)):
		return listFormat
	}
	return taken
}

func (j *job) decklist(name string) error {
	defer j.giveBack()()
	data, err := j.readSheet(name)
	if err != nil {
		return err
	}
	j.Decklists = true
	return sheet.ImportList(j.Result, name, data, j.files)
}
