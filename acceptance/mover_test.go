//go:build acceptance

package acceptance

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/baize/baize/host/client"
	"github.com/baize/baize/room/scene"
)

// moved is how many pieces a mover has. Each keeps to a lane, away from the builders' blocks.
const moved = 3

// mover drags its pieces in turn, each time to another place, and after each drag looks whether the
// others are still where it was told that they are. Its changes are the drags that were answered ok.
type mover struct {
	builder
	// moves may be read after finish.
	moves []move
}

type move struct {
	id       string
	to       scene.Vec3
	answered time.Time
}

// nthMove comes back to a place only after eleven moves of that piece.
func nthMove(n int) move {
	return move{id: fmt.Sprint("piece", n%moved), to: scene.Vec3{float64(n/moved%11 - 5), 0.6, -2 - 2*float64(n%moved)}}
}

// moversPieces has one that stays where it is let go, and others that fall a little.
func moversPieces() (pieces []scene.Entity) {
	for n := range moved {
		first := nthMove(n)
		piece := scene.Entity{ID: first.id, Prefab: "block"}
		piece.Position = new(first.to.Add(scene.Vec3{-1, 0, 0}))
		pieces = append(pieces, piece)
	}
	pieces[0].BodyType = scene.Kinematic
	return pieces
}

func (p *process) move(c *client.Client) *mover {
	m := &mover{}
	p.repeat(&m.builder, func(int, string) (string, error) { return "", m.drag(p.Context(), c) })
	return m
}

func (m *mover) drag(ctx context.Context, c *client.Client) error {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Minute)
	defer cancel()
	next := nthMove(len(m.moves))
	if _, err := c.Do(ctx, client.Intent{"type": "grab", "id": next.id}); err != nil {
		return fmt.Errorf("grabbing %s: %w", next.id, err)
	}
	// This fails if a kill has ended the hold, and then so does the release.
	_ = c.Carry(next.id, scene.Pose{Position: next.to.Add(scene.Vec3{0, 1, 0}), Rotation: scene.Identity().Rotation})
	<-time.After(40 * time.Millisecond)
	still := scene.Vec3{}
	_, err := c.Do(ctx, client.Intent{"type": "release", "id": next.id, "position": next.to, "rotation": scene.Identity().Rotation, "velocity": still, "spin": still})
	if _, refused := errors.AsType[*client.RefusedError](err); refused {
		return m.checkTable(c, next.id)
	} else if err != nil {
		return fmt.Errorf("releasing %s: %w", next.id, err)
	}
	next.answered = time.Now()
	m.moves = append(m.moves, next)
	m.changes.Add(1)
	return m.checkTable(c, next.id)
}

// checkTable passes over the piece that was last in hand. After a crash the replica is the restarted host's state.
func (m *mover) checkTable(c *client.Client, inHand string) error {
	table := c.Table()
	for _, last := range m.moves[max(0, len(m.moves)-moved):] {
		if err := last.shownBy(table); err != nil && last.id != inHand {
			return err
		}
	}
	return nil
}

// checkHistory seeks to the last move before each kill, or before a hundred that are spread over them all.
func (m *mover) checkHistory(ctx context.Context, c *client.Client, kills []time.Time) error {
	for some := range slices.Chunk(kills, 1+(len(kills)-1)/100) {
		after, _ := slices.BinarySearchFunc(m.moves, some[0], func(m move, kill time.Time) int { return m.answered.Compare(kill) })
		last := m.moves[after-1]
		past, err := c.Past(ctx, client.Seek{At: last.answered.Add(time.Millisecond)})
		if err == nil {
			err = last.shownBy(past.Table)
		}
		if err != nil {
			return fmt.Errorf("in the history at %v: %w", last.answered, err)
		}
	}
	return nil
}

func (m move) shownBy(table client.Table) error {
	for _, e := range table.Entities {
		if at := e.World.Position; e.ID == m.id {
			if math.Hypot(at[0]-m.to[0], at[2]-m.to[2]) > 0.1 {
				return fmt.Errorf("%s was put down at %v, and is at %v", m.id, m.to, at)
			}
			return nil
		}
	}
	return fmt.Errorf("%s is gone", m.id)
}
