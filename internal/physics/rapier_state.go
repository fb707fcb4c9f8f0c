package physics

import (
	"encoding/binary"
	"errors"
	"math"

	"github.com/baize/baize/room/scene"
)

// A body's state is read from the engine's memory. Its getters come back to Go for each number, which would
// be a ninth of a tick of dice. These are the offsets in the version that package.json pins, and a test holds
// them against the getters.
const (
	slotsInSet = 472 // of the address of the bodies' slots
	slotLength = 448

	rotationInSlot, positionInSlot = 16, 32
	velocityInSlot, spinInSlot     = 296, 308
)

// numbersOf reads numbers from a body's slot, or leaves them alone after a fault.
func (r *rapier) numbersOf(h handle, offset uint32, into []float64) {
	if r.fault != nil {
		return
	}
	slots, _ := r.memory.ReadUint32Le(uint32(r.bodies) + slotsInSet)
	data, ok := r.memory.Read(slots+uint32(h)*slotLength+offset, 4*uint32(len(into)))
	if !ok {
		r.fail(errors.New("the physics engine's bodies have an unknown layout"))
		return
	}
	for i := range into {
		into[i] = float64(math.Float32frombits(binary.LittleEndian.Uint32(data[4*i:])))
	}
}

func (r *rapier) poseOf(h handle) (pose scene.Pose) {
	r.numbersOf(h, positionInSlot, pose.Position[:])
	r.numbersOf(h, rotationInSlot, pose.Rotation[:])
	pose.Rotation = pose.Rotation.Normalize()
	return pose
}

func (r *rapier) velocityOf(h handle) (velocity scene.Vec3) {
	r.numbersOf(h, velocityInSlot, velocity[:])
	return velocity
}

func (r *rapier) spinOf(h handle) (spin scene.Vec3) {
	r.numbersOf(h, spinInSlot, spin[:])
	return spin
}
