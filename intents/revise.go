package intents

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

// revision brings one sheet's cards up to date. Everyone may know both versions of the sheet, so no
// hand, pile or bag may show that it held a card that was cut: it gets one from the deck instead,
// and the deck shrinks by the same number wherever the cut cards were.
//
// Every card is stamped with the new version, changed or not. So whether a later undo is refused
// does not tell which card has moved since.
type revision struct {
	*act
	from, to version
	// pieces are the sheet's cards and decks.
	pieces []*piece

	sets []*cardSet
	// strays belong to no whole deck, like the copy of a single card.
	strays []*piece

	// shows is whether a secret cut may let someone see a card for the first time.
	hasSecretCuts, shows bool
}

// cardSet is one whole deck, with its cards wherever they are.
type cardSet struct {
	// home is nil if the deck is gone.
	home  *piece
	cards []*piece

	// cut cards that are secret and away from home are gaps. Spares and added cards fill them.
	kept, cut, gaps, spares []*piece
	added                   []scene.Entity
	// marks is whether the new backs would tell some cards from others in a way that the old did not.
	marks bool
}

func rowOf(p *piece) string { return p.Tagged(scene.RowKey) }

func (a *act) newRevision(c *census, from, to version) *revision {
	r := &revision{act: a, from: from, to: to, pieces: c.bySheet[from.Key]}
	decks := map[string]*piece{}
	for _, p := range slices.Concat(r.pieces, c.table) {
		if p.isHome() && p.ID != "" && p.outermost() != nil {
			decks[p.ID] = p
		}
	}
	sets := map[*piece]*cardSet{}
	setOf := func(home *piece) *cardSet {
		if sets[home] == nil {
			sets[home] = &cardSet{home: home}
			r.sets = append(r.sets, sets[home])
		}
		return sets[home]
	}
	for _, p := range r.pieces {
		switch inRoom := p.outermost() != nil; {
		case p.isHome():
			setOf(p)
		case p.Prefab != "card":
		case inRoom && decks[p.Home] != nil:
			setOf(decks[p.Home]).cards = append(setOf(decks[p.Home]).cards, p)
		case p.holder.isHome():
			setOf(p.holder).cards = append(setOf(p.holder).cards, p)
		default:
			r.strays = append(r.strays, p)
		}
	}
	r.sortOutStrays()
	return r
}

// sortOutStrays leaves another deck its few cards of the sheet. With no deck in sight, the strays
// are what is left of one.
func (r *revision) sortOutStrays() {
	r.sets = slices.DeleteFunc(r.sets, func(s *cardSet) bool {
		few := s.home.Tagged(scene.SheetKey) != r.from.Key && len(s.cards) < r.from.total
		if few {
			r.strays = append(r.strays, s.cards...)
		}
		return few
	})
	if !slices.ContainsFunc(r.sets, func(s *cardSet) bool { return r.knowsOf(s.home) }) {
		r.sets = append(r.sets, &cardSet{cards: slices.DeleteFunc(slices.Clone(r.strays), func(p *piece) bool { return p.outermost() == nil })})
		r.strays = slices.DeleteFunc(r.strays, func(p *piece) bool { return p.outermost() != nil })
	}
}

// knowsOf reports whether the actor knows of a piece, or of what it is inside.
func (a *act) knowsOf(p *piece) bool { return p.outermost() != nil && a.knows(p.outermost()) }

func (s *cardSet) isAway(card *piece) bool {
	return !card.isPublic() && (s.home == nil || card.holder != s.home)
}

// plan decides what becomes of each card. Whether it refuses depends on nothing that is secret.
func (r *revision) plan() *Refusal {
	var possible []*cardSet
	for _, s := range r.sets {
		r.planSet(s)
		switch {
		case !slices.ContainsFunc(s.cards, s.isAway) || (!s.marks && len(s.gaps) <= len(s.spares)+len(s.added)):
			possible = append(possible, s)
		case s.home == nil || r.knowsOf(s.home):
			return refuse(Invalid, words.SheetWouldReveal(r.from.Label))
		}
	}
	r.sets = possible // a refusal would tell of a hidden deck, so that one waits for the next update
	for _, s := range r.sets {
		if slices.ContainsFunc(s.cut, func(card *piece) bool { return !card.isPublic() }) && (s.home == nil || s.home.outermost() != nil) {
			r.hasSecretCuts, r.shows = true, r.shows || slices.ContainsFunc(s.cards, mayBeWatched)
		}
	}
	return nil
}

