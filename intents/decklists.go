package intents

import (
	"cmp"
	"slices"

	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// ImportDecklist is Import for decks that were made of lists. Their cards that have only a name take the
// face of a card of that name in the room. The first deck is shuffled, and becomes the actor's.
func ImportDecklist(s *scene.Scene, at scene.Vec3) Intent {
	return Intent{name: "spawn", kind: kinds["spawn"], action: &addDecklist{addScene{s, at}}}
}

type addDecklist struct{ addScene }

func (in *addDecklist) apply(a *act) *Refusal {
	s, pool := *in.scene, a.cardPool()
	s.Entities = slices.Clone(s.Entities)
	var unmatched []string
	var model *scene.Traits // gives all cards one back and one size, or they would be marked
	reported := map[string]bool{}
	for i := range s.Entities {
		deck := &s.Entities[i]
		deck.Contents = slices.Clone(deck.Contents)
		for j := range deck.Contents {
			card := &deck.Contents[j]
			switch found := pool[scene.CardKey(card.Label)]; {
			case card.Image != nil:
			case found != nil:
				card.Face, card.Text, card.Image, card.Fields, model = found.Face, found.Text, found.Image, found.Fields, cmp.Or(model, found)
			case !reported[card.Label]:
				unmatched, reported[card.Label] = append(unmatched, card.Label), true
			}
		}
	}
	for i := range s.Entities {
		if deck := &s.Entities[i]; model != nil && deck.Size == nil {
			deck.Size, deck.Color = model.Size, model.Color
			for j := range deck.Contents {
				deck.Contents[j].Back = model.Back
			}
		}
	}
	if len(s.Entities) > 0 {
		s.Entities[0].Shuffle, s.Entities[0].PlayedBy = true, a.actor.Seat
	}
	a.result.Unmatched = unmatched
	return (&addScene{&s, in.at}).apply(a)
}

// cardPool returns, by name, the cards with something on them that the actor sees or could search for.
// Another seat's own deck is left alone, and the log tells of a look into the rest.
func (a *act) cardPool() map[string]*scene.Traits {
	pool := map[string]*scene.Traits{}
	offer := func(item room.Item) {
		key := scene.CardKey(item.Label)
		better := pool[key] == nil || (pool[key].Image == nil && item.Image != nil)
		if item.Prefab == "card" && key != "" && better && (item.Image != nil || item.Text != "" || item.Face != "" || item.Fields != nil) {
			pool[key] = &item.Traits
		}
	}
	maySearch, searched := a.permit(kind{permission: "peek"}) == nil, room.Audience(0)
	for e := range a.room.Entities() {
		switch {
		case !a.knows(e) || e.Scenery:
		case e.Kind() == catalog.Card && e.Hand == "" && a.knowsFace(e):
			offer(e.AsItem())
		case len(e.Items) > 0 && maySearch && (e.PlayedBy == "" || e.PlayedBy == a.actor.Seat) && a.check(e, evenLocked) == nil:
			order, _ := a.searchOrder(e)
			for _, i := range order {
				offer(a.unpacked(e, e.Items[i]))
			}
			searched |= e.SeenBy()
		}
	}
	if searched != 0 {
		a.room.Note(searched, a.actor, words.MatchedList)
	}
	return pool
}
