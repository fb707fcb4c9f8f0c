// Liars-dice referees one game of liar's dice for two, on the table of table.json. It prints the players' link.
//
//	go run . http://localhost:8080
package main

import (
	"context"
	_ "embed"
	"fmt"
	"log"
	"os"
	"slices"
	"strings"

	"github.com/baize/baize/host/client"
	"github.com/baize/baize/host/client/intent"
	"github.com/baize/baize/room/scene"
)

//go:embed table.json
var table string

var other = map[scene.Seat]scene.Seat{"red": "blue", "blue": "red"}

type referee struct {
	*client.Client
	speaker       scene.Seat // who bids next, or "" before the game
	bid           int        // 34 is three fours
	rolling, over bool
}

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: liars-dice SERVER_URL")
	}
	ctx := context.Background()
	room := must(client.Server{URL: os.Args[1]}.CreateRoom(ctx, table))
	r := referee{Client: must(client.Join(ctx, room.OwnerURL, client.Options{Name: "Referee", Seat: "white", Events: true}))}

	// The turn comes back to the referee after each bid, so the game waits while it is away.
	must(r.Do(ctx, intent.Turns{On: true, Order: []scene.Seat{"white"}, Enforce: new(true)}))
	for _, die := range r.dice("") {
		must(r.Do(ctx, intent.Own{ID: die.ID, WithLock: true}))
	}
	fmt.Println(room.URL)
	for !r.over {
		event := must(r.Next(ctx))
		back := event.Kind == client.InSync // it stands for any event that a lost connection has swallowed
		switch {
		case r.speaker == "":
			if r.seated("red") && r.seated("blue") {
				r.roll(ctx, "red")
			}
		case r.rolling && (back || event.Kind == client.Rolled && event.Game.Player == r.Me().ID):
			r.rolling = false
			_ = r.Settle(ctx) // a die has a value once it lies still
			r.ask(ctx)
		case !r.rolling && (back || event.Kind == client.TurnBegan) && r.Turns().Seat != r.speaker:
			r.judge(ctx)
		}
	}
	_ = r.Leave(ctx)
}

func (r *referee) roll(ctx context.Context, opener scene.Seat) {
	r.speaker, r.bid, r.rolling = opener, 0, true
	var rolls []intent.Intent
	for _, die := range r.dice("") {
		rolls = append(rolls, intent.Roll{ID: die.ID})
	}
	must(r.Do(ctx, intent.Batch{Intents: rolls}))
}

// ask shows the bid that stands, and gives the speaker the turn.
func (r *referee) ask(ctx context.Context) {
	must(r.Do(ctx, intent.Count{ID: "bid", To: new(float64(r.bid))}))
	must(r.Do(ctx, intent.EndTurn{To: r.speaker}))
}

func (r *referee) judge(ctx context.Context) {
	counter, _ := r.Entity("bid")
	switch bid := number(counter); {
	case bid == r.bid && bid > 0:
		r.call(ctx)
		return
	case bid > r.bid && bid > 10 && bid/10 <= len(r.dice("")) && bid%10 >= 1 && bid%10 <= 6:
		r.bid, r.speaker = bid, other[r.speaker]
	default:
		r.say(ctx, "%d is no bid: raise %d, or leave it to call.", bid, r.bid)
	}
	r.ask(ctx)
}

func (r *referee) call(ctx context.Context) {
	_ = r.Settle(ctx)
	found := len(slices.DeleteFunc(r.dice(""), func(die client.Entity) bool { return number(die) != r.bid%10 }))
	loser := r.speaker
	if found < r.bid/10 {
		loser = other[loser]
	}
	r.say(ctx, "The bid was %d × %d, and there are %d: %s loses a die.", r.bid/10, r.bid%10, found, loser)
	must(r.Do(ctx, intent.Delete{ID: r.dice(loser)[0].ID}))
	if r.over = len(r.dice(loser)) == 0; !r.over {
		r.roll(ctx, loser)
		return
	}
	r.say(ctx, "The winner is %s.", other[loser])
	must(r.Do(ctx, intent.Score{Seat: other[loser], By: 1}))
	must(r.Do(ctx, intent.Turns{On: false}))
}

// dice returns those that a seat has left, or with "" both seats'.
func (r *referee) dice(seat scene.Seat) []client.Entity {
	return slices.DeleteFunc(r.Table().Entities, func(e client.Entity) bool {
		owner, _, _ := strings.Cut(e.ID, "-")
		return other[scene.Seat(owner)] == "" || seat != "" && seat != scene.Seat(owner)
	})
}

func (r *referee) seated(seat scene.Seat) bool {
	return slices.ContainsFunc(r.Table().Players, func(p scene.Player) bool { return p.Seat == seat })
}

func (r *referee) say(ctx context.Context, format string, args ...any) {
	fmt.Printf(format+"\n", args...)
	must(r.Do(ctx, intent.Chat{Text: fmt.Sprintf(format, args...)}))
}

func number(e client.Entity) int {
	if e.Value == nil {
		return 0
	}
	return int(*e.Value)
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
