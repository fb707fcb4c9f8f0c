package intents

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"

	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// searchOrder returns the indexes of a container's items in an order that tells nothing of theirs: by
// name, then by all else that a search shows, and last by key, which no shuffle changes.
func (a *act) searchOrder(container *room.Entity) []int {
	names, shown := make([]string, len(container.Items)), make([][]byte, len(container.Items))
	order := make([]int, len(names))
	for i, key := range container.Items {
		item := a.viewer().Glimpse(a.unpacked(container, key))
		order[i], names[i] = i, item.Prefab+"\x00"+item.Label+"\x00"+item.Face+"\x00"+item.Text
		shown[i], _ = json.Marshal(item) // it was checked on the way in
	}
	slices.SortFunc(order, func(i, j int) int {
		return cmp.Or(cmp.Compare(names[i], names[j]), bytes.Compare(shown[i], shown[j]), cmp.Compare(container.Items[i], container.Items[j]))
	})
	return order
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
	return a.searchOrder(container)[*chosen], nil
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
	for _, i := range a.searchOrder(e) {
		a.result.Items = append(a.result.Items, a.viewer().Glimpse(a.unpacked(e, e.Items[i])))
	}
	a.note(e, words.Searched(e.Name()))
	return nil
}

// peek shows the actor a face-down card, or the top one of a deck, and tells everyone that it did.
type peek search

func (in *peek) apply(a *act) *Refusal {
	e, no := a.findAllowed(in.ID, evenLocked)
	if no != nil {
		return no
	}
	item := e.AsItem()
	if e.Kind() != catalog.Card {
		if _, no := a.deck(in.ID, evenLocked); no != nil {
			return no
		}
		item = a.unpacked(e, e.Items[topIndex(e)])
	}
	a.result.Items = []scene.Entity{a.viewer().Glimpse(item)}
	a.note(e, choose(e.Kind() == catalog.Card, words.Peeked, words.PeekedAtTop)(e.Name()))
	return nil
}
