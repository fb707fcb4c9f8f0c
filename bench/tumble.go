package main

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/baize/baize/internal/physics"
	"github.com/baize/baize/internal/physics/rigid"
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

func tumble(ctx context.Context) ([]figure, error) {
	t, err := tumbleTrace(ctx)
	if err != nil {
		return nil, err
	}
	return t.compare(ctx, 4.3, 1.0/3)
}

var errRestless = errors.New("the table still moves after 30 s")

func newWorld(ctx context.Context) (*physics.World, error) {
	engine, err := physics.Load(ctx)
	if err != nil {
		return nil, err
	}
	return engine.NewWorld()
}

// thrownDice returns a table and then 200 of the catalog's d6, 0.8 apart and 2 to 4 above it, each
// with a speed of 5 units/s and a spin of 15 rad/s in random directions.
func thrownDice(random *rand.Rand) []rigid.Body {
	direction := func() scene.Vec3 {
		v := scene.Vec3{random.NormFloat64(), random.NormFloat64(), random.NormFloat64()}
		return v.Mul(1 / v.Len())
	}
	centred := scene.Identity().Pose
	d6, _ := catalog.Lookup("d6")
	bodies := []rigid.Body{{
		Kind:      rigid.Static,
		Pose:      scene.Pose{Position: scene.Vec3{0, -0.5, 0}, Rotation: centred.Rotation},
		Colliders: []rigid.Collider{{Size: scene.Vec3{48, 1, 32}, Pose: centred, Mass: 1, Friction: 0.5}},
	}}
	mass := d6.Density * d6.Size[0] * d6.Size[1] * d6.Size[2]
	for i := range 200 {
		bodies = append(bodies, rigid.Body{
			Pose: scene.Pose{
				Position: scene.Vec3{0.8*float64(i%20) - 7.6, between(random, 2, 4), 0.8*float64(i/20) - 3.6},
				Rotation: scene.Quat{random.NormFloat64(), random.NormFloat64(), random.NormFloat64(), random.NormFloat64()}.Normalize(),
			},
			Velocity: direction().Mul(5), Spin: direction().Mul(15), Tumbles: true,
			Colliders: []rigid.Collider{{Size: d6.Size, Pose: centred, Mass: mass, Friction: d6.Friction, Bounce: d6.Bounce}},
		})
	}
	return bodies
}

// tumbleTrace follows thrown dice in the host's physics engine until all sleep.
func tumbleTrace(ctx context.Context) (trace, error) {
	world, err := newWorld(ctx)
	if err != nil {
		return nil, err
	}
	defer world.Close()
	var bodies []state
	for i, body := range thrownDice(rand.New(rand.NewPCG(1, 0))) {
		if err := world.Put(rigid.ID(i+1), body); err != nil {
			return nil, err
		}
		bodies = append(bodies, state{Pose: body.Pose})
	}
	t := trace{slices.Clone(bodies[1:])}
	for world.Awake() {
		if len(t) > 30*rigid.TickRate/snapshotTicks {
			return nil, errRestless
		}
		for range snapshotTicks {
			motions, err := world.Step()
			if err != nil {
				return nil, err
			}
			for _, m := range motions {
				bodies[m.ID-1] = state{scene.Pose{Position: m.Pose.Position, Rotation: m.Pose.Rotation.Normalize()}, m.Resting}
			}
		}
		t = append(t, slices.Clone(bodies[1:]))
	}
	return t, nil
}
