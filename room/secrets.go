package room

import (
	"cmp"
	"slices"

	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// secrecy is who knows of an entity, and who of its face.
type secrecy struct {
	valid        bool
	entity, face Audience
}

func (e *Entity) secrecy() secrecy { return secrecy{true, e.seenBy, e.seenBy & e.faceSeenBy()} }

func (s secrecy) widens(before secrecy) bool {
	return s.entity&^before.entity != 0 || s.face&^before.face != 0
}

// Reveals reports whether the resolved changes since the last commit show someone a piece or a face that
// was kept from them. A card that has gone into the given seat's hand is left out.
func (r *Room) Reveals(hand scene.Seat) bool {
	return slices.ContainsFunc(r.open.stale, func(e *Entity) bool {
		return !e.gone && e.known.valid && e.secrecy().widens(e.known) && (hand == "" || e.Hand != hand || e.Shown)
	})
}

// KnownTo reports whether a seat sees the entity, and did at the last commit if it existed then.
func (e *Entity) KnownTo(seat scene.Seat) bool {
	return e.seenBy.Has(seat) && (!e.known.valid || e.known.entity.Has(seat))
}

// Existed reports whether the entity was on the table at the last commit.
func (e *Entity) Existed() bool { return e.known.valid }

// LostTo reports whether a seat does not see the entity, though it did at the last commit or the entity is new.
func (e *Entity) LostTo(seat scene.Seat) bool {
	return !e.seenBy.Has(seat) && (!e.known.valid || e.known.entity.Has(seat))
}

// Uncovered reports whether an entity that a seat knew at the last commit, and whether its face, now
// shows to someone from whom it was kept.
func (e *Entity) Uncovered(seat scene.Seat) (piece, face bool) {
	if !e.known.valid || !e.known.entity.Has(seat) {
		return false, false
	}
	now := e.secrecy()
	return now.entity&^e.known.entity != 0, now.face&^e.known.face != 0
}

// FaceKnownTo reports whether a seat sees the entity's face, and did at the last commit. A rule whose
// answer depends on the face asks this, or a batch could turn a card over, learn from a refusal and be
// rolled back.
func (e *Entity) FaceKnownTo(seat scene.Seat) bool {
	return e.ShowsFace(seat) && e.known.valid && e.known.face.Has(seat)
}

// HasFace reports whether the entity is a card or a deck.
func (e *Entity) HasFace() bool { return e.Kind() == catalog.Card || e.Kind() == catalog.Deck }

// TwoSided reports whether the entity is one piece whose face is a secret while it lies face down: a
// card, or a tile, a token or the like that has a back of its own or asks to be hidden (rule V3).
func (e *Entity) TwoSided() bool { return twoSided(e.prefab, &e.Traits) }

// TwoSided reports whether the item will be two-sided on the table.
func (i *Item) TwoSided() bool {
	prefab, _ := catalog.Lookup(i.Prefab)
	return twoSided(prefab, &i.Traits)
}

func twoSided(prefab *catalog.Prefab, t *scene.Traits) bool {
	// The back of a piece that stands is no cover: anyone can walk round it.
	return prefab.Kind == catalog.Card || (prefab.CanHideFace() && (t.HideWhenFaceDown || (hasOwnBack(t) && !prefab.Upright)))
}

func hasOwnBack(t *scene.Traits) bool {
	return t.Back != nil && (t.Image == nil || *t.Back != *t.Image)
}

// HidesFace reports whether lying face down keeps anything of the entity secret.
func (e *Entity) HidesFace() bool { return e.TwoSided() || e.Kind() == catalog.Deck }

// ShowsFace reports whether a seat that sees the entity also sees its face (rule V3).
func (e *Entity) ShowsFace(seat scene.Seat) bool { return e.faceSeenBy().Has(seat) }

func (e *Entity) faceSeenBy() Audience {
	switch {
	case e.Hand != "" && !e.Shown:
		return e.handSeenBy
	case e.Hand == "" && !e.Exposed && e.HidesFace():
		return 0
	}
	return Everyone
}

// faceIsStale reports whether a piece that is put down or at rest lies otherwise than it is shown.
// Turning one while holding it shows nothing.
func (e *Entity) faceIsStale() bool {
	return e.HidesFace() && e.Hand == "" && e.hold.player == "" && e.Exposed != e.FacesUp()
}

func (r *Room) reviewFace(e *Entity) {
	if e.faceIsStale() {
		r.Edit(e, func(s *State) { s.Exposed = !s.Exposed })
	}
}

// Witnesses returns who sees, or saw, any part of what has changed since the last commit.
func (r *Room) Witnesses() Audience {
	var audience Audience
	seenBy := func(key Key) Audience {
		if e := r.entities[key]; e != nil {
			return e.seenBy | e.known.entity
		}
		return r.open.buried[key].known.entity
	}
	for _, w := range r.open.writes {
		if w.Fleeting() {
			continue
		}
		witnesses := Everyone
		switch w.Kind {
		case kindItem, kindText, kindLine: // its container, or what it tells of, has changed too
			continue
		case kindEntity:
			witnesses = seenBy(w.Key)
		}
		if sketch, isSketch := cmp.Or(w.After, w.Before).(*Sketch); isSketch {
			witnesses = r.SketchSeenBy(sketch)
		}
		for _, key := range w.Pieces() {
			witnesses &= seenBy(key)
		}
		audience |= witnesses
	}
	return audience
}

// HasSecretsFrom reports whether a seat has cards in its hand, or sees a piece or a record that another
// seat does not.
func (r *Room) HasSecretsFrom(seat, other scene.Seat) bool {
	if slices.ContainsFunc(r.fog.zones, func(f fogZone) bool { return f.admits.Has(seat) && !f.admits.Has(other) }) {
		return true
	}
	for audience, count := range r.hidden {
		if count > 0 && audience.Has(seat) && !audience.Has(other) {
			return true
		}
	}
	return len(r.hands[seat]) > 0 || slices.ContainsFunc(r.shelfOrder, func(s shelf) bool { return s.keepsFrom(seat, other) })
}

// Reserved reports whether a seat is empty and keeps an earlier holder's secrets (rule A8).
func (r *Room) Reserved(seat scene.Seat) bool {
	_, held := r.settings.Former[seat]
	return held && r.Seated(seat) == nil && r.HasSecretsFrom(seat, "")
}

func (r *Room) reservedSeats() Audience {
	var reserved Audience
	for seat := range r.settings.Former {
		if r.Reserved(seat) {
			reserved |= Only(seat)
		}
	}
	return reserved
}