// mayBeWatched reports whether someone may be looking at a secret card, or at the top of its deck.
func mayBeWatched(card *piece) bool {
	e := card.outermost()
	return !card.isPublic() && (e.Hand != "" || e.Exposed || (e == card.onTable && e.SeenBy() != room.Everyone))
}

// wanted returns how many cards of each row a set should have. It keeps the copies that were added by
// hand, and decks that were shuffled together stay that many.
func (r *revision) wanted(s *cardSet) map[string]int {
	has, wanted, decks := map[string]int{}, map[string]int{}, max(len(s.cards)/r.from.total, 1)
	for _, card := range s.cards {
		has[rowOf(card)]++
	}
	for key, row := range r.to.rows {
		wanted[key] = decks * row.count
		if before, known := r.from.rows[key]; known {
			wanted[key] += max(has[key]-decks*before.count, 0)
		}
	}
	return wanted
}

func (r *revision) planSet(s *cardSet) {
	wanted, becomes, severalBacks := r.wanted(s), map[back]back{}, r.to.hasSeveralBacks()
	// The cards that all can see are kept first, and the others in no order that tells their places.
	order := slices.Clone(s.cards)
	r.room.Rand.Shuffle(len(order), reflect.Swapper(order))
	slices.SortStableFunc(order, func(p, q *piece) int { return choose(q.isPublic(), 1, 0) - choose(p.isPublic(), 1, 0) })
	for _, card := range order {
		key := rowOf(card)
		if wanted[key] == 0 {
			s.cut, s.marks = append(s.cut, card), s.marks || (!card.isPublic() && severalBacks)
			if s.isAway(card) {
				s.gaps = append(s.gaps, card)
			}
			continue
		}
		wanted[key]--
		s.kept = append(s.kept, card)
		if !card.isPublic() && !s.isAway(card) {
			s.spares = append(s.spares, card)
		}
		now, next := backOf(&card.Traits), backOf(new(r.revised(card)))
		if other, seen := becomes[now]; seen && other != next {
			s.marks = true
		}
		becomes[now] = next
	}
	for _, row := range r.to.Rows {
		s.added = append(s.added, slices.Repeat([]scene.Entity{r.to.rows[row.Key].card}, wanted[row.Key])...)
	}
}

// revised returns what a card whose row stays becomes. What was edited on the table is kept, unless the
// sheet has changed the same thing.
func (r *revision) revised(card *piece) scene.Traits {
	t, next := card.Traits, r.to.rows[rowOf(card)].card.Traits
	last := r.from.rows[rowOf(card)].card.Traits
	if last.Metadata == nil || string(last.Metadata[scene.VersionKey]) != string(t.Metadata[scene.VersionKey]) {
		last = t // an undo or a reset has brought back another version
	}
	t.Label, t.Text, t.Face = revisedField(t.Label, last.Label, next.Label), revisedField(t.Text, last.Text, next.Text), revisedField(t.Face, last.Face, next.Face)
	t.Image, t.Back, t.Color = revisedField(t.Image, last.Image, next.Image), revisedField(t.Back, last.Back, next.Back), revisedField(t.Color, last.Color, next.Color)
	t.Fields = revisedField(t.Fields, last.Fields, next.Fields)
	t.Size, t.Metadata = revisedField(t.Size, r.from.CardSize(), r.to.CardSize()), merged(t.Metadata, next.Metadata)
	return t
}

func revisedField[T any](now, last, next T) T {
	return choose(reflect.DeepEqual(last, next), now, next)
}

// carryOut changes the census, and returns the cards that have no deck to go into.
func (r *revision) carryOut() (homeless []scene.Entity) {
	for _, s := range r.sets {
		for _, card := range s.kept {
			card.Traits = r.revised(card)
		}
		for _, card := range s.cut {
			card.gone = true
		}
		r.fillGaps(s)
		for _, card := range s.cards {
			card.touch()
			if card.holder != nil && card.holder.Pile {
				r.reviseDeck(card.holder)
			}
		}
		if s.home == nil {
			homeless = s.added
		} else {
			r.takeIn(s)
		}
	}
	r.reviseStrays()
	return homeless
}

