package tts

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/baize/baize/internal/files/asset"
	"github.com/baize/baize/internal/files/importers"
	"github.com/baize/baize/internal/files/plaintext"
)

const (
	maxNesting = 200
	// maxRecords bounds the memory that decoding takes: two bytes of JSON can make a whole object.
	maxRecords = 600_000
)

var errTooDeep = asset.PastLimit("the save is nested deeper than the limit of %d levels", maxNesting)

// Detect reports whether a file looks like a save, a saved object or one object's JSON.
func Detect(data []byte) bool {
	if isBSON(data) {
		return bytes.Contains(data, []byte("ObjectStates\x00"))
	}
	lower := bytes.ToLower(plaintext.UTF8(data))
	has := func(key string) bool { return bytes.Contains(lower, []byte(key)) }
	isJSON := bytes.IndexAny(bytes.TrimSpace(lower), "{[/`") == 0
	return isJSON && (has(`"objectstates"`) || (has(`"posx"`) && !has(`"entities"`)))
}

func parse(data []byte, report *importers.Report) (s *save, err error) {
	if isBSON(data) {
		data, err = appendBSON(nil, data, false, 0)
		if err != nil {
			return nil, err
		}
	}
	data = plaintext.JSON(data)
	if err := checkShape(data); err != nil {
		return nil, err
	}
	s = new(save)
	if bytes.HasPrefix(bytes.TrimSpace(data), []byte("[")) {
		err = json.Unmarshal(data, &s.ObjectStates)
	} else {
		err = json.Unmarshal(data, s)
	}
	if _, isSyntax := errors.AsType[*json.SyntaxError](err); s.ObjectStates != nil && !isSyntax {
		newKeeper(data).save(s)
	} else {
		lone := new(object)
		if loneErr := json.Unmarshal(data, lone); loneErr == nil && lone.Name != "" && lone.Transform != nil {
			newKeeper(data).object(lone)
			s, err = &save{ObjectStates: []*object{lone}}, nil
		}
	}
	line := func(offset int64) int { return 1 + bytes.Count(data[:min(int(offset), len(data))], []byte("\n")) }
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, fmt.Errorf("the save is damaged or cut short: line %d: %w", line(syntax.Offset), err)
	}
	if s.ObjectStates == nil {
		return nil, errors.New(`this is not a Tabletop Simulator save: it has no "ObjectStates" list`)
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok { // the rest has been read
		report.Note("Fields of the wrong type were left out, beginning with", fmt.Sprintf("%s, line %d", mismatch.Field, line(mismatch.Offset)))
	}
	return s, nil
}

// checkShape refuses JSON that is too deep or has too many records, before any is decoded.
func checkShape(data []byte) error {
	var open []byte
	records := 0
	for c := range plaintext.Unquoted(data) {
		switch {
		case c == '{' || c == '[':
			open, records = append(open, c), records+1
		case c == '}' || c == ']':
			open = open[:max(len(open)-1, 0)]
		case c == ',' && bytes.HasSuffix(open, []byte("[")):
			records++
		}
		if len(open) > maxNesting {
			return errTooDeep
		}
		if records > maxRecords {
			return asset.PastLimit("the save is past the limit of %d objects and other records", maxRecords)
		}
	}
	return nil
}
