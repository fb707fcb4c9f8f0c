package intake

import (
	"fmt"

	"github.com/baize/baize/internal/files/plaintext"
	"github.com/baize/baize/internal/files/slips"
	"github.com/baize/baize/room/scene"
)

const (
	maxNesting = 64
	// maxRecords bounds the memory that decoding takes: two bytes of JSON can make a whole Entity.
	maxRecords = 400_000
)

// ReadScene reads a user's scene file, in any encoding and with the laxness of plaintext.JSON. Vet is as
// for slips.Parse.
func ReadScene(data []byte, vet func(*scene.Scene) error) (*scene.Scene, error) {
	data = plaintext.JSON(data)
	if _, err := countRecords(data); err != nil {
		return nil, err
	}
	return slips.Parse(data, vet)
}

// countRecords refuses JSON that is too deep or has too many records, before any is decoded.
func countRecords(data []byte) (records int, _ error) {
	var free []int // for each open bracket, the members left that cost nothing: a vector's, an entity's fields
	for c := range plaintext.Unquoted(data) {
		switch {
		case c == '{':
			free, records = append(free, 32), records+1
		case c == '[':
			free = append(free, 3)
		case len(free) == 0:
		case c == '}' || c == ']':
			free = free[:len(free)-1]
		case c == ',':
			free[len(free)-1]--
			if free[len(free)-1] < 0 {
				records++
			}
		}
		if len(free) > maxNesting {
			return records, fmt.Errorf("the scene is nested deeper than the limit of %d levels", maxNesting)
		}
		if records > maxRecords {
			return records, fmt.Errorf("the scene is past the limit of %d entities, items and other records", maxRecords/2)
		}
	}
	return records, nil
}
