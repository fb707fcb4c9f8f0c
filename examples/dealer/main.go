// Dealer is a bot that greets newcomers, and deals five cards face up when someone says "deal".
//
//	go run ./examples/dealer ROOM_LINK
package main

import (
	"context"
	"errors"
	"log"
	"os"
	"os/signal"
	"slices"
	"time"

	"github.com/baize/baize/host/client"
	"github.com/baize/baize/host/client/intent"
	"github.com/baize/baize/room/scene"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: dealer ROOM_LINK")
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	if err := run(ctx, os.Args[1]); !errors.Is(err, context.Canceled) {
		log.Fatal(err)
	}
}

func run(ctx context.Context, link string) error {
	c, err := client.Join(ctx, link, client.Options{Name: "Dealer", Events: true})
	if err != nil {
		return err
	}
	defer func() {
		leaving, cancel := context.WithTimeout(context.Background(), 3*time.Second)
		defer cancel()
		_ = c.Leave(leaving)
	}()

	// What comes before InSync is history, such as an old line that says "deal".
	for live := false; ; {
		event, err := c.Next(ctx)
		if err != nil {
			return err
		}
		switch {
		case event.Kind == client.InSync:
			live = true
		case event.Kind == client.PlayerJoined && event.Player.ID != c.Me().ID:
			err = say(ctx, c, "Hello, "+event.Player.Name+`! Say "deal" for five cards.`)
		case event.Kind == client.Logged && live && event.Line.Chat && event.Line.Text == "deal":
			err = deal(ctx, c)
		}
		if err != nil {
			_ = say(ctx, c, "I cannot: "+err.Error())
		}
	}
}

func say(ctx context.Context, c *client.Client, text string) error {
	_, err := c.Do(ctx, intent.Chat{Text: text})
	return err
}

func deal(ctx context.Context, c *client.Client) error {
	entities := c.Table().Entities
	index := slices.IndexFunc(entities, func(e client.Entity) bool { return e.Prefab == "deck" })
	if index < 0 {
		return errors.New("there is no deck")
	}
	deck := entities[index]
	if _, err := c.Do(ctx, intent.Shuffle{ID: deck.ID}); err != nil {
		return err
	}
	drawn, err := c.Do(ctx, intent.Draw{ID: deck.ID, Count: new(5)})
	if err != nil {
		return err
	}
	faceUp := scene.Pose{Position: deck.World.Position.Add(scene.Vec3{0, 0.5, 0}), Rotation: scene.Identity().Rotation}
	for _, card := range drawn.IDs {
		faceUp.Position[0] += 1.2
		if err := play(ctx, c, card, faceUp); err != nil {
			return err
		}
	}
	return say(ctx, c, "There you are.")
}

func play(ctx context.Context, c *client.Client, card string, to scene.Pose) error {
	grab, err := c.Do(ctx, intent.Grab{ID: card})
	if err != nil {
		return err
	}
	if err := c.Move(ctx, grab.Target, to, 200*time.Millisecond); err != nil {
		return err
	}
	_, err = c.Do(ctx, intent.Release{ID: grab.Target, Position: &to.Position, Rotation: &to.Rotation})
	return err
}
