package intents

import (
	"fmt"
	"slices"
	"strings"

	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// packSecrets returns a scene's pieces with what its hands and hidden zones kept secret packed away,
// since a table takes neither from a file. Each hand becomes a face-down pile. The hidden pieces go
// into a bag for each group of seats, inside one bag that shows no count of them.
func (a *act) packSecrets(s *scene.Scene) (open *scene.Assembly, packed []scene.Entity, no *Refusal) {
	if !slices.ContainsFunc(s.Zones, func(z scene.Zone) bool { return z.Kind == scene.Hidden || z.Kind == scene.Hand }) &&
		!slices.ContainsFunc(s.Entities, func(e scene.Entity) bool { return e.Hand != "" }) {
		return &scene.Assembly{Entities: slices.Clone(s.Entities), Joints: s.Joints}, nil, nil
	}
	zones := slices.DeleteFunc(slices.Clone(s.Zones), func(z scene.Zone) bool { return z.Kind == scene.Fog }) // it comes along
	// A room of its own says what is secret, by the rules that the file was saved under.
	r, repairs, err := room.New(&scene.Scene{Table: s.Table, Entities: s.Entities, Joints: s.Joints, Zones: zones}, a.room.Rand)
	if err != nil {
		return nil, nil, buildRefusal(err)
	}
	a.warn(repairs...)
	for _, seat := range scene.AllSeats() {
		if hand := r.Hand(seat); len(hand) > 0 {
			packed = append(packed, pileOf(r, hand, words.Capital(string(seat))+"'s hand"))
		}
	}
	if len(packed) > 0 {
		a.warn("The file's hands lie face down, each in a pile that you have claimed.")
	}
	if bags := a.bagHidden(r); len(bags) > 0 {
		packed = append(packed, scene.Entity{Prefab: "bag", Traits: scene.Traits{Label: "Hidden pieces"}, Contents: bags})
		a.warn("What the file kept hidden is in the bag “Hidden pieces”, which you have claimed.")
	}
	for i := range packed {
		packed[i].ID = a.room.NewID()
	}
	saved := r.Save()
	return &scene.Assembly{Entities: saved.Entities, Joints: saved.Joints}, packed, nil
}

// pileOf takes cards out of a room. They have the size that they had, and not that of their pile.
func pileOf(r *room.Room, cards []*room.Entity, label string) scene.Entity {
	size := cards[0].Shape().Times(cards[0].World().Scale)
	pile := scene.Entity{Prefab: "deck", FaceUp: new(false), Traits: scene.Traits{Label: label, Size: &size, Pile: true}}
	r.Rand.Shuffle(len(cards), func(i, j int) { cards[i], cards[j] = cards[j], cards[i] })
	for _, card := range cards {
		item := r.Item(r.Stow(card)).Entity
		item.Size = new(card.Shape())
		pile.Contents = append(pile.Contents, item)
	}
	return pile
}

// bagHidden takes out of a room what some seats cannot see. So it does with the loose tiles and decks in
// a hand zone, which Tabletop Simulator hides there as it does cards.
func (a *act) bagHidden(r *room.Room) (bags []scene.Entity) {
	hands := slices.DeleteFunc(slices.Collect(r.Zones()), func(z *scene.Zone) bool { return z.Kind != scene.Hand })
	seenBy := map[*room.Entity]room.Audience{}
	var tops []*room.Entity
	for _, e := range slices.SortedStableFunc(r.Entities(), func(p, q *room.Entity) int { return p.Depth() - q.Depth() }) {
		audience, inherited := seenBy[e.Parent()]
		if !inherited {
			audience = e.SeenBy()
		}
		if at := slices.IndexFunc(hands, func(z *scene.Zone) bool { return z.Contains(e.World().Position) }); at >= 0 &&
			e.Parent() == nil && !e.Locked && !e.Scenery && e.Kind() != catalog.Chip {
			audience &= room.Only(hands[at].Seats...)
		}
		if audience != room.Everyone {
			seenBy[e] = audience
			if !inherited {
				tops = append(tops, e)
			}
		}
	}
	detached := 0
	for _, top := range tops {
		detached += choose(top.Parent() != nil, 1, 0)
		r.Place(top, nil, top.World())
		for member := range top.Subtree() {
			r.Edit(member, func(s *room.State) { s.Locked, s.Scenery = s.Locked || s.Scenery, false })
		}
	}
	if detached > 0 {
		a.warn(fmt.Sprintf("Hidden pieces that were attached to others are detached (%d).", detached))
	}
	a.cutJointsToTheOpen(r, seenBy)
	bagOf := map[room.Audience]int{}
	for _, top := range tops {
		if r.At(top.Key()) == nil { // it went with one that it is jointed to
			continue
		}
		if _, made := bagOf[seenBy[top]]; !made {
			bagOf[seenBy[top]] = len(bags)
			bags = append(bags, scene.Entity{Prefab: "bag", Traits: scene.Traits{Label: "Hidden for " + seatsOf(seenBy[top])}})
		}
		bag := &bags[bagOf[seenBy[top]]]
		bag.Contents = append(bag.Contents, r.Unpack([]room.Key{r.StowWhole(top)})...)
	}
	return bags
}

func (a *act) cutJointsToTheOpen(r *room.Room, hidden map[*room.Entity]room.Audience) {
	cut := 0
	for e := range r.Entities() {
		for _, j := range r.JointsOf(e) {
			_, one := hidden[r.At(j.Ends[0])]
			_, other := hidden[r.At(j.Ends[1])]
			if one != other {
				r.Disconnect(j)
				cut++
			}
		}
	}
	if cut > 0 {
		a.warn(fmt.Sprintf("Joints between hidden pieces and others are left out (%d).", cut))
	}
}

func seatsOf(audience room.Audience) string {
	var seats []string
	for _, seat := range scene.AllSeats() {
		if audience.Has(seat) {
			seats = append(seats, string(seat))
		}
	}
	return choose(len(seats) > 0, strings.Join(seats, ", "), "nobody")
}
