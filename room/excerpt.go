package room

import (
	"cmp"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"

	"github.com/baize/baize/room/scene"
)

// itemKeys is the lowest key that an Excerpt gives an item, and how many it draws from. No room counts so far.
const itemKeys = 1 << 40

// Excerpt rewrites a history for a file that is passed around. It leaves out what opening the history
// does not open and a replay can do without: what players are known by, the records that are a seat's
// secret, the game master's notes, the setup, and the order of the items that were still in a deck or a
// bag at the end.
type Excerpt struct {
	kinds []AnyKind
	rand  *rand.Rand
	// inPlay are the items whose order is a secret still.
	inPlay map[Key]bool
	// aliases are the items' keys in the file. Their own would tell the order in which they were packed.
	aliases map[Key]Key
	taken   map[Key]bool

	// The chapter as it was, and what the file has of it so far.
	source   *Earlier
	lists    map[Ref][]Key
	withheld map[Ref]bool
	texts    map[Key]bool
	out      *Moment
}

// NewExcerpt is given the table at the end of the history, and chance that nobody can guess.
func NewExcerpt(end *Earlier, chance *rand.Rand, kinds ...AnyKind) *Excerpt {
	x := &Excerpt{kinds: kinds, rand: chance, inPlay: map[Key]bool{}, aliases: map[Key]Key{}, taken: map[Key]bool{}}
	for key := range end.room.items {
		x.inPlay[key] = true
	}
	return x
}

// BeginChapter comes before each checkpoint. A chapter comes out the same each time.
func (x *Excerpt) BeginChapter() {
	x.source, x.lists, x.withheld, x.texts = NewEarlier(x.kinds...), map[Ref][]Key{}, map[Ref]bool{}, map[Key]bool{}
}

// Moment returns what the file has of the chapter's next moment, which may be no change at all.
func (x *Excerpt) Moment(m *Moment) (*Moment, error) {
	x.out = &Moment{Time: m.Time}
	// Texts and items go first, since the other records are rewritten with their help.
	existed := map[Key]bool{}
	var others []Change
	for _, c := range m.Changes {
		if c.Kind != kindItem && c.Kind != kindText {
			others = append(others, c)
			continue
		}
		if _, noted := existed[c.Key]; !noted && c.Kind == kindItem {
			existed[c.Key] = x.source.room.items[c.Key] != nil
		}
		if err := x.source.Apply(&c); err != nil {
			return nil, err
		}
	}
	x.addItems(existed)
	for _, c := range others {
		if err := x.source.Apply(&c); err != nil {
			return nil, err
		}
		x.add(c)
	}
	x.source.Drain(func(*Changes) {})
	return x.out, nil
}

// addItems goes by the aliases, since the order of the items' own changes would be that of their deck.
func (x *Excerpt) addItems(existed map[Key]bool) {
	for _, key := range slices.SortedFunc(maps.Keys(existed), x.byAlias) {
		c := Change{Ref: Ref{kindItem, x.alias(key)}}
		if item := x.source.room.items[key]; item != nil {
			x.write(c, &Item{item.Entity, x.list(item.Items, false)}, true)
		} else if existed[key] {
			x.out.Changes = append(x.out.Changes, Change{Ref: c.Ref, Gone: true})
		}
	}
}

// add writes what the file has of a change that the source has taken.
func (x *Excerpt) add(c Change) {
	r := x.source.room
	record, wasWithheld := r.record(c.Ref), x.withheld[c.Ref]
	x.withheld[c.Ref] = r.shelves[c.Kind].isPrivate(record)
	if record == nil || x.withheld[c.Ref] {
		delete(x.lists, c.Ref)
		if !wasWithheld && c.Made == nil {
			x.out.Changes = append(x.out.Changes, Change{Ref: c.Ref, Gone: true})
		}
		return
	}
	switch record := record.(type) {
	case *Player:
		x.write(c, &Player{Player: record.Player}, true)
	case *Settings:
		public := *record
		public.Former, public.Awaited = nil, nil
		x.write(c, &public, true)
	case *scene.Scene:
		x.write(c, &scene.Scene{Version: scene.Version, Entities: []scene.Entity{}}, true)
	case *State:
		state := *record
		state.Items = x.list(state.Items, state.Exposed)
		c.Items, x.lists[c.Ref] = restockFrom(x.lists[c.Ref], state.Items), state.Items
		x.write(c, &state, c.Made != nil || c.Fields["items"] != nil)
	default:
		x.write(c, record, wasWithheld)
	}
}

// write adds a change that leads to a record, or with whole one that makes the record anew. The game master's
// notes are left out, and a text is written only once a record in the file names it.
func (x *Excerpt) write(c Change, record any, whole bool) {
	noted := false
	visitScripted(record, func(s *scene.Scripted) { noted = noted || s.GMNotes != "" })
	if noted {
		record = deepCopy(record)
		visitScripted(record, func(s *scene.Scripted) { s.GMNotes = "" })
	}
	visitLongTexts(record, func(name string) {
		ref := Ref{kindText, textKey(name)}
		if text := x.source.room.record(ref); text != nil && !x.texts[ref.Key] {
			x.texts[ref.Key], x.out.Changes = true, append(x.out.Changes, Change{Ref: ref, Made: encoded(text)})
		}
	})
	if whole || noted {
		c = Change{Ref: c.Ref, Made: encoded(record), Motion: c.Motion}
	}
	x.out.Changes = append(x.out.Changes, c)
}

// restockFrom returns what leads from one list of items to another, or nil if they are the same.
func restockFrom(had, has []Key) *Restock {
	at := 0
	for len(had) > 0 && len(has) > 0 && had[0] == has[0] {
		had, has, at = had[1:], has[1:], at+1
	}
	for len(had) > 0 && len(has) > 0 && had[len(had)-1] == has[len(has)-1] {
		had, has = had[:len(had)-1], has[:len(has)-1]
	}
	if len(had)+len(has) == 0 {
		return nil
	}
	return &Restock{at, len(had), has}
}

// list returns the aliases of a container's items. Those in play change places among themselves, but for
// the card that a face-up deck shows. A face-down deck keeps the back that it shows.
func (x *Excerpt) list(items []Key, exposed bool) []Key {
	var places []int
	var secret []Key
	for i, key := range items {
		if x.inPlay[key] && (!exposed || i < len(items)-1) {
			places, secret = append(places, i), append(secret, key)
		}
	}
	slices.SortFunc(secret, x.byAlias)
	if len(places) > 0 && places[0] == 0 && !exposed {
		alike := slices.IndexFunc(secret, func(key Key) bool { return reflect.DeepEqual(x.back(key), x.back(items[0])) })
		secret[0], secret[alike] = secret[alike], secret[0]
	}
	list := slices.Clone(items)
	for i, place := range places {
		list[place] = secret[i]
	}
	for i, key := range list {
		list[i] = x.alias(key)
	}
	return list
}

func (x *Excerpt) back(key Key) *scene.Image {
	if item := x.source.room.items[key]; item != nil {
		return item.Back
	}
	return nil
}

func (x *Excerpt) byAlias(a, b Key) int { return cmp.Compare(x.alias(a), x.alias(b)) }

func (x *Excerpt) alias(key Key) Key {
	for x.aliases[key] == 0 {
		if alias := Key(itemKeys + x.rand.Uint64N(itemKeys)); !x.taken[alias] {
			x.aliases[key], x.taken[alias] = alias, true
		}
	}
	return x.aliases[key]
}
