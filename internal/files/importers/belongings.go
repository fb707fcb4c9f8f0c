package importers

import (
	"time"

	"github.com/baize/baize/room/scene"
)

// Belongings are what a room has beside its table, and an archive beside its scene.
type Belongings struct {
	// Closed and Denied are the owner's limits on guests.
	Closed bool
	Denied []string
	// Setup is the scene that a reset restores, as JSON. Nil means the table as it is.
	Setup []byte
	Saves []Save
	// Replay is nil but in a replay file.
	Replay *Replay
	// Art names the assets of the setup, the saves and the replay of an import.
	Art []string
}

// Replay is an opened history.
type Replay struct {
	// Ends is the time before which all of it happened, in Unix milliseconds.
	Ends int64
	// Log has the lines that everyone could read, and no chat.
	Log []scene.LogLine
	Art []string
	// Chapters hands use the text of each chapter, the oldest first, and stops at an error.
	Chapters func(use func(text []byte) error) error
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
func (b *Belongings) Any() bool {
	return b.Closed || len(b.Denied) > 0 || len(b.Saves) > 0 || b.Replay != nil
}
