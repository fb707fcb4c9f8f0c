package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strconv"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/baize/baize/host/client"
	"github.com/baize/baize/internal/net/link"
	"github.com/baize/baize/internal/testing/crowd"
	"github.com/baize/baize/room/scene"
)

// tickets is the first thing that the spectators' worker is told.
type tickets struct {
	Link, Transport string
	Count           int
}

// audience plays one room of game-night, without spectators and then with BENCH_SPECTATORS of them.
func audience(ctx context.Context) ([]figure, error) {
	count, err := strconv.Atoi(cmp.Or(os.Getenv("BENCH_SPECTATORS"), "500"))
	if err != nil || count < 1 {
		return nil, fmt.Errorf("BENCH_SPECTATORS is %q, and not a number above 0", os.Getenv("BENCH_SPECTATORS"))
	}
	transport := cmp.Or(os.Getenv("BENCH_TRANSPORT"), link.WebRTC)
	night := evening{rooms: 20, playing: true, warmUp: crowd.Round / 4, window: crowd.Round / runs}
	amongMany, err := night.onBaize(ctx, transport)
	if err != nil {
		return nil, err
	}
	var room opened
	server, err := goWorker(ctx, "--host", order{Rooms: 1}, &room)
	if err != nil {
		return nil, err
	}
	defer server.stop()
	players, err := crowd.Join(ctx, room.Links, transport)
	if err != nil {
		return nil, err
	}
	defer players.Close()
	alone, err := playRound(ctx, server, players)
	if err != nil {
		return nil, err
	}

	spectators, err := goWorker(ctx, "--spectators", tickets{room.Links[0], transport, count}, new(string))
	if err != nil {
		return nil, err
	}
	defer spectators.stop()
	watched, err := playRound(ctx, server, players)
	if err != nil {
		return nil, err
	}
	n := float64(count)
	each := (watched.cpu - alone.cpu) / n
	figures := []figure{
		{what: "ms of CPU a second, each", baize: each, against: "a player in that room", other: alone.cpu / crowd.Players, mostRatio: 0.5},
		{what: "ms of CPU a second, each", baize: each, against: "a player among 20 rooms", other: amongMany.cpu / float64(night.rooms*crowd.Players), mostRatio: 0.5},
		{what: "MB each", baize: (watched.megabytes - alone.megabytes) / n},
	}
	seated := players.Seated(0)
	tail, err := timeReaction(ctx, seated[0], seated[1], crowd.OwnPiece(0), 3)
	if err != nil {
		return figures, err
	}
	return append(figures, figure{what: "ms of reaction at p95", baize: tail, most: reactionTarget}), compareTables(ctx, seated[1], spectators)
}

// compareTables has the spectators check that they see the pieces where a player does.
func compareTables(ctx context.Context, player *client.Client, spectators *worker) error {
	if err := player.Settle(ctx); err != nil {
		return err
	}
	places := map[string]scene.Pose{}
	for i := range 100 {
		piece, _ := player.Entity(fmt.Sprint("p", i))
		places[piece.ID] = piece.World.Pose
	}
	var fault string
	if err := spectators.ask(places, &fault); err != nil || fault != "" {
		return cmp.Or(err, errors.New(fault))
	}
	return nil
}

// playRound measures one whole round, since no part of it is like another in a single room. Its
// megabytes are the server's resident set.
func playRound(ctx context.Context, server *worker, players *crowd.Crowd) (cost, error) {
	var before, after time.Duration
	var end gauges
	err := errors.Join(server.ask("cpu", &before), players.Play(ctx, crowd.Round), server.ask("cpu", &after), server.ask("gauges", &end))
	for seat, p := range players.Seated(0) { // the round may have ended in the middle of a drag
		err = errors.Join(err, p.Sync(ctx))
		if piece, _ := p.Entity(crowd.OwnPiece(seat)); piece.HeldBy != "" {
			_, refused := p.Do(ctx, client.Intent{"type": "release", "id": piece.ID, "land": true})
			err = errors.Join(err, refused)
		}
	}
	return cost{cpu: milliseconds(after-before) / crowd.Round.Seconds(), megabytes: end.Resident / 1e6}, err
}

// spectatorsRole watches a room on many connections. Told where the pieces are, it answers with what
// any of them has wrong.
func spectatorsRole(ctx context.Context) error {
	questions, answers := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	var wanted tickets
	if err := questions.Decode(&wanted); err != nil {
		return err
	}
	spectators := make([]*client.Client, wanted.Count)
	var group errgroup.Group
	group.SetLimit(8)
	for i := range spectators {
		group.Go(func() (err error) {
			spectators[i], err = client.Join(ctx, wanted.Link, client.Options{Name: fmt.Sprint("Fan ", i), Spectate: true, Transport: wanted.Transport})
			return err
		})
	}
	if err := errors.Join(group.Wait(), answers.Encode("")); err != nil {
		return err
	}
	var places map[string]scene.Pose
	if err := questions.Decode(&places); err != nil {
		return err
	}
	group.SetLimit(-1)
	for _, c := range spectators {
		defer c.Close()
		group.Go(func() error { return checkPlaces(ctx, c, places) })
	}
	if err := group.Wait(); err != nil {
		return answers.Encode(err.Error())
	}
	return answers.Encode("")
}

func checkPlaces(ctx context.Context, c *client.Client, places map[string]scene.Pose) error {
	if err := c.Settle(ctx); err != nil {
		return err
	}
	if loss := c.Stats().Loss; loss > 0.01 {
		return fmt.Errorf("a spectator has lost %.0f%% of the snapshots", 100*loss)
	}
	for id, want := range places {
		if got, _ := c.Entity(id); !near(got.World.Pose, want) {
			return fmt.Errorf("a spectator has %s at %v, and not %v", id, got.World.Pose, want)
		}
	}
	return nil
}
