package intents

import (
	"cmp"
	"math"
	"slices"

	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// tap gives cards a quarter turn clockwise, or takes it back. One that lies so already is left alone.
type tap struct {
	header
	IDs []string `json:"ids"`
	On  *bool    `json:"on"`
}

func (in *tap) apply(a *act) *Refusal {
	cards, no := a.cards(in.IDs, subtree)
	if no = first(needsOn(in.On), no); no != nil {
		return no
	}
	on := *in.On
	for _, card := range cards {
		if card.Tapped == on {
			continue
		}
		if card.WeldTop() != nil || card.Jointed() {
			return refuse(Invalid, words.CardAttached)
		}
		a.noteDeed("tap", card.ID)
		a.room.Release(card)
		pose := card.World().Pose
		pose.Rotation = scene.Turn(up, choose(on, -math.Pi/2, math.Pi/2)).Mul(pose.Rotation).Normalize()
		a.room.PlaceAt(card, pose)
		a.room.Edit(card, func(s *room.State) { s.Tapped, s.PlayedBy = on, cmp.Or(s.PlayedBy, a.actor.Seat) })
		if card.Parent() == nil {
			a.lower(card)
		}
		a.narrateTap(card, on)
	}
	return nil
}

func (a *act) narrateTap(card *room.Entity, on bool) {
	if a.trusted {
		return
	}
	a.room.NoteRun(card.SeenBy(), a.actor, choose(on, "tap", "untap"), func(run *room.Run, _ bool) (words.Sentence, bool) {
		run.Count++
		if run.Count == 1 {
			return choose(on, words.Tapped, words.Untapped)(card.Name()), false
		}
		return choose(on, words.TappedMany, words.UntappedMany)(run.Count), true
	})
}

// cards returns the cards that an intent names, each once.
func (a *act) cards(ids []string, c checks) ([]*room.Entity, *Refusal) {
	if len(ids) == 0 {
		return nil, refuse(Invalid, words.NeedsCards)
	}
	cards, named := make([]*room.Entity, 0, len(ids)), map[*room.Entity]bool{}
	for _, id := range ids {
		card, no := a.findAllowed(id, c)
		if no != nil {
			return nil, no
		}
		if card.Kind() != catalog.Card {
			return nil, refuse(Invalid, words.NotACard(card.Name()))
		}
		if !named[card] {
			cards, named[card] = append(cards, card), true
		}
	}
	return slices.Clip(cards), nil
}
