package intents

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"

	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

// searchOrder returns the indexes of a container's items in an order that tells nothing of theirs: by
// name, then by all else that a search shows. It also returns what is shown, by the container's index.
func (a *act) searchOrder(container *room.Entity) (order []int, shown [][]byte) {
	names := make([]string, len(container.Items))
	order, shown = make([]int, len(names)), make([][]byte, len(names))
	for i, key := range container.Items {
		item := a.viewer().Glimpse(a.unpacked(container, key))
		order[i], names[i] = i, item.Prefab+"\x00"+item.Label+"\x00"+item.Face+"\x00"+item.Text
		shown[i], _ = json.Marshal(item) // it was checked on the way in
	}
	slices.SortFunc(order, func(i, j int) int {
		return cmp.Or(cmp.Compare(names[i], names[j]), bytes.Compare(shown[i], shown[j]))
	})
	return order, shown
}

// pick returns the index of the item that the actor chose from a search, or else of the top one.
func (a *act) pick(container *room.Entity, chosen *int) (int, *Refusal) {
	if chosen == nil {
		return topIndex(container), nil
	}
	if no := a.permit(kind{permission: "peek"}); no != nil {
		return 0, no
	}
	if *chosen < 0 || *chosen >= len(container.Items) {
		return 0, refuse(Invalid, words.NoSuchItem(container.Name(), *chosen))
	}
	a.note(container, words.PickedItem(container.Name()))
	// Items that look alike can differ inside, so a fixed choice among them would tell which came first.
	order, shown := a.searchOrder(container)
	wanted := shown[order[*chosen]]
	alike := slices.DeleteFunc(order, func(i int) bool { return !bytes.Equal(shown[i], wanted) })
	return alike[a.room.Rand.IntN(len(alike))], nil
}

type search struct {
	header
	ID string `json:"id"`
}

func (in *search) apply(a *act) *Refusal {
	e, no := a.container(in.ID, evenLocked)
	if no != nil {
		return no
	}
	a.showItems(e)
	a.emit(room.Searched{}, e)
	a.note(e, words.Searched(e.Name()))
	return nil
}

// showItems puts all that a container holds in the result.
func (a *act) showItems(container *room.Entity) {
	order, _ := a.searchOrder(container)
	for _, i := range order {
		a.result.Items = append(a.result.Items, a.viewer().Glimpse(a.unpacked(container, container.Items[i])))
	}
}

// peek shows the actor a face-down piece, or the top card of a deck, and tells everyone that it did.
type peek search

func (in *peek) apply(a *act) *Refusal {
	e, no := a.findAllowed(in.ID, evenLocked)
	if no != nil {
		return no
	}
	item := e.AsItem()
	if !e.TwoSided() {
		if _, no := a.deck(in.ID, evenLocked); no != nil {
			return no
		}
		item = a.unpacked(e, e.Items[topIndex(e)])
	}
	a.result.Items = []scene.Entity{a.viewer().Glimpse(item)}
	a.emit(room.Peeked{}, e)
	a.note(e, choose(e.TwoSided(), words.Peeked, words.PeekedAtTop)(e.Name()))
	return nil
}
