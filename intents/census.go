package intents

import (
	"slices"

	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

// census is a working copy of every piece in a room: on the table, at any depth inside others, and in
// prefabs. An update edits that, so that a preview is the same work without the last step.
type census struct {
	table   []*piece
	prefabs []prefabCopy
	// bySheet has the cards and decks of each spreadsheet, and sheets their keys in the order met.
	bySheet map[string][]*piece
	sheets  []string
	// drawnBy has the keys of the sheets whose templates draw any card, such as one from a decklist.
	drawnBy map[string]bool
}

type prefabCopy struct {
	prefab *room.Prefab
	pieces []*piece
}

// piece is an entity, an item with its key, or neither.
type piece struct {
	// Entity's own contents, states and parts are as they were. Those below are the working ones.
	scene.Entity
	contents, states, parts []*piece

	onTable *room.Entity
	key     room.Key
	holder  *piece

	changed, shuffled, gone bool
}

func takeCensus(r *room.Room) *census {
	c := &census{bySheet: map[string][]*piece{}, drawnBy: map[string]bool{}}
	for e := range r.Entities() {
		p := &piece{Entity: scene.Entity{ID: e.ID, Prefab: e.Prefab, Traits: e.Traits, States: e.States}, onTable: e}
		c.table = append(c.table, c.add(r, p, e.Items))
	}
	for _, name := range r.Prefabs() {
		c.prefabs = append(c.prefabs, prefabCopy{r.Prefab(name), c.addSpecs(r, r.Prefab(name).Entities, nil)})
	}
	return c
}

func (c *census) add(r *room.Room, p *piece, items []room.Key) *piece {
	if sheet := p.Tagged(scene.SheetKey); sheet != "" && (p.Prefab == "card" || p.Prefab == "deck") {
		if c.bySheet[sheet] == nil {
			c.sheets = append(c.sheets, sheet)
		}
		c.bySheet[sheet] = append(c.bySheet[sheet], p)
	}
	if p.Fields != nil {
		c.drawnBy[p.Fields.Template] = true
	}
	p.contents, p.states, p.parts = c.addSpecs(r, p.Contents, p), c.addSpecs(r, p.States, p), c.addSpecs(r, p.Parts, p)
	for _, key := range items {
		item := r.Item(key)
		p.contents = append(p.contents, c.add(r, &piece{Entity: item.Entity, key: key, holder: p}, item.Items))
	}
	return p
}

func (c *census) addSpecs(r *room.Room, specs []scene.Entity, holder *piece) (pieces []*piece) {
	for _, spec := range specs {
		pieces = append(pieces, c.add(r, &piece{Entity: spec, holder: holder}, nil))
	}
	return pieces
}

// outermost returns the entity that a piece is, or is inside. It is nil in a prefab.
func (p *piece) outermost() *room.Entity {
	for p.holder != nil {
		p = p.holder
	}
	return p.onTable
}

// isHome reports whether the piece is a deck that cards belong to.
func (p *piece) isHome() bool { return p != nil && p.Prefab == "deck" && !p.Pile }

// isPublic reports whether the piece lies on the table with its face shown to all.
func (p *piece) isPublic() bool {
	return p.onTable != nil && p.onTable.ShowsFace("") && p.onTable.SeenBy() == room.Everyone
}

func (p *piece) touch() {
	for ; p != nil && !p.changed; p = p.holder {
		p.changed = true
	}
}

// writeBack makes the room what the census has become.
func (c *census) writeBack(a *act) {
	for _, p := range c.table {
		e, hand := p.onTable, p.Hand
		if p.gone {
			a.room.Remove(e)
			if hand != "" {
				a.room.Fan(hand, a.room.Hand(hand))
			}
		} else if p.changed {
			items := writeItems(a.room, p.contents)
			a.resize(e, func(s *room.State) {
				s.Traits, s.States, s.Items = p.Traits, specsOf(p.states), items
				s.Edition += choose[uint32](p.shuffled, 1, 0)
			})
		}
	}
	for _, copied := range c.prefabs {
		if slices.ContainsFunc(copied.pieces, func(p *piece) bool { return p.changed }) {
			prefab := *copied.prefab
			prefab.Entities = specsOf(copied.pieces)
			a.room.PutPrefab(prefab)
		}
	}
}

func writeItems(r *room.Room, pieces []*piece) (keys []room.Key) {
	for _, p := range pieces {
		switch {
		case p.key == 0:
			keys = append(keys, r.Pack(specsOf([]*piece{p}))...)
		case p.gone:
			r.Discard([]room.Key{p.key})
		case p.changed:
			item := room.Item{Entity: p.Entity, Items: writeItems(r, p.contents)}
			item.States, item.Parts = specsOf(p.states), specsOf(p.parts)
			r.PutItem(p.key, item)
			fallthrough
		default:
			keys = append(keys, p.key)
		}
	}
	return keys
}

func specsOf(pieces []*piece) (specs []scene.Entity) {
	for _, p := range pieces {
		if !p.gone {
			spec := p.Entity
			spec.Contents, spec.States, spec.Parts = specsOf(p.contents), specsOf(p.states), specsOf(p.parts)
			specs = append(specs, spec)
		}
	}
	return specs
}
