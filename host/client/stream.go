package client

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/baize/baize/internal/net/mirror"
	"github.com/baize/baize/room/scene"
)

var (
	// ErrNotHeld means that the entity is neither held by this player nor their avatar.
	ErrNotHeld = errors.New("this player does not hold that entity")
	// ErrBadPose means a number that is not finite, or a rotation of zero.
	ErrBadPose = errors.New("a pose needs finite numbers and a rotation that is not zero")
)

// streamKey names what a pose is for: an entity, or else the marker with this stream number.
type streamKey struct {
	entity string
	marker uint32
}

type outgoing struct {
	pose      scene.Pose
	sendsLeft int
}

// Carry sends the world pose of a held entity, or of this player's avatar. It never blocks, and
// may be called as often as you like: at most 60 datagrams a second go out.
func (c *Client) Carry(id string, world scene.Pose) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	key := streamKey{entity: id}
	if _, ok := c.streamOf(key); !ok || id == "" {
		return ErrNotHeld
	}
	world, err := normalized(world)
	if err != nil {
		return err
	}
	if id == c.replica.Player(c.player).Avatar {
		world = c.replica.World(c.replica.Entity(id).Parent).Localize(scene.Transform{Pose: world}).Pose
	}
	c.stream(key, world)
	return nil
}

// Move carries a held entity to a world pose in a straight line, and returns when the host has it
// there, or has had every chance to: it keeps a piece above the table.
func (c *Client) Move(ctx context.Context, id string, to scene.Pose, duration time.Duration) error {
	to, err := normalized(to)
	if err != nil {
		return err
	}
	entity, _ := c.Entity(id)
	ticker := time.NewTicker(frame)
	defer ticker.Stop()
	longestWait := duration + sends*repeatAfter + 2*c.Stats().RoundTrip
	for start := time.Now(); ; {
		pose, elapsed := to, time.Since(start)
		if elapsed < duration {
			pose = between(entity.World.Pose, to, float64(elapsed)/float64(duration))
		}
		if err := c.Carry(id, pose); err != nil {
			return err
		}
		if elapsed >= duration {
			now, _ := c.Entity(id)
			arrived := now.World.Position.Sub(to.Position).Len() < 0.005 && now.World.Rotation.Angle(to.Rotation) < 0.01
			if arrived || elapsed >= longestWait {
				return nil
			}
		}
		select {
		case <-ticker.C:
		case <-c.done:
			return c.Err()
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}

// Point shows this player's pointer, in world space, or a hand, in the space of the avatar's
// parent. A nil pose hides it.
func (c *Client) Point(kind scene.MarkerKind, pose *scene.Pose) error {
	kinds := scene.MarkerKinds()
	index := slices.Index(kinds[:], kind)
	if index < 0 {
		return fmt.Errorf("%q is not a kind of marker", kind)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	s, key := &c.sender, streamKey{marker: uint32(index)}
	if pose == nil {
		if s.poses[key] != nil {
			delete(s.poses, key)
			s.input.Markers &^= 1 << index
			s.markerSends = sends
			c.sendBy(s.nextSlot)
		}
		return nil
	}
	unit, err := normalized(*pose)
	if err == nil {
		s.input.Markers |= 1 << index
		c.stream(key, unit)
	}
	return err
}

func (c *Client) stream(key streamKey, pose scene.Pose) {
	if out := c.sender.poses[key]; out == nil || out.pose != pose {
		c.sender.poses[key] = &outgoing{pose, sends}
		c.sendBy(c.sender.nextSlot)
	}
}

func (c *Client) streamOf(key streamKey) (uint32, bool) {
	if key.entity == "" {
		return key.marker, true
	}
	if e := c.replica.Entity(key.entity); e != nil && e.Stream != 0 {
		return e.Stream, true
	}
	return 0, false
}

func normalized(pose scene.Pose) (scene.Pose, error) {
	length := pose.Rotation.Len()
	if sum := length + pose.Position.Len(); length < 1e-9 || math.IsNaN(sum) || math.IsInf(sum, 0) {
		return pose, ErrBadPose
	}
	pose.Rotation = pose.Rotation.Normalize()
	return pose, nil
}

func between(from, to scene.Pose, t float64) scene.Pose {
	quat := func(q scene.Quat) mgl64.Quat { return mgl64.Quat{W: q[3], V: mgl64.Vec3{q[0], q[1], q[2]}} }
	a, b := quat(from.Rotation), quat(to.Rotation)
	if a.Dot(b) < 0 {
		b = b.Scale(-1)
	}
	q := mgl64.QuatSlerp(a, b, t)
	return scene.Pose{
		Position: from.Position.Add(to.Position.Sub(from.Position).Mul(t)),
		Rotation: scene.Quat{q.X(), q.Y(), q.Z(), q.W},
	}
}

// keepStreams forgets the poses of holds that have ended, and repeats the rest to a new connection.
func (c *Client) keepStreams(changes *mirror.Changes) {
	for _, change := range changes.Entities {
		if !change.Created && change.Now.Stream != change.Before.Stream {
			delete(c.sender.poses, streamKey{entity: change.Now.ID})
		}
	}
	for _, e := range changes.Deleted {
		delete(c.sender.poses, streamKey{entity: e.ID})
	}
	if changes.Update.Reset {
		for _, out := range c.sender.poses {
			out.sendsLeft = sends
			c.sendBy(c.sender.nextSlot)
		}
	}
}
