package crowd

import (
	"context"
	"errors"
	"fmt"
	"math"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/baize/baize/host/client"
	"github.com/baize/baize/room/scene"
)

// Crowd is the players of some rooms, each of which holds a Table of 100 pieces.
type Crowd struct{ rooms [][Players]*client.Client }

// Join seats players in each room, and returns when all is at rest.
func Join(ctx context.Context, links []string, transport string) (*Crowd, error) {
	c := &Crowd{rooms: make([][Players]*client.Client, len(links))}
	var group errgroup.Group
	group.SetLimit(8)
	for i, link := range links {
		group.Go(func() (err error) {
			for seat := range Players {
				if c.rooms[i][seat], err = client.Join(ctx, link, client.Options{Name: "Guest", Transport: transport}); err != nil {
					return err
				}
			}
			return c.rooms[i][0].Settle(ctx)
		})
	}
	if err := group.Wait(); err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

// Seated returns the players of a room.
func (c *Crowd) Seated(room int) [Players]*client.Client { return c.rooms[room] }

// Close disconnects everyone.
func (c *Crowd) Close() {
	for _, players := range c.rooms {
		for _, p := range players {
			if p != nil {
				p.Close()
			}
		}
	}
}

// ErrLostDrag is what lost packets lead to: the next player has not seen a drag, or the host has ended it.
var ErrLostDrag = errors.New("a drag was lost")

// Play follows Plans for a time, or until an intent is refused. After a lost drag it plays on, and fails in the end.
func (c *Crowd) Play(ctx context.Context, duration time.Duration) error {
	timed, cancel := context.WithTimeout(ctx, duration)
	defer cancel()
	group, playing := errgroup.WithContext(timed)
	start := time.Now()
	var lost atomic.Pointer[error]
	lost.Store(new(error))
	every := func(share float64, offset time.Duration, act func(context.Context) error) {
		group.Go(func() error {
			for next := start.Add((time.Duration(share*float64(Round)) + offset) % Round); ; next = next.Add(Round) {
				select {
				case <-playing.Done():
					return nil
				case <-time.After(time.Until(next)):
				}
				if err := act(playing); errors.Is(err, ErrLostDrag) {
					lost.Store(&err)
				} else if err != nil && playing.Err() == nil {
					return err
				}
			}
		})
	}
	for i, plan := range Plans(len(c.rooms)) {
		players := c.rooms[i]
		every(plan.Roll, 0, func(ctx context.Context) error { return roll(ctx, players[0]) })
		for seat, share := range plan.Players {
			every(share, 0, func(ctx context.Context) error { return point(ctx, players[seat]) })
			every(share, dragStart, func(ctx context.Context) error {
				return drag(ctx, players[seat], players[(seat+1)%Players], OwnPiece(seat))
			})
		}
	}
	if err := errors.Join(group.Wait(), ctx.Err()); err != nil {
		return err
	}
	return *lost.Load()
}

func roll(ctx context.Context, p *client.Client) error {
	_, err := p.Do(ctx, client.Intent{"type": "batch", "intents": []client.Intent{{"type": "roll", "id": pieceID(0)}, {"type": "roll", "id": pieceID(1)}}})
	return err
}

// sweep gives the poses of one turn around a circle, which starts and ends above a place.
func sweep(ctx context.Context, place scene.Vec3, duration time.Duration, show func(scene.Pose) error) error {
	ticker := time.NewTicker(frame)
	defer ticker.Stop()
	for start := time.Now(); time.Since(start) < duration; {
		sin, cos := math.Sincos(2 * math.Pi * float64(time.Since(start)) / float64(duration))
		if err := show(scene.Pose{Position: place.Add(scene.Vec3{1.5 * sin, 1.2, 1.5 - 1.5*cos}), Rotation: scene.Identity().Rotation}); err != nil {
			return err
		}
		select {
		case <-ticker.C:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

func point(ctx context.Context, p *client.Client) error {
	err := sweep(ctx, scene.Vec3{}, pointTime, func(pose scene.Pose) error { return p.Point(scene.Pointer, &pose) })
	return errors.Join(err, p.Point(scene.Pointer, nil))
}

func drag(ctx context.Context, p, watcher *client.Client, id string) error {
	piece, _ := p.Entity(id)
	home := piece.World.Position
	if _, err := p.Do(ctx, client.Intent{"type": "grab", "id": id}); err != nil {
		return err
	}
	// Only on a machine that has stalled does it take a second turn.
	for seen, turns := false, 0; !seen; turns++ {
		if turns == mostTurns {
			return fmt.Errorf("%w: nobody saw %s move", ErrLostDrag, id)
		}
		if err := sweep(ctx, home, dragTime, func(pose scene.Pose) error {
			there, _ := watcher.Entity(id)
			seen = seen || there.World.Position[1] > home[1]+1
			return p.Carry(id, pose)
		}); errors.Is(err, client.ErrNotHeld) {
			return fmt.Errorf("%w: its player no longer holds %s", ErrLostDrag, id)
		} else if err != nil {
			return err
		}
	}
	result, err := p.Do(ctx, client.Intent{"type": "release", "id": id, "position": home.Add(scene.Vec3{0, 1.2, 0}), "land": true})
	if result.Reason == "not-held" {
		return fmt.Errorf("%w: %w", ErrLostDrag, err)
	}
	return err
}
