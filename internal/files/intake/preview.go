package intake

import (
	"errors"

	"github.com/baize/baize/internal/files/importers"
	"github.com/baize/baize/internal/files/sheet"
)

// Preview returns how the spreadsheets among some files would be read, or nothing if the files would be
// imported as something else. One that cannot be opened is left for the import to report.
func Preview(files *importers.Files, options Options) ([]sheet.Preview, error) {
	j := newJob(files, options)
	previews := []sheet.Preview{}
	kind, given, err := j.choose()
	if err != nil || kind != sheetFormat {
		return previews, err
	}
	for _, name := range given[kind] {
		done := j.giveBack()
		data, err := j.readSheet(name)
		if err == nil {
			previews, err = sheet.Previews(previews, j.Result, name, data)
		}
		done()
		if errors.Is(err, importers.ErrLimit) {
			return nil, about(name, err)
		}
	}
	return previews, nil
}
