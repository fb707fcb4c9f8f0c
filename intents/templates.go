package intents

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

// mostSamples is how many of a sheet's rows a designer is shown.
const mostSamples = 1000

// Design is what an owner needs to edit a deck's template.
type Design struct {
	// Columns are the headings of the cards' values.
	Columns []string `json:"columns"`
	// Template has its tints, which other peers are not told.
	Template *scene.Template `json:"template,omitempty"`
}

// sheetOf returns the spreadsheet that a deck was made from. The deck may be empty, or in another's hands.
func (a *act) sheetOf(id string, c *census) (*version, *Refusal) {
	e, no := a.find(id)
	if no != nil {
		return nil, no
	}
	known := a.sheetsInSight(c)
	at := slices.IndexFunc(known, func(v version) bool { return e.Prefab == "deck" && v.Key == e.Tagged(scene.SheetKey) })
	if at < 0 {
		return nil, refuse(Invalid, words.NotFromSheet)
	}
	return &known[at], nil
}

// openTemplate shows an owner one card of each row. They come from the sheet and are sorted by name, so they
// tell what cards there are, and nothing of where.
type openTemplate search

func (in *openTemplate) apply(a *act) *Refusal {
	v, no := a.sheetOf(in.ID, takeCensus(a.room))
	if no != nil {
		return no
	}
	sample := v.Sheet
	sample.Template = cmp.Or(v.Template, &scene.Template{}) // only a template's cards have fields
	cards := sample.Cards()
	slices.SortFunc(cards, func(p, q scene.Entity) int {
		return cmp.Or(cmp.Compare(p.Label, q.Label), cmp.Compare(p.Tagged(scene.RowKey), q.Tagged(scene.RowKey)))
	})
	for _, card := range cards[:min(len(cards), mostSamples)] {
		a.result.Items = append(a.result.Items, a.viewer().Glimpse(room.Item{Entity: card}))
	}
	a.result.Design = &Design{Columns: append([]string{}, v.Columns...), Template: v.Template}
	a.announce(words.OpenedTemplate(v.Label))
	return nil
}

// setTemplate gives a deck's sheet a template, or with none takes it away. It reaches the sheet's cards
// wherever they are, as an update does.
type setTemplate struct {
	header
	ID       string          `json:"id"`
	Template *scene.Template `json:"template,omitzero"`
}

func (in *setTemplate) apply(a *act) *Refusal {
	c := takeCensus(a.room)
	from, no := a.sheetOf(in.ID, c)
	if no := first(no, invalid(in.Template.Check())); no != nil {
		return no
	}
	next := from.Sheet
	next.Template = in.Template
	// A change to the layout alone leaves the cards as they are, so it can be undone wherever they go.
	if !reflect.DeepEqual(next.Cards(), from.Cards()) || !reflect.DeepEqual(next.CardSize(), from.CardSize()) {
		next.Version++
		refit(c.bySheet[next.Key], *from, versionOf(next))
		c.writeBack(a)
	}
	a.room.PutSheet(next.Key, &next)
	a.revises = true
	a.announce(words.SetTemplate(next.Label))
	return nil
}

// refit gives a sheet's pieces the fields and the size of another template. Every card is stamped, changed
// or not, so that whether an undo is refused does not tell which card has moved since.
func refit(pieces []*piece, from, to version) {
	for _, p := range pieces {
		p.Size = revisedField(p.Size, from.CardSize(), to.CardSize())
		if p.Prefab == "card" {
			p.Fields, p.Metadata = to.rows[rowOf(p)].card.Fields, merged(p.Metadata, to.stamp())
			if p.holder != nil && p.holder.Pile && p.holder.Tagged(scene.SheetKey) != to.Key {
				p.holder.Size = revisedField(p.holder.Size, from.CardSize(), to.CardSize())
			}
		}
		p.touch()
	}
}

// printDeck gives an owner a deck's cards to print, in the order of a search.
type printDeck search

func (in *printDeck) apply(a *act) *Refusal {
	e, no := a.deck(in.ID, evenLocked)
	if no != nil {
		return no
	}
	a.showItems(e)
	a.note(e, words.Printed(e.Name()))
	return nil
}
