// Package room is the live table: the hierarchy, zones, bodies, the change set, and what each
// viewer may see. It keeps its structure sound and leaves the rules to package intents. A Room
// belongs to one goroutine.
package room

import (
	"iter"
	"math/rand/v2"
	"slices"

	"github.com/baize/baize/room/scene"
)

// Key names a record for good. Unlike an id it never changes, and never leaves the host.
type Key uint64

const (
	settingsKey Key = 1 + iota // also the table's body
	setupKey
	firstKey
)

var (
	counterRef  = Ref{kindCounter, 0}
	settingsRef = Ref{kindSettings, settingsKey}
	setupRef    = Ref{kindSetup, setupKey}
)

// Room is one table and everything on it.
type Room struct {
	// Now is the time in Unix milliseconds. The caller sets it; a room reads no clock.
	Now int64
	// Rand draws every id, shuffle and roll.
	Rand *rand.Rand
	// Cells names the cells of sheets for peers. The host sets it.
	Cells CellNames

	// The records, by kind. Only install writes them.
	shelves    map[string]shelf
	shelfOrder []shelf
	// The same records, for the kinds that the core reads.
	settings *Settings
	items    map[Key]*Item
	entities map[Key]*Entity
	zones    map[Key]*scene.Zone
	joints   map[Key]*Joint
	players  map[Key]*Player
	prefabs  map[Key]*Prefab
	shapes   map[Key]*scene.Shape
	lines    *lineShelf
	rolls    map[Key]*Roll
	nextKey  Key

	// Indexes over the records.
	byID       map[string]*Entity
	byCover    map[string]*Entity
	byGUID     map[string][]*Entity
	zoneByGUID map[string]*scene.Zone
	linkKeys   map[string]Key // by URL
	texts      textIndex
	solids     map[string]*solid // by model
	presences  map[string]*presence
	seated     map[Key]*Player
	hands      map[scene.Seat][]*Entity
	claimed    map[Key]*Entity
	faced      map[Key]*Entity // cards and decks
	rollOf     map[Key]Key     // by die
	handZones  []*scene.Zone
	restricted zoneMap[guardedZone]
	screens    zoneMap[*screen]
	playZones  *zoneMap[*scene.Zone] // see zonesOfPlay
	fog        fogIndex
	sight      sightIndex
	sketches   sketchIndex
	teams      []Audience // those that share their secrets
	contents   int
	avatars    int
	hidden     map[Audience]int // how many hidden entities each audience has
	reserved   Audience

	open    transaction
	changes Changes
	mended  bool
	// unveiled is for a room of the past, whose hands and hidden pieces everyone may see.
	unveiled bool

	physics    Physics
	surface    [2]float64 // the size of the table in the engine
	restTimers []*restTimer
	unrest     unrest
	drags      []*drag
	flights    map[Key]*flight // by roll
}

func newRoom(random *rand.Rand, kinds []AnyKind) *Room {
	r := &Room{
		Rand:       random,
		shelves:    map[string]shelf{},
		settings:   &Settings{},
		entities:   map[Key]*Entity{},
		solids:     map[string]*solid{},
		nextKey:    firstKey,
		byID:       map[string]*Entity{},
		byCover:    map[string]*Entity{},
		byGUID:     map[string][]*Entity{},
		zoneByGUID: map[string]*scene.Zone{},
		linkKeys:   map[string]Key{},
		texts:      textIndex{keys: map[string]Key{}, named: map[Key]Key{}},
		claimed:    map[Key]*Entity{},
		faced:      map[Key]*Entity{},
		seated:     map[Key]*Player{},
		presences:  map[string]*presence{},
		hands:      map[scene.Seat][]*Entity{},
		rollOf:     map[Key]Key{},
		flights:    map[Key]*flight{},
		hidden:     map[Audience]int{},
		fog:        newFogIndex(),
		sight:      newSightIndex(),
		sketches:   sketchIndex{places: map[Key]*sketchPlace{}, carriers: map[Key]bool{}},
	}
	for _, kind := range slices.Concat(coreKinds, kinds) {
		s := kind.newShelf()
		if r.shelves[s.facts().name] != nil {
			panic("two kinds of record are called " + s.facts().name)
		}
		r.shelves[s.facts().name], r.shelfOrder = s, append(r.shelfOrder, s)
	}
	r.items, r.zones, r.joints = recordsOf[Item](r, kindItem), recordsOf[scene.Zone](r, kindZone), recordsOf[Joint](r, kindJoint)
	r.players, r.lines = recordsOf[Player](r, kindPlayer), r.shelves[kindLine].(*lineShelf)
	r.prefabs, r.shapes = recordsOf[Prefab](r, kindPrefab), recordsOf[scene.Shape](r, kindShape)
	r.rolls = recordsOf[Roll](r, kindRoll)
	return r
}

