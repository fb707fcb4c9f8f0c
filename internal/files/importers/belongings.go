package importers

import "time"

// Belongings are what a room has beside its table, and an archive beside its scene.
type Belongings struct {
	// Closed and Denied are the owner's limits on guests.
	Closed bool
	Denied []string
	// Setup is the scene that a reset restores, as JSON. Nil means the table as it is.
	Setup []byte
	Saves []Save
	// Art names the assets of the setup and the saves of an import.
	Art []string
}

// Save is a named save. Read returns its scene as JSON, or fs.ErrNotExist if it has been deleted.
type Save struct {
	Name string
	Time time.Time
	// Automatic is why the host made the save, or "" if an owner did.
	Automatic string
	Read      func() ([]byte, error)
}

// Any reports whether there is more than a table would give.
func (b *Belongings) Any() bool { return b.Closed || len(b.Denied) > 0 || len(b.Saves) > 0 }
