package importers

import (
	"fmt"
	"maps"
	"slices"

	"github.com/baize/baize/room/scene"
)

// SheetChoices are what a designer has said about an import's spreadsheets.
type SheetChoices struct {
	// Chosen is by the key that a preview gives each sheet or worksheet.
	Chosen map[string]SheetChoice
	// Earlier are the table's sheets. One that comes again takes its choices from the last time.
	Earlier []scene.Sheet
}

// SheetChoice is how to read one sheet, and how its cards look.
type SheetChoice struct {
	// Roles are by heading. Other columns have the roles that their headings suggest.
	Roles    map[string]scene.ColumnRole `json:"roles,omitempty"`
	Template *scene.Template             `json:"template,omitempty"`
}

// Check reports the first fault in what was chosen.
func (c SheetChoices) Check() error {
	for _, key := range slices.Sorted(maps.Keys(c.Chosen)) {
		for _, err := range []error{scene.CheckRoles(c.Chosen[key].Roles), c.Chosen[key].Template.Check()} {
			if err != nil {
				return fmt.Errorf("the choices for %.60q: %w", key, err)
			}
		}
	}
	return nil
}
