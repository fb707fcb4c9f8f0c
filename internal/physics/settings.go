package physics

import "github.com/baize/baize/internal/physics/rigid"

// Lengths are in table units and times in seconds. docs/dev/physics.md gives the reason for each value.
const (
	tick        = 1.0 / rigid.TickRate
	substeps    = 2
	iterations  = 6
	gravity     = rigid.Gravity
	contactHz   = 120
	lengthUnit  = 0.2
	prediction  = 0.1
	slop        = 0.001
	bulletSpeed = 8
	spinDamping = 3

	sturdySize = 0.3
	multitude  = 1500

	calmSpeed = 0.35 // under gravity * tick, so that a falling body is never calm
	calmTicks = 60
	calmSink  = 0.01

	stillSpeed = 0.01
	stillTicks = 10
	laidSpeed  = 0.05

	rattleReach = 0.1
	rattleTicks = 6 * rigid.TickRate

	rockSpeed   = 3
	rockDamping = 40
	teeterTicks = 60
	teeterSpeed = 0.6
	launchSpeed = 8
	rollSink    = 0.02

	rollingSpeed   = 1.5
	rollingTicks   = 45
	rollingDamping = 15

	clearance  = 0.005 // kept under a held body
	riseFirst  = 0.15
	arrived    = 0.0002
	steerSpeed = 60
	steerSpin  = 12
	towSpeed   = 30
	towStart   = 3
	towSpin    = 15
	swingSpin  = 8
	coastSpeed = 2
	axleShare  = 0.05 // of a body's diagonal

	pinchTicks = 3
	pinchGap   = 0.01
	crushDepth = 0.015
	motorSpeed = 0.05

	heapBodies      = 32
	heapReach       = 0.015
	heapOverlaps    = 1500
	freeOverlaps    = 4
	overlapsPerTick = 25
	parkedPerTick   = 256

	springDampingRatio = 0.3
	jointDrag          = 1
	jointRestTicks     = 6 * rigid.TickRate

	wornBodies = 2000

	// memoryLimit is address space. A world takes from the system only the pages that it touches.
	memoryLimit = 512 << 20
)
