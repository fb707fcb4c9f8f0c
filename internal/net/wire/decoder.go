package wire

import (
	"encoding/binary"
	"math"
	"sort"
)

// Datagram is a snapshot or a pong.
type Datagram struct {
	Tick uint32
	// Poses are a snapshot's, by rising handle, and valid until the next Decode. A duplicate has
	// none, nor has one that comes too late to be read.
	Poses []Pose
	// Pong marks the answer to the ping that carried Sent.
	Pong bool
	Sent uint32
}

// Decoder reads one connection's datagrams from the host, in whatever order they come. Of two
// poses for a handle, the one with the Newer tick counts. The zero Decoder is ready for use.
type Decoder struct {
	kept  [Window]*snapshot
	spare *snapshot
	// newest and tick are those of the newest snapshot, once received is above 0.
	newest, tick   uint32
	bits           uint64
	received, sent int
	poses          []Pose
}

type snapshot struct {
	seq   uint32
	model Model
	poses []Baseline
}

// Ack returns what to tell the host.
func (d *Decoder) Ack() Ack { return Ack{uint16(d.newest), d.bits} }

// Received counts the snapshots that were read.
func (d *Decoder) Received() int { return d.received }

// Lost counts the snapshots before the newest that have not been read.
func (d *Decoder) Lost() int { return max(d.sent-d.received, 0) }

// Decode reads a datagram. After an error the Decoder is as it was.
func (d *Decoder) Decode(data []byte) (Datagram, error) {
	le := binary.LittleEndian
	switch {
	case len(data) == pongSize && data[0] == kindPong:
		return Datagram{Pong: true, Sent: le.Uint32(data[1:]), Tick: le.Uint32(data[5:])}, nil
	case len(data) <= snapshotHeader || data[0] != kindSnapshot:
		return Datagram{}, malformed("it is neither a snapshot nor a pong")
	case len(data) > MaxDatagram:
		return Datagram{}, malformed("it is too long")
	}
	tick := le.Uint32(data[3:])
	seq := d.widen(le.Uint16(data[1:]), tick)
	if d.find(seq) != nil || d.received > 0 && int32(d.newest-seq) >= Window {
		return Datagram{Tick: tick}, nil
	}
	if d.spare == nil {
		d.spare = new(snapshot)
	}
	s := d.spare
	s.seq, s.poses = seq, s.poses[:0]
	if ok, err := d.read(s, tick, data[snapshotHeader:]); !ok {
		return Datagram{Tick: tick}, err
	}
	d.keep(s, tick)
	d.poses = d.poses[:0]
	for i := range s.poses {
		d.poses = append(d.poses, s.poses[i].Pose)
	}
	return Datagram{Tick: tick, Poses: d.poses}, nil
}

// widen extends a snapshot's number. The tick tells which way it lies, however long the silence.
func (d *Decoder) widen(seq uint16, tick uint32) uint32 {
	ahead := seq - uint16(d.newest)
	switch {
	case d.received == 0:
		return uint32(seq)
	case tick == d.tick:
		return d.newest + uint32(int16(ahead))
	case Newer(tick, d.tick):
		return d.newest + uint32(ahead-1) + 1
	default:
		return d.newest + uint32(ahead) - 1<<16
	}
}

func (d *Decoder) keep(s *snapshot, tick uint32) {
	d.spare, d.kept[s.seq%Window] = d.kept[s.seq%Window], s
	switch ahead := int32(s.seq - d.newest); {
	case d.received == 0:
		d.newest, d.tick, d.bits, d.sent = s.seq, tick, 1, int(s.seq)+1
	case ahead > 0:
		d.newest, d.tick, d.bits, d.sent = s.seq, tick, d.bits<<ahead|1, d.sent+int(ahead)
	default:
		d.bits |= 1 << -ahead
	}
	d.received++
}

func (d *Decoder) find(seq uint32) *snapshot {
	if s := d.kept[seq%Window]; s != nil && s.seq == seq {
		return s
	}
	return nil
}

// baseline returns a record's pose in the snapshot that lies back from seq, or nil.
func (d *Decoder) baseline(seq uint32, back uint64, r *record) *Baseline {
	s := d.find(seq - uint32(back))
	if s == nil {
		return nil
	}
	i := sort.Search(len(s.poses), func(i int) bool { return uint64(s.poses[i].Handle)+1 >= r.next })
	if i == len(s.poses) || uint64(s.poses[i].Handle)+1 != r.next {
		return nil
	}
	return &s.poses[i]
}

// read fills s. It returns false and no error for a snapshot that builds on one no longer kept.
func (d *Decoder) read(s *snapshot, tick uint32, data []byte) (bool, error) {
	c := newReader(data)
	base := c.raw(baseBits, 0)
	if base == 0 {
		s.model = Model{}
	} else if from := d.find(s.seq - uint32(base)); from != nil {
		s.model = from.model
	} else {
		return false, nil
	}
	before := firstRecord(base)
	for more := true; more; more = c.flag(&s.model.more, false) {
		r := before
		r.head(&c, &s.model, &before)
		if len(s.poses) == maxPoses || !r.inRange() {
			return false, malformed("a record is out of range")
		}
		var pose Baseline
		if r.isWhole() {
			r.body(&c, &s.model, &before, nil)
			pose = r.wholePose(s.seq, tick)
		} else {
			latest, earlier := d.baseline(s.seq, r.latest, &r), d.baseline(s.seq, r.latest+r.earlier, &r)
			if latest == nil || earlier == nil {
				return false, nil
			}
			r.body(&c, &s.model, &before, latest)
			f := newForecast(tick, latest, earlier)
			f.settle(&r, f.rotation(r.guess[spin]))
			pose = r.predictedPose(s.seq, tick, &f)
		}
		if !fitsFloat32(pose.Position) {
			return false, malformed("a position is not finite")
		}
		s.poses, before = append(s.poses, pose), r
	}
	if c.unread() != 0 {
		return false, malformed("its length does not match its records")
	}
	return true, nil
}

func (r *record) inRange() bool {
	return r.next <= math.MaxUint32+1 && r.grain <= Exact && r.zoom <= maxZoom && (r.isWhole() || r.latest+r.earlier < Window)
}