// Settings are the facts about the room as a whole.
type Settings struct {
	Name        string            `json:"name"`
	Description string            `json:"description,omitempty"`
	Table       scene.Table       `json:"table"`
	Suggested   []scene.SeatLabel `json:"suggested,omitempty"`
	Snaps       []scene.Snap      `json:"snaps,omitempty"`
	EditMode    bool              `json:"editMode,omitempty"`
	Closed      bool              `json:"closed,omitempty"`
	Denied      []string          `json:"denied,omitempty"`
	// TeamsShare shows teammates each other's hands and hidden zones.
	TeamsShare bool `json:"teamsShare,omitempty"`
	// Opened is the time before which history shows everyone all hands and hidden pieces (rule R4).
	Opened int64 `json:"opened,omitempty"`
	// Replayed is the time before which the history is that of a replay file.
	Replayed int64 `json:"replayed,omitempty"`
	// Former has the token hash of each seat's last holder, or "" if they may not come back.
	Former map[scene.Seat]string `json:"former,omitempty"`
	// Awaited are those who sat in the save that the table came from, and whose seats nobody has taken yet.
	Awaited []scene.Sitter `json:"awaited,omitempty"`
}

// SettingsRef names the record that holds a room's Settings.
func SettingsRef() Ref { return settingsRef }

// Settings returns a copy, whose slices and map must be replaced and not changed.
func (r *Room) Settings() Settings { return *r.settings }

// Configure replaces the settings.
func (r *Room) Configure(s Settings) { r.write(settingsRef, &s) }

// Counts are how much a room holds. Entities leaves out avatars, and Contents are inside decks and bags.
// TextBytes are those of scripts and their data.
type Counts struct{ Entities, Contents, TextBytes int }

// Count returns how many pieces the room holds.
func (r *Room) Count() Counts { return Counts{len(r.entities) - r.avatars, r.contents, r.texts.spelt} }

// Overfull returns the limit and the name of a kind of record that has grown past its limit since the
// last commit, or 0.
func (r *Room) Overfull() (most int, plural string) {
	for _, s := range r.open.grown {
		if facts := s.facts(); s.count() > facts.most {
			return facts.most, facts.plural
		}
	}
	switch {
	case len(r.fog.zones) > scene.MaxFogZones:
		return scene.MaxFogZones, "fog zones"
	case r.sketches.points > scene.MaxRoomPoints:
		return scene.MaxRoomPoints, "points in sketches"
	}
	return 0, ""
}

// keyOr returns key, or a new one in place of 0.
func (r *Room) keyOr(key Key) Key {
	if key == 0 {
		key = r.nextKey
		r.nextKey++
	}
	return key
}

// NewID returns an unused id. It is random, so that it says nothing of what came before it.
func (r *Room) NewID() string {
	const letters = "abcdefghijkmnpqrstuvwxyz23456789"
	for {
		var id [8]byte
		for i, bits := 0, r.Rand.Uint64(); i < len(id); i, bits = i+1, bits>>5 {
			id[i] = letters[bits&31]
		}
		if text := string(id[:]); r.byID[text] == nil && r.byCover[text] == nil && r.presences[text] == nil {
			return text
		}
	}
}

// inOrder yields records from the oldest to the newest, so that a seeded run repeats.
func inOrder[T any](records map[Key]*T) iter.Seq[*T] {
	return func(yield func(*T) bool) {
		keys := make([]Key, 0, 64) // on the stack
		keys = slices.Grow(keys, len(records))
		for key := range records {
			keys = append(keys, key)
		}
		slices.Sort(keys)
		for _, key := range keys {
			if item := records[key]; item != nil && !yield(item) {
				return
			}
		}
	}
}

// find returns the one record that matches, or 0 and nil.
func find[T any](records map[Key]*T, match func(*T) bool) (Key, *T) {
	for key, item := range records {
		if match(item) {
			return key, item
		}
	}
	return 0, nil
}

func without[T comparable](list []T, item T) []T {
	if i := slices.Index(list, item); i >= 0 {
		return slices.Delete(list, i, i+1)
	}
	return list
}
