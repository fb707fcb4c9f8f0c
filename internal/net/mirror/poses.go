package mirror

import (
	"github.com/baize/baize/internal/net/wire"
	"github.com/baize/baize/room/scene"
)

// maxEarly is more than a full room has handles.
const maxEarly = 16384

// poses routes one connection's snapshots to entities and markers.
type poses struct {
	decoder wire.Decoder
	slots   map[uint32]slot
	// early holds the poses that overtook the update with their handle.
	early   map[uint32]earlyPose
	highest uint32
}

type slot struct {
	pose *scene.Pose
	// tick is that of the newest snapshot to name the handle, if moved.
	tick  uint32
	moved bool
}

type earlyPose struct {
	pose scene.Pose
	tick uint32
}

// Datagram decodes a datagram, and applies it if it is a snapshot.
func (r *Replica) Datagram(data []byte) error {
	_, err := r.Decode(data)
	return err
}

// Decode is Datagram for a caller that also wants the pongs. The poses are valid until the next call.
func (r *Replica) Decode(data []byte) (wire.Datagram, error) {
	datagram, err := r.poses.decoder.Decode(data)
	if err != nil {
		return datagram, err
	}
	for _, p := range datagram.Poses {
		r.poses.move(p.Handle, p.Pose, datagram.Tick)
	}
	return datagram, nil
}

// Snapshots returns how many of this connection's snapshots came, and how many did not.
func (r *Replica) Snapshots() (received, lost int) {
	return r.poses.decoder.Received(), r.poses.decoder.Lost()
}

func (p *poses) move(handle uint32, pose scene.Pose, tick uint32) {
	if s, ok := p.slots[handle]; ok {
		if !s.moved || !wire.Newer(s.tick, tick) {
			*s.pose = pose
			p.slots[handle] = slot{s.pose, tick, true}
		}
		return
	}
	if handle <= p.highest {
		return
	}
	if kept, ok := p.early[handle]; ok && !wire.Newer(kept.tick, tick) || !ok && len(p.early) < maxEarly {
		p.early[handle] = earlyPose{pose, tick}
	}
}

func (p *poses) applyEarly() {
	for handle, early := range p.early {
		if handle <= p.highest {
			delete(p.early, handle)
			p.move(handle, early.pose, early.tick)
		}
	}
}

func (p *poses) bind(handle uint32, pose *scene.Pose) {
	s := p.slots[handle]
	s.pose = pose
	p.slots[handle] = s
	p.highest = max(p.highest, handle)
}

// unbind retires a handle, unless it has passed to another record.
func (p *poses) unbind(handle uint32, pose *scene.Pose) {
	if p.slots[handle].pose == pose {
		delete(p.slots, handle)
	}
}
