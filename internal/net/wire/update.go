package wire

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"strconv"

	fastjson "github.com/goccy/go-json"

	"github.com/baize/baize/room/scene"
)

// The fields of an update that hold the records which every room has.
const (
	Entities = "entities"
	Markers  = "markers"
	Settings = "settings"
	Players  = "players"
	Zones    = "zones"
	Joints   = "joints"
	Knocks   = "knocks"
	Departed = "departed"
)

// Update is one atomic change to a replica. Each record in it replaces the one with its id.
type Update struct {
	Type string `json:"type"`
	Tick uint32 `json:"tick"`
	// Reset marks the whole state: the replica drops what it had first.
	Reset bool `json:"reset,omitempty"`
	// Time is the host's clock at Tick, in Unix milliseconds. Only a Reset has it.
	Time int64 `json:"time,omitempty"`

	// Entities lists a parent before its children.
	Entities []Entity `json:"entities,omitempty"`
	// Poses has the positions and rotations of most entities of a connection's first update.
	Poses   []PoseRun `json:"poses,omitempty"`
	Markers []Marker  `json:"markers,omitempty"`
	// Records has every other kind under the name of its field: a list of records with ids, or for a
	// kind that has one record at most, that record or null.
	Records map[string]json.RawMessage `json:"-"`
	// Removed lists, by field, the ids that the update takes away. Removals apply before the records.
	Removed map[string][]string `json:"removed,omitempty"`
	Log     []scene.LogLine     `json:"log,omitempty"`
	// WholeLog marks a Log that takes the place of all earlier lines. MoreLog marks a Reset that left some out.
	WholeLog bool          `json:"wholeLog,omitempty"`
	MoreLog  bool          `json:"moreLog,omitempty"`
	Events   []scene.Event `json:"events,omitempty"`
	// GameEvents go only to a peer whose Hello asked for them.
	GameEvents []scene.GameEvent `json:"gameEvents,omitempty"`
}

// fixedFields are those that Update spells out.
var fixedFields = []string{"type", "tick", "reset", "time", Entities, "poses", Markers, "removed", "log", "wholeLog", "moreLog", "events", "gameEvents"}

type fixedUpdate Update

// Remove lists an id as removed.
func (u *Update) Remove(field, id string) {
	if u.Removed == nil {
		u.Removed = map[string][]string{}
	}
	u.Removed[field] = append(u.Removed[field], id)
}

// MarshalJSON puts each kind of record in a field of its own.
func (u *Update) MarshalJSON() ([]byte, error) {
	data, err := fastjson.Marshal((*fixedUpdate)(u))
	if err != nil {
		return nil, err
	}
	if len(u.Records) == 0 {
		return data, nil
	}
	size := len(data)
	for field, records := range u.Records {
		size += len(`,"":`) + len(field) + len(records)
	}
	whole := append(make([]byte, 0, size), data[:len(data)-1]...)
	for _, field := range slices.Sorted(maps.Keys(u.Records)) {
		whole = append(append(strconv.AppendQuote(append(whole, ','), field), ':'), u.Records[field]...)
	}
	return append(whole, '}'), nil
}

// WithLog returns a copy of an encoded update that has no log, with the log of another.
func WithLog(encoded []byte, from *Update) []byte {
	log, err := fastjson.Marshal(struct {
		Log      []scene.LogLine `json:"log,omitzero"`
		WholeLog bool            `json:"wholeLog,omitempty"`
	}{from.Log, from.WholeLog})
	if err != nil {
		panic(err) // a line's values were checked on the way in
	}
	return slices.Concat(encoded[:len(encoded)-1], []byte(","), log[1:])
}

// UnmarshalJSON takes every field that it does not know for a kind of record.
func (u *Update) UnmarshalJSON(data []byte) error {
	// An entity is large, so a guess at their number saves much copying.
	u.Entities = slices.Grow(u.Entities, bytes.Count(data, []byte(`"prefab":`)))
	if err := fastjson.Unmarshal(data, (*fixedUpdate)(u)); err != nil {
		return err
	}
	err := fastjson.Unmarshal(data, &u.Records)
	for _, field := range fixedFields {
		delete(u.Records, field)
	}
	return err
}
