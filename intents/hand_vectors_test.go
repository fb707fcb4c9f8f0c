package intents_test

import (
	"cmp"
	"slices"
	"testing"

	"github.com/baize/baize/internal/testing/roomtest"
	"github.com/baize/baize/room/scene"
)

// handVector is a seat's replica, and the order in which the host has that seat's cards.
type handVector struct {
	Seat     scene.SeatView `json:"seat"`
	Entities []scene.View   `json:"entities"`
	Hand     []string       `json:"hand"`
}

func TestHandVectorsAreCurrent(t *testing.T) {
	var vectors []any
	for _, seat := range scene.Seats() {
		tb := open(t, &scene.Scene{Entities: []scene.Entity{roomtest.Deck("deck", "AS", "2S", "3S", "4S")}})
		who := map[scene.Seat]string{"white": "owner", "red": "red", "blue": "blue"}[seat]
		if who == "" {
			who = "watcher"
			tb.does(who, `{"type": "seat", "seat": %q}`, seat)
		}
		drawn := tb.does(who, `{"type": "draw", "id": "deck", "count": 4}`).IDs
		tb.does(who, `{"type": "arrange", "ids": [%q, %q]}`, drawn[2], drawn[0])

		seats := tb.Viewer(tb.players[who]).Settings().Seats
		v := handVector{Seat: seats[slices.IndexFunc(seats, func(s scene.SeatView) bool { return s.Seat == seat })]}
		v.Seat.Player = ""
		// The host's ids are random, so each card goes by its face.
		for _, view := range tb.views(who) {
			if view.Hand != "" {
				card := scene.View{ID: view.Face, Prefab: view.Prefab, Placement: view.Placement}
				card.Hand = view.Hand
				v.Entities = append(v.Entities, card)
			}
		}
		slices.SortFunc(v.Entities, func(a, b scene.View) int { return cmp.Compare(a.ID, b.ID) })
		for _, card := range tb.Hand(seat) {
			v.Hand = append(v.Hand, card.Face)
		}
		vectors = append(vectors, v)
	}
	checkVectors(t, "testdata/hands.json", vectors)
}
