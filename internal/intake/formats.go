package intake

import (
	"bytes"
	"errors"

	"github.com/baize/baize/internal/plaintext"
)

// isTable reports whether a JSON file is a scene or a save. One that cannot be read may be.
func (j *job) isTable(name string) bool {
	data, err := j.files.Read(name, j.Options.Limits.SceneBytes)
	text := bytes.ToLower(plaintext.UTF8(data))
	return err != nil || bytes.Contains(text, []byte(`"entities"`)) || bytes.Contains(text, []byte(`"objectstates"`))
}

// table imports the first scene or save, since a room has one table.
func (j *job) table(names []string) error {
	if len(names) > 1 {
		j.Report.Note("Only the first save is imported, and the others are left out", names[1:]...)
	}
	data, err := j.files.Read(names[0], j.Options.Limits.SceneBytes)
	if err != nil {
		return err
	}
	if err := j.scene(data); err != nil {
		return about(names[0], err)
	}
	return nil
}

func (j *job) sheet(string) error { return errors.New("this build reads no spreadsheets") }
