package intents

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// mostSheets bounds how often one import walks the room.
const mostSheets = 100

// revise updates the cards of each spreadsheet that is on the table already, and returns the other
// entities. What a peer then sees depends on no secret: see revision.
func (a *act) revise(incoming []scene.Entity) (rest []scene.Entity, no *Refusal) {
	if len(incoming) > mostSheets || slices.ContainsFunc(incoming, func(e scene.Entity) bool { return e.Prefab != "deck" || sheetOf(&e.Traits) == "" }) {
		return slices.Clone(incoming), nil // a saved room, whose decks may be half dealt
	}
	for _, deck := range incoming {
		r := &revision{act: a, sheet: sheetOf(&deck.Traits), deck: deck}
		r.survey()
		if r.home == nil && len(r.holders) == 0 {
			rest = append(rest, deck)
			continue
		}
		if !a.isOwner() {
			return nil, refuse(Forbidden, words.SheetOnTable)
		}
		if no := r.plan(); no != nil {
			return nil, no
		}
		deck.Contents = r.carryOut()
		if len(deck.Contents) > 0 {
			rest = append(rest, deck)
		}
		a.irreversible = true
		a.announce(words.UpdatedCards(deck.Label))
	}
	return rest, nil
}

func sheetOf(t *scene.Traits) string { return string(t.Metadata[scene.SheetKey]) }

func rowOf(t *scene.Traits) string { return string(t.Metadata[scene.RowKey]) }

// back is what tells face-down cards apart.
type back struct {
	image scene.Image
	color string
}

func backOf(t *scene.Traits) back { return back{*cmp.Or(t.Back, &scene.Image{}), t.Color} }

// revision brings one sheet's cards up to date. Everyone may know both versions of the sheet, so no
// hand, pile or bag may show that it held a card that was cut: it gets one from the deck instead,
// and the deck shrinks by the same number wherever the cut cards were.
type revision struct {
	*act
	sheet string
	deck  scene.Entity

	home    *room.Entity   // the sheet's own deck, or nil
	holders []*room.Entity // the cards, and the decks and bags that hold some
	cards   []*copyOfRow

	rows  map[string]*scene.Entity
	added []scene.Entity
	// marks is whether the new backs would tell some cards from others in a way that the old did not.
	marks bool
}

// copyOfRow is one card in the room.
type copyOfRow struct {
	traits         scene.Traits
	public, atHome bool
	// next is what it becomes, or nil if it goes.
	next *scene.Entity
}

func (r *revision) ours(prefab string, t *scene.Traits) bool {
	return prefab == "card" && sheetOf(t) == r.sheet
}

// survey lists the cards in the order in which carryOut meets them.
func (r *revision) survey() {
	var visit func(items []scene.Entity, atHome bool)
	visit = func(items []scene.Entity, atHome bool) {
		for i := range items {
			if r.ours(items[i].Prefab, &items[i].Traits) {
				r.cards = append(r.cards, &copyOfRow{traits: items[i].Traits, atHome: atHome})
			}
			visit(items[i].Contents, false)
		}
	}
	for e := range r.room.Entities() {
		if r.home == nil && e.Kind() == catalog.Deck && !e.Pile && sheetOf(&e.Traits) == r.sheet {
			r.home = e
		}
		known := len(r.cards)
		if r.ours(e.Prefab, &e.Traits) {
			r.cards = append(r.cards, &copyOfRow{traits: e.Traits, public: e.ShowsFace("") && e.SeenBy() == room.Everyone})
		}
		visit(r.room.Unpack(e.Items), e == r.home)
		if len(r.cards) > known {
			r.holders = append(r.holders, e)
		}
	}
}

