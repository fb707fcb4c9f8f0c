package intake

import (
	"bytes"
	"path"
	"strings"

	"github.com/baize/baize/internal/files/importers"
	"github.com/baize/baize/internal/files/plaintext"
)

// What reading takes, in bytes of memory.
const (
	// textCost is for each byte of text, which is recoded, mended and decoded.
	textCost = 4
	// recordCost is for each object of a scene or a save, up to the piece that a room makes of it.
	recordCost = 1200
	// pointCost takes its place for a Universal VTT map, whose objects are the points of walls.
	pointCost = 200
	// markupCost is for each byte of a file whose every few bytes become a struct.
	markupCost = 50
	// entryCost is for each file in an archive's list.
	entryCost = 800
	// cellsCost is for the most cells that a spreadsheet may have.
	cellsCost = 128 << 20
)

// RecordsMemory returns the bytes that the records of a scene or a save take, beside its TextMemory.
func RecordsMemory(data []byte) int64 {
	if isBinary := bytes.IndexByte(data[:min(len(data), 64)], 0) >= 0; isBinary { // BSON or UTF-16
		return recordCost * min(int64(len(data))/64, maxRecords)
	}
	records, _ := countRecords(plaintext.JSON(data))
	return recordCost * int64(records)
}

// TextMemory returns the bytes that reading a scene or a save of a size takes.
func TextMemory(size int64) int64 { return textCost * size }

// readText reads a scene, a save or a spreadsheet, and takes the memory for that.
func (j *job) readText(name string) ([]byte, error) {
	limit := j.Options.Limits.SceneBytes
	if size := j.files.Size(name); size <= limit {
		if err := j.Take(TextMemory(size)); err != nil {
			return nil, about(name, err)
		}
	}
	return j.files.Read(name, limit)
}

// sheetMemory returns the bytes that a spreadsheet takes beside its text.
func sheetMemory(data []byte, limits importers.Limits) (total int64) {
	parts, err := importers.OpenZip(data, limits)
	if err != nil {
		return min(markupCost*int64(len(data)), cellsCost)
	}
	var cells int64
	for _, name := range parts.Names() {
		switch size := parts.Size(name); {
		case strings.Contains(name, "worksheets/") && path.Ext(name) == ".xml": // these are read row by row
			cells += size
		case strings.Contains(name, "media/"):
			total += textCost * size
		default:
			total += markupCost * size
		}
	}
	return total + textCost*cells + min(markupCost*cells, cellsCost)
}

// giveBack returns a function that gives back the memory taken from now on, but for that of the assets kept.
func (j *job) giveBack() func() {
	other := j.Options.Memory.Held() - j.Kept()
	return func() { j.Options.Memory.Keep(other + j.Kept()) }
}