// fillGaps gives each gap the face of a card that is drawn at random from the spares and the added ones.
func (r *revision) fillGaps(s *cardSet) {
	for _, gap := range s.gaps {
		var face scene.Traits
		if i := r.room.Rand.IntN(len(s.spares) + len(s.added)); i < len(s.spares) {
			face, s.spares[i].gone = s.spares[i].Traits, true
			s.spares = slices.Delete(s.spares, i, i+1)
		} else {
			i -= len(s.spares)
			face = s.added[i].Traits
			s.added = slices.Delete(s.added, i, i+1)
		}
		gap.Label, gap.Text, gap.Face, gap.Image, gap.Back, gap.Color = face.Label, face.Text, face.Face, face.Image, face.Back, face.Color
		gap.Fields = face.Fields
		gap.Size, gap.Metadata, gap.gone = revisedField(gap.Size, r.from.CardSize(), r.to.CardSize()), merged(gap.Metadata, face.Metadata), false
	}
}

// takeIn puts the added cards into the deck at random places. The others keep their order.
func (r *revision) takeIn(s *cardSet) {
	r.room.Rand.Shuffle(len(s.added), reflect.Swapper(s.added))
	old, added := s.home.contents, s.added
	var all []*piece
	for len(added) > 0 {
		if r.room.Rand.IntN(len(old)+len(added)) < len(old) {
			all, old = append(all, old[0]), old[1:]
		} else {
			all, added = append(all, &piece{Entity: added[0], holder: s.home}), added[1:]
		}
	}
	all = append(all, old...)
	if s.marks {
		r.room.Rand.Shuffle(len(all), reflect.Swapper(all))
	}
	s.home.contents, s.home.shuffled = all, s.marks
	if s.home.Tagged(scene.SheetKey) == r.from.Key {
		r.reviseDeck(s.home)
	}
	s.home.touch()
}

func (r *revision) reviseDeck(deck *piece) {
	deck.Size, deck.Color = revisedField(deck.Size, r.from.CardSize(), r.to.CardSize()), revisedField(deck.Color, r.from.color, r.to.color)
}

// reviseStrays keeps a secret one that is cut, having nothing to put in its place, and the back of one
// that a new back would give away.
func (r *revision) reviseStrays() {
	cuts := func(card *piece) bool { return r.to.rows[rowOf(card)].count == 0 }
	keepsBacks := r.to.hasSeveralBacks() || !r.to.hasAllRowsOf(r.from)
	for _, card := range r.strays {
		before := card.Traits
		if !cuts(card) {
			card.Traits = r.revised(card)
		} else {
			card.gone = card.isPublic()
			card.Metadata = merged(card.Metadata, r.to.stamp())
		}
		if keepsBacks && !card.isPublic() && card.outermost() != nil {
			card.Back, card.Color, card.Size = before.Back, before.Color, before.Size
		}
		card.touch()
	}
}

// back is what tells face-down cards apart.
type back struct {
	image scene.Image
	color string
}

func backOf(t *scene.Traits) back { return back{*cmp.Or(t.Back, &scene.Image{}), t.Color} }

// revertRevision takes an update back. Like the update it reaches into hands and hidden zones, so it
// asks for an owner in place of the gate.
func (a *act) revertRevision(s step) *Refusal {
	if !a.isOwner() {
		return refuse(Forbidden, words.OwnersOnly)
	}
	if s.Replaces && slices.ContainsFunc(a.history.done, func(later step) bool { return later.n > s.n && later.Irreversible }) {
		return refuse(Forbidden, words.WouldReveal)
	}
	for i := range slices.Backward(s.diffs) {
		d := &s.diffs[i]
		if d.Made != nil || d.Deleted != nil {
			if no := a.revert(d); no != nil {
				return no
			}
			continue
		}
		if e := a.room.At(d.Key); e != nil {
			a.room.Release(e)
		}
		inverse, ok := a.room.Inverse(d)
		if !ok {
			return changedSince()
		}
		a.room.Apply(inverse)
	}
	return nil
}
