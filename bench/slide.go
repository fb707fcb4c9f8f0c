package main

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/baize/baize/internal/physics/rigid"
	"github.com/baize/baize/room/scene"
)

var up = scene.Vec3{0, 1, 0}

func between(random *rand.Rand, low, high float64) float64 { return low + (high-low)*random.Float64() }

func slide(ctx context.Context) ([]figure, error) { return slideTrace().compare(ctx, 3, 0) }

// slideTrace has 100 pieces glide for 10 s at 3 units/s. Each steers at a rate of its own, which
// swings by up to 1 rad/s about a mean of 0.5 to 1.5 rad/s.
func slideTrace() trace {
	const pieces, seconds, speed = 100, 10, 3.0
	random := rand.New(rand.NewPCG(2, 0))
	t := make(trace, seconds*rigid.TickRate/snapshotTicks+1)
	for range pieces {
		pose := scene.Pose{
			Position: scene.Vec3{between(random, -9, 9), 0.04, between(random, -5, 5)},
			Rotation: scene.Turn(up, between(random, 0, 2*math.Pi)),
		}
		course, steer := between(random, 0, 2*math.Pi), math.Copysign(between(random, 0.5, 1.5), random.NormFloat64())
		swing, pace := random.Float64(), between(random, 0.5, 2)
		for i := range t {
			t[i] = append(t[i], state{pose, i == len(t)-1})
			const step = float64(snapshotTicks) / rigid.TickRate
			course += (steer + swing*math.Sin(pace*step*float64(i))) * step
			pose.Position = pose.Position.Add(scene.Vec3{math.Cos(course), 0, math.Sin(course)}.Mul(speed * step))
		}
	}
	return t
}
