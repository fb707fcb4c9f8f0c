package room

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room/catalog"
)

// Rewind makes the table what it was in an earlier room of its own history, which has been finished
// (rule R3). It goes by the table of kinds, so every feature's records go back. Disturbed says which decks
// and bags are to be shuffled. What belongs to the people stays.
func (r *Room) Rewind(earlier *Earlier, disturbed func(Key) bool) {
	then := earlier.room
	r.Announce(TableSet{}, "")
	r.loosen(then)
	r.removeLater(then)
	r.Configure(rewound(r.Settings(), then.Settings()))
	ids := r.newIDsFor(then)
	for _, s := range r.shelfOrder {
		switch facts := s.facts(); {
		case facts.name == kindEntity:
			for _, e := range then.parentsFirst() {
				r.restorePiece(e, ids[e.key])
			}
		case goesBack(facts):
			for _, key := range then.shelves[facts.name].keys(then) {
				if ref := (Ref{facts.name, key}); !reflect.DeepEqual(then.record(ref), r.record(ref)) {
					r.write(ref, then.record(ref))
				}
			}
		}
	}
	r.shuffleDisturbed(disturbed)
}

// goesBack leaves out the settings, which are the people's in part, and the texts, which follow their records.
func goesBack(f kindFacts) bool { return f.ofTable() && f.name != kindSettings && f.name != kindText }

func rewound(now, then Settings) Settings {
	now.Description, now.Table, now.Suggested, now.Snaps = then.Description, then.Table, then.Suggested, then.Snaps
	now.TeamsShare = now.TeamsShare && then.TeamsShare // partners had secrets from each other before they shared
	return now
}

// loosen ends all holds, and the links that were not there then, so that no step on the way makes a cycle.
func (r *Room) loosen(then *Room) {
	for e := range r.Entities() {
		r.Release(e)
		if was := then.entities[e.key]; e.parent != nil && (was == nil || was.ParentKey != e.ParentKey) {
			r.Place(e, nil, e.world)
		}
	}
}

func (r *Room) removeLater(then *Room) {
	for _, s := range slices.Backward(r.shelfOrder) {
		for _, key := range s.keys(r) {
			switch ref := (Ref{s.facts().name, key}); {
			case !goesBack(s.facts()) || then.record(ref) != nil:
			case ref.Kind != kindEntity:
				r.write(ref, nil)
			case r.entities[key].Kind() != catalog.Avatar:
				r.takeOff(r.entities[key])
			}
		}
	}
}

// newIDsFor draws an id for each card that not everyone could read. It goes by what everyone knew of them,
// since the order of their keys could tell which is which.
func (r *Room) newIDsFor(then *Room) map[Key]string {
	var secret []*Entity
	for e := range then.Entities() {
		if e.TwoSided() && e.secrecy().face != Everyone {
			secret = append(secret, e)
		}
	}
	slices.SortFunc(secret, func(a, b *Entity) int {
		return cmp.Or(cmp.Compare(b.seenBy, a.seenBy), cmp.Compare(cmp.Or(a.Cover, a.ID), cmp.Or(b.Cover, b.ID)))
	})
	ids := make(map[Key]string, len(secret))
	for _, e := range secret {
		ids[e.key] = r.NewID()
	}
	return ids
}

func (r *Room) restorePiece(was *Entity, newID string) {
	next, e := was.State, r.entities[was.key]
	next.placing = placing{}
	if newID != "" {
		next.ID, next.Cover = newID, ""
	}
	if r.Player(next.Claim.Player) == nil {
		next.Claim = Claim{}
	}
	if e != nil {
		next.placing, next.Animation = e.placing, e.Animation
		if reflect.DeepEqual(&next, &e.State) && e.Resting() {
			return
		}
	}
	if e != nil && (next.Local != e.Local || next.ParentKey != e.ParentKey) {
		next.placing = placing{count: e.placing.count + 1}
	}
	r.write(was.Ref(), &next)
	r.launch(r.entities[was.key], throw{})
}

func (r *Room) shuffleDisturbed(disturbed func(Key) bool) {
	for e := range r.Entities() {
		if !e.shuffles() || !disturbed(e.key) {
			continue
		}
		keys := slices.Clone(e.Items)
		secret := keys
		if e.Kind() == catalog.Deck && e.Exposed { // its top card is part of the table as it was
			secret = keys[:len(keys)-1]
		}
		r.Rand.Shuffle(len(secret), reflect.Swapper(secret))
		r.Edit(e, func(s *State) { s.Items, s.Edition = keys, s.Edition+1 })
	}
	for _, key := range r.shelves[kindItem].keys(r) {
		if item := *r.items[key]; len(item.Items) > 1 && !item.Infinite && disturbed(key) {
			item.Items = slices.Clone(item.Items)
			r.Rand.Shuffle(len(item.Items), reflect.Swapper(item.Items))
			r.PutItem(key, item)
		}
	}
}

// shuffles reports whether the entity holds items whose order could be another.
func (e *Entity) shuffles() bool { return len(e.Items) > 1 && !e.Infinite }

// Shuffles names the decks and bags in plain sight that a rewind to this room would shuffle.
func (p *Earlier) Shuffles(disturbed func(Key) bool) []words.Sentence {
	var names []words.Sentence
	for e := range p.room.Entities() {
		if e.seenBy == Everyone && e.shuffles() && disturbed(e.key) {
			names = append(names, e.Name())
		}
	}
	slices.SortFunc(names, func(a, b words.Sentence) int { return strings.Compare(a.Text, b.Text) })
	return names
}
