package main

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"strconv"
	"time"

	"github.com/baize/baize/host"
	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/history"
	"github.com/baize/baize/internal/physics/rigid"
	"github.com/baize/baize/internal/store"
	"github.com/baize/baize/internal/testing/crowd"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

// longGame plays game-night's rolls and drags by a clock of its own, and stores them as a host would.
type longGame struct {
	room     *room.Room
	referee  *intents.Referee
	recorder *history.Recorder
	dirty    map[room.Ref]bool
	entries  []store.Entry
	err      error
}

// play leaves a room in a data folder, whose game has gone on for a time up to now, and returns its id.
func (p *past) play(ctx context.Context, dir string, length time.Duration) (id string, err error) {
	if _, err := withServerIn(ctx, dir, crowd.Table(100), func(s *server) ([]figure, error) {
		id = s.room.ID
		return nil, nil
	}); err != nil {
		return "", err
	}
	db, err := store.Open(ctx, store.Options{Dir: dir})
	if err != nil {
		return "", err
	}
	defer db.Close()
	lease := store.Lease{Room: fmt.Sprintf("%x", sha256.Sum256([]byte(id)))}
	g, err := resumeGame(ctx, db, lease, time.Now().Add(-length))
	if err != nil {
		return "", err
	}
	defer g.room.Close()
	var players []string
	for seat := range crowd.Players {
		player, _ := g.referee.Admit(intents.Applicant{Name: "Guest", TokenHash: fmt.Sprint(seat)})
		players = append(players, player)
	}
	for rounds := length / crowd.Round; rounds > 0 && g.err == nil; rounds-- {
		g.round(players)
		if turning := g.recorder.Take(); turning != nil || rounds == 1 {
			change := g.change(turning)
			for _, e := range change.Journal {
				p.journal += float64(len(e.Data)) / 1e6
			}
			g.err = cmp.Or(g.err, db.Commit(ctx, lease, change))
			g.recorder.Stored()
		}
	}
	c, err := db.History(lease.Room).After(ctx, 0)
	for ; err == nil; c, err = db.History(lease.Room).After(ctx, c.Began) {
		p.history += float64(c.Bytes()) / 1e6
	}
	if !errors.Is(err, store.ErrNotFound) {
		return "", err
	}
	return id, g.err
}

func resumeGame(ctx context.Context, db *store.Store, lease store.Lease, start time.Time) (*longGame, error) {
	contents, err := db.Load(ctx, lease)
	if err != nil {
		return nil, err
	}
	records := map[room.Ref][]byte{}
	for _, record := range contents.Records {
		if key, err := strconv.ParseUint(record.Key, 10, 64); err == nil { // the others are the host's own
			records[room.Ref{Kind: record.Kind, Key: room.Key(key)}] = record.Data
		}
	}
	r, err := room.Decode(records, rand.New(rand.NewPCG(6, 0)))
	if err != nil {
		return nil, err
	}
	world, err := newWorld(ctx)
	if err != nil {
		return nil, err
	}
	r.Now = start.UnixMilli()
	limits := host.DefaultLimits()
	g := &longGame{room: r, referee: intents.NewReferee(r, limits.PerRoom), recorder: history.Resume(r, nil, limits.HistoryBytes), dirty: map[room.Ref]bool{}}
	g.recorder.Ready(true)
	r.Attach(world)
	return g, nil
}

// round leaves out the pointers and the path of a drag, of which nothing is stored.
func (g *longGame) round(players []string) {
	began := g.room.Now
	g.do(players[0], `{"type": "batch", "intents": [{"type": "roll", "id": "p0"}, {"type": "roll", "id": "p1"}]}`)
	for seat, player := range players {
		g.rest()
		g.room.Now = max(g.room.Now, began+int64(seat+1)*crowd.Round.Milliseconds()/5)
		piece := g.room.Entity(crowd.OwnPiece(seat))
		above := scene.Pose{Position: piece.World().Position.Add(scene.Vec3{0, 1.2, 0}), Rotation: scene.Identity().Rotation}
		g.room.Stream(player, g.do(player, fmt.Sprintf(`{"type": "grab", "id": %q}`, piece.ID)).Stream, above)
		place, _ := json.Marshal(above.Position) // plain numbers
		g.do(player, fmt.Sprintf(`{"type": "release", "id": %q, "position": %s, "land": true}`, piece.ID, place))
	}
	g.rest()
	g.room.Now = began + crowd.Round.Milliseconds()
}

func (g *longGame) do(player, intent string) intents.Result {
	result := g.referee.Apply(player, intents.Parse([]byte(intent), host.DefaultLimits().PerRoom))
	if !result.OK {
		g.err = cmp.Or(g.err, fmt.Errorf("%s was refused: %s", intent, result.Message))
	}
	g.publish()
	return result
}

func (g *longGame) rest() {
	for g.room.Busy() && g.err == nil {
		g.room.Now += 1000 / rigid.TickRate
		g.err = g.room.Step()
		g.publish()
	}
}

func (g *longGame) publish() {
	g.referee.Publish(func(c *room.Changes) {
		for _, w := range c.Writes {
			g.dirty[w.Ref] = true
		}
		for _, ref := range c.Unstored {
			g.dirty[ref] = true
		}
		for _, e := range c.Moved {
			g.dirty[e.Ref()] = true
		}
		for _, entry := range c.Journal {
			data, err := json.Marshal(entry)
			g.entries, g.err = append(g.entries, store.Entry{N: entry.N, Data: data}), cmp.Or(g.err, err)
			g.recorder.Add(entry, len(data))
		}
	}, func() {})
}

func (g *longGame) change(turning *store.Turning) store.Change {
	change := store.Change{Journal: g.entries, History: turning}
	for ref := range g.dirty {
		data, err := g.room.Encode(ref)
		change.Records, g.err = append(change.Records, store.Record{Kind: ref.Kind, Key: fmt.Sprint(ref.Key), Data: data}), cmp.Or(g.err, err)
	}
	g.entries, g.dirty = nil, map[room.Ref]bool{}
	return change
}