// plan decides what each card becomes. Whether it refuses depends on nothing that is secret.
func (r *revision) plan() *Refusal {
	r.rows = map[string]*scene.Entity{}
	wanted, backs := map[string]int{}, map[back]bool{}
	for i := range r.deck.Contents {
		card := &r.deck.Contents[i]
		r.rows[rowOf(&card.Traits)], backs[backOf(&card.Traits)] = card, true
		wanted[rowOf(&card.Traits)]++
	}
	// The cards that all can see are kept first, and the others in no order that tells their places.
	order := slices.Clone(r.cards)
	r.room.Rand.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
	slices.SortStableFunc(order, func(p, q *copyOfRow) int { return choose(q.public, 1, 0) - choose(p.public, 1, 0) })
	var spares, gaps []*copyOfRow
	becomes, away := map[back]back{}, false
	for _, card := range order {
		key := rowOf(&card.traits)
		away = away || (!card.public && !card.atHome)
		if wanted[key] == 0 {
			r.marks = r.marks || (!card.public && len(backs) > 1)
			if !card.public && !card.atHome {
				gaps = append(gaps, card)
			}
			continue
		}
		wanted[key]--
		card.next = r.rows[key]
		if before, seen := becomes[backOf(&card.traits)]; seen && before != backOf(&card.next.Traits) {
			r.marks = true
		}
		becomes[backOf(&card.traits)] = backOf(&card.next.Traits)
		if card.atHome {
			spares = append(spares, card)
		}
	}
	if away && (r.marks || len(gaps) > len(spares)) {
		return refuse(Invalid, words.SheetWouldReveal(r.deck.Label))
	}
	for i, gap := range gaps {
		gap.next, spares[i].next = spares[i].next, nil
	}
	for _, card := range r.deck.Contents {
		wanted[rowOf(&card.Traits)]--
		if wanted[rowOf(&card.Traits)] >= 0 {
			r.added = append(r.added, card)
		}
	}
	return nil
}

// carryOut makes the changes, and returns the new cards if there is no deck to take them.
func (r *revision) carryOut() []scene.Entity {
	for _, e := range r.holders {
		if e.Kind() != catalog.Card {
			r.setItems(e, r.revised(e.Items))
			r.resizeDeck(e)
			continue
		}
		traits, kept := r.nextTraits()
		if kept {
			r.room.Edit(e, func(s *room.State) { s.Traits = traits })
		} else {
			hand := e.Hand
			r.room.Remove(e)
			if hand != "" {
				r.room.Fan(hand, r.room.Hand(hand))
			}
		}
	}
	if r.home == nil {
		return r.added
	}
	// New cards go in at random, and the others keep their order.
	old, added := r.home.Items, r.room.Pack(r.added)
	r.room.Rand.Shuffle(len(added), reflect.Swapper(added))
	var merged []room.Key
	for len(old)+len(added) > 0 {
		if r.room.Rand.IntN(len(old)+len(added)) < len(old) {
			merged, old = append(merged, old[0]), old[1:]
		} else {
			merged, added = append(merged, added[0]), added[1:]
		}
	}
	r.setItems(r.home, merged)
	if r.marks {
		r.room.Shuffle(r.home)
	}
	r.resizeDeck(r.home)
	return nil
}

func (r *revision) resizeDeck(e *room.Entity) {
	if e.Kind() == catalog.Deck {
		r.room.Edit(e, func(s *room.State) { s.Size, s.Color = r.deck.Size, r.deck.Color })
	}
}

func (r *revision) revised(keys []room.Key) []room.Key {
	var kept []room.Key
	for _, key := range keys {
		item, stays := *r.room.Item(key), true
		if r.ours(item.Prefab, &item.Traits) {
			item.Traits, stays = r.nextTraits()
		}
		if !stays {
			r.room.Discard([]room.Key{key})
			continue
		}
		item.Items = r.revised(item.Items)
		r.room.PutItem(key, item)
		kept = append(kept, key)
	}
	return kept
}

// nextTraits returns what the next card of the survey becomes, and false if it goes.
func (r *revision) nextTraits() (scene.Traits, bool) {
	card := r.cards[0]
	r.cards = r.cards[1:]
	if card.next == nil {
		return scene.Traits{}, false
	}
	t, row := card.traits, card.next
	t.Label, t.Text, t.Face, t.Image, t.Back, t.Color = row.Label, row.Text, row.Face, row.Image, row.Back, row.Color
	t.Size, t.Metadata = r.deck.Size, merged(t.Metadata, row.Metadata)
	return t, true
}
