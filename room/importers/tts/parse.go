package tts

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/baize/baize/internal/asset"
	"github.com/baize/baize/internal/plaintext"
	"github.com/baize/baize/room/importers"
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
	isJSON := bytes.IndexAny(bytes.TrimSpace(lower), "{[/") == 0
	return isJSON && !has(`"entities"`) && has(`"posx"`) || isJSON && has(`"objectstates"`)
}

func parse(data []byte, report *importers.Report) (s *save, err error) {
	if isBSON(data) {
		if data, err = appendBSON(nil, data, false, 0); err != nil {
			return nil, err
		}
	}
	if data, err = strict(plaintext.UTF8(data)); err != nil {
		return nil, err
	}
	s = new(save)
	if bytes.HasPrefix(bytes.TrimSpace(data), []byte("[")) {
		err = json.Unmarshal(data, &s.ObjectStates)
	} else if err = json.Unmarshal(data, s); s.ObjectStates == nil {
		if lone := new(object); json.Unmarshal(data, lone) == nil && lone.Name != "" && lone.Transform != nil {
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

// strict rewrites as JSON what the game's own reader takes: bare NaN and Infinity, comments, trailing
// commas and line breaks in strings. It refuses what is too deep or has too many records.
func strict(data []byte) ([]byte, error) {
	out := make([]byte, 0, len(data)+64)
	var open []byte
	records, comma := 0, -1 // the place in out of a comma that nothing has followed yet
	for i := 0; i < len(data); {
		c, from := data[i], len(out)
		switch {
		case c <= ' ':
			out, i = append(out, max(c, '\t')), i+1
			continue
		case bytes.HasPrefix(data[i:], []byte("//")), bytes.HasPrefix(data[i:], []byte("/*")):
			out, i = skipComment(out, data, i)
			continue
		case c == '"':
			out, i = appendString(out, data, i)
		case c == 'N' || c == 'I' || bytes.HasPrefix(data[i:], []byte("-I")):
			out, i = appendBareWord(out, data, i)
		default:
			out, i = append(out, c), i+1
		}
		switch c {
		case '{', '[':
			open, records = append(open, c), records+1
		case '}', ']':
			if open = open[:max(len(open)-1, 0)]; comma >= 0 {
				out[comma] = ' '
			}
		}
		if comma = -1; c == ',' {
			if comma = from; bytes.HasSuffix(open, []byte("[")) {
				records++
			}
		}
		if len(open) > maxNesting {
			return nil, errTooDeep
		}
		if records > maxRecords {
			return nil, asset.PastLimit("the save is past the limit of %d objects and other records", maxRecords)
		}
	}
	return out, nil
}

// skipComment keeps a comment's line breaks, so that errors name the right line.
func skipComment(out, data []byte, i int) ([]byte, int) {
	end := "\n"
	if data[i+1] == '*' {
		end = "*/"
	}
	_, rest, _ := bytes.Cut(data[i+2:], []byte(end))
	next := len(data) - len(rest)
	return append(out, bytes.Repeat([]byte("\n"), bytes.Count(data[i:next], []byte("\n")))...), next
}

func appendString(out, data []byte, i int) ([]byte, int) {
	out = append(out, '"')
	for i++; i < len(data); i++ {
		switch c := data[i]; {
		case c == '"':
			return append(out, c), i + 1
		case c == '\\' && i+1 < len(data):
			i++
			out = append(out, c, data[i])
		case c < ' ':
			out = fmt.Appendf(out, `\u%04x`, c)
		default:
			out = append(out, c)
		}
	}
	return out, i
}

func appendBareWord(out, data []byte, i int) ([]byte, int) {
	for _, word := range []string{"NaN", "Infinity", "-Infinity"} {
		if bytes.HasPrefix(data[i:], []byte(word)) {
			return fmt.Appendf(out, "%q", word), i + len(word)
		}
	}
	return append(out, data[i]), i + 1
}
