package main

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/baize/baize/host/client"
	"github.com/baize/baize/internal/testing/hosttest"
)

func TestGreetsAndDeals(t *testing.T) {
	cards := strings.Repeat(`{"prefab": "card", "face": "AS"},`, 7) + `{"prefab": "card", "face": "KH"}`
	link := hosttest.Room(t, `{"entities": [{"id": "deck", "prefab": "deck", "position": [0, 0.1, 0], "faceUp": false, "contents": [`+cards+`]}]}`)
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
	defer cancel()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	ann, err := client.Join(ctx, link, client.Options{Name: "Ann", Events: true})
	must(err)
	defer ann.Close()
	hears := func(want string) {
		t.Helper()
		for {
			event, err := ann.Next(ctx)
			must(err)
			if line := event.Line; line != nil && line.Chat && line.Name == "Dealer" {
				if !strings.HasPrefix(line.Text, want) {
					t.Fatalf("the dealer said %q, want %q", line.Text, want)
				}
				return
			}
		}
	}

	ended := make(chan error, 1)
	go func() { ended <- run(ctx, link) }()
	hears("Hello, Ann!")
	must(say(ctx, ann, "deal"))
	hears("There you are.")
	must(ann.Settle(ctx))

	faces := 0
	for _, e := range ann.Table().Entities {
		if e.Prefab == "card" && e.Face != "" && e.Hand == "" {
			faces++
		}
	}
	if deck, _ := ann.Entity("deck"); faces != 5 || deck.Count != 3 {
		t.Errorf("Ann sees %d faces, and %d cards in the deck", faces, deck.Count)
	}
	if cancel(); !errors.Is(<-ended, context.Canceled) {
		t.Error("the dealer did not end on request")
	}
}
