package intake

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"

	"github.com/baize/baize/internal/files/asset"
	"github.com/baize/baize/internal/files/importers"
	"github.com/baize/baize/room/scene"
)

// A replay file is an archive of the table at its end, with these beside it. Neither ends in .json, so
// that no reader takes one for the table.
const (
	replayFile     = "replay/index"
	chapterPattern = "replay/%d.chapter"

	mostChapters, mostLines = 10_000, 20_000
	// longestLine is in bytes, for a line's text, its name and its key together.
	longestLine = 32 << 10
)

// replayIndex describes an importers.Replay.
type replayIndex struct {
	Ends     int64           `json:"ends"`
	Chapters int             `json:"chapters"`
	Art      []string        `json:"art,omitempty"`
	Log      []scene.LogLine `json:"log,omitempty"`
}

func (w *archiveWriter) addReplay(replay *importers.Replay) error {
	index := replayIndex{Ends: replay.Ends, Art: replay.Art, Log: replay.Log}
	w.art = slices.Compact(slices.Sorted(slices.Values(append(w.art, replay.Art...))))
	if err := replay.Chapters(func(text []byte) error {
		index.Chapters++
		return w.deflate(fmt.Sprintf(chapterPattern, index.Chapters), text)
	}); err != nil {
		return err
	}
	text, err := json.Marshal(index)
	if err != nil {
		return err
	}
	return w.deflate(replayFile, text)
}

func (w *archiveWriter) deflate(name string, text []byte) error {
	file, err := w.zip.Create(name)
	if err == nil {
		_, err = file.Write(text)
	}
	return err
}

// replay reads a replay's index and keeps its art. Its chapters are read when they are asked for.
func (j *job) replay(folder string) (*importers.Replay, error) {
	text, err := j.readRecords(path.Join(folder, replayFile))
	if err != nil {
		return nil, err
	}
	var index replayIndex
	if err := json.Unmarshal(text, &index); err != nil {
		return nil, about(replayFile, err)
	}
	if err := index.check(); err != nil {
		return nil, err
	}
	renamed, err := j.exportedAssets(index.Art)
	if err != nil {
		return nil, err
	}
	replay := &importers.Replay{Ends: index.Ends, Log: index.Log}
	for _, name := range index.Art {
		replay.Art = append(replay.Art, cmp.Or(renamed[name], name))
	}
	replay.Chapters = func(use func([]byte) error) error {
		for n := 1; n <= index.Chapters; n++ {
			done := j.giveBack()
			text, err := j.readRecords(path.Join(folder, fmt.Sprintf(chapterPattern, n)))
			if err == nil {
				err = use(renameQuoted(text, renamed))
			}
			if err != nil {
				return err
			}
			done()
		}
		return nil
	}
	return replay, nil
}

func (index *replayIndex) check() error {
	switch {
	case index.Chapters < 1:
		return errors.New("it has no chapters")
	case index.Chapters > mostChapters || len(index.Log) > mostLines:
		return asset.PastLimit("it is past the limit of %d chapters, or of %d lines in its log", mostChapters, mostLines)
	case slices.ContainsFunc(index.Art, func(name string) bool { return !scene.IsAsset(name) }):
		return errors.New("it lists art under a name that no asset can have")
	}
	for i, line := range index.Log {
		if len(line.Text)+len(line.Name)+len(line.Key) > longestLine || (line.Seat != "" && line.Seat.Index() < 0) {
			return fmt.Errorf("line %d of its log is longer than %d bytes, or has a seat that does not exist", i+1, longestLine)
		}
	}
	return nil
}

// readRecords reads JSON within a scene's limits, and takes the memory for decoding it.
func (j *job) readRecords(name string) ([]byte, error) {
	text, err := j.readText(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, about(name, errors.New("it is missing"))
	} else if err != nil {
		return nil, err
	}
	records, err := countRecords(text)
	if err != nil {
		return nil, about(name, err)
	}
	return text, j.Take(recordCost * int64(records))
}
