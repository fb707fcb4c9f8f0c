package feed

import (
	"cmp"
	"slices"

	"github.com/baize/baize/internal/net/wire"
	"github.com/baize/baize/room/scene"
)

// packing is how the pose of an entity travels in a reset.
type packing struct{ positionScale, partScale float64 }

var (
	// A piece that stands alone is within 0.001 units and 0.1°. 1970 steps keep right angles right.
	standing = packing{1000, 1970}
	// In an assembly, errors are magnified.
	assembled = packing{1e7, 2e7}
	// spelledOut is for what is too far away, or under too large a parent, for either.
	spelledOut = packing{}
)

// largestParent is the scale up to which assembled keeps a child within 0.0001 units.
const largestParent = 1000

func (k *known) packing() packing {
	p := standing
	if k.inAssembly() {
		p = assembled
	}
	if k.motion.ParentScale > largestParent || !wire.FitsRun(k.motion.Position, p.positionScale) {
		return spelledOut
	}
	return p
}

func (k *known) depth() (n int) {
	for ; k.parent != nil; k = k.parent {
		n++
	}
	return n
}

// compact makes a peer's first update the whole state. It puts like entities together, which compress
// well, gives them the handles from 1 in that order, and packs their poses.
func (p *Peer) compact(update *wire.Update) {
	byHandle := make([]*known, p.lastHandle+1)
	for _, k := range p.known {
		byHandle[k.handle] = k
	}
	slices.SortStableFunc(update.Entities, func(a, b wire.Entity) int {
		x, y := byHandle[a.Handle], byHandle[b.Handle]
		return cmp.Or(cmp.Compare(x.depth(), y.depth()), cmp.Compare(x.packing().partScale, y.packing().partScale), cmp.Compare(a.Prefab, b.Prefab))
	})
	listed := make([]*known, len(update.Entities))
	for i := range update.Entities {
		record := &update.Entities[i]
		k := byHandle[record.Handle]
		listed[i], k.handle, k.exact, record.Handle = k, uint32(i+1), k.inAssembly(), 0
		if k.packing() != spelledOut {
			record.Position, record.Rotation = nil, nil
		}
	}
	update.Reset, update.Poses = true, poseRuns(listed)
}

func poseRuns(listed []*known) (runs []wire.PoseRun) {
	var poses []scene.Pose
	for i, k := range listed {
		poses = append(poses, wire.Sendable(k.motion.Pose))
		p := k.packing()
		if i+1 < len(listed) && listed[i+1].packing() == p && listed[i+1].depth() == k.depth() {
			continue
		}
		if p != spelledOut {
			runs = append(runs, wire.NewPoseRun(i+1-len(poses), poses, p.positionScale, p.partScale))
		}
		poses = poses[:0]
	}
	return runs
}
