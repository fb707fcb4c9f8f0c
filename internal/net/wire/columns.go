package wire

import (
	"errors"
	"math"
	"math/bits"
	"slices"

	"github.com/baize/baize/room/scene"
)

// MaxColumnBits keeps every number of a Column exact in a double.
const MaxColumnBits = 50

// PoseRun gives the positions and rotations of Count entities of an update, from the one at First.
type PoseRun struct {
	First int `json:"first"`
	Count int `json:"count"`
	// PositionScale and PartScale are the steps in a unit, and in a rotation's part.
	PositionScale float64 `json:"positionScale"`
	PartScale     float64 `json:"partScale"`
	// Columns are x, y and z, the index of the rotation's largest part, and its other three.
	Columns [7]Column `json:"columns" ts:"type=Column[]"`
}

// Column holds a number for each pose: Least, plus the next Bits bits of Data, the highest first.
type Column struct {
	Least int64  `json:"least,omitempty"`
	Bits  int    `json:"bits,omitempty"`
	Data  []byte `json:"data,omitempty" ts:"type=string"`
}

// FitsRun reports whether a position can be in a PoseRun of this scale.
func FitsRun(position scene.Vec3, positionScale float64) bool {
	return position.Len()*positionScale < 1<<(MaxColumnBits-2)
}

// NewPoseRun packs poses that have unit rotations, and of which FitsRun holds.
func NewPoseRun(first int, poses []scene.Pose, positionScale, partScale float64) PoseRun {
	run := PoseRun{First: first, Count: len(poses), PositionScale: positionScale, PartScale: partScale}
	var columns [len(run.Columns)][]int64
	for _, pose := range poses {
		largest, parts := smallestThree(pose.Rotation, partScale)
		at := pose.Position.Mul(positionScale)
		for i, n := range [...]int64{round(at[0]), round(at[1]), round(at[2]), int64(largest), parts[0], parts[1], parts[2]} {
			columns[i] = append(columns[i], n)
		}
	}
	for i, numbers := range columns {
		run.Columns[i] = newColumn(numbers)
	}
	return run
}

func newColumn(numbers []int64) Column {
	c := Column{Least: slices.Min(numbers)}
	c.Bits = bits.Len64(uint64(slices.Max(numbers) - c.Least))
	c.Data = make([]byte, (len(numbers)*c.Bits+7)/8)
	for row, n := range numbers {
		for bit := range c.Bits {
			at := row*c.Bits + bit
			c.Data[at/8] |= byte((n-c.Least)>>(c.Bits-1-bit)&1) << (7 - at%8)
		}
	}
	return c
}

func (c *Column) at(row int) int64 {
	var n int64
	for at := row * c.Bits; at < (row+1)*c.Bits; at++ {
		n = n<<1 | int64(c.Data[at/8]>>(7-at%8)&1)
	}
	return c.Least + n
}

// Unpack moves an update's Poses into its Entities.
func (u *Update) Unpack() error {
	for _, run := range u.Poses {
		if err := run.check(len(u.Entities)); err != nil {
			return err
		}
		for row := range run.Count {
			var n [len(run.Columns)]int64
			for i := range n {
				n[i] = run.Columns[i].at(row)
			}
			e := &u.Entities[run.First+row]
			e.Position = new(fromSteps([3]int64(n[:3]), run.PositionScale).array())
			e.Rotation = new(fromSmallestThree(uint64(n[3]&3), [3]int64(n[4:]), run.PartScale).array())
		}
	}
	u.Poses = nil
	return nil
}

func (r *PoseRun) check(entities int) error {
	if r.First < 0 || r.Count < 0 || r.First > entities || r.Count > entities-r.First {
		return errors.New("a run of poses lies outside the entities")
	}
	if math.Min(r.PositionScale, r.PartScale) < 1 {
		return errors.New("a run of poses has a scale below 1")
	}
	for _, c := range r.Columns {
		if c.Bits < 0 || c.Bits > MaxColumnBits || len(c.Data) != (r.Count*c.Bits+7)/8 {
			return errors.New("a column of poses does not have the length that it says")
		}
	}
	return nil
}
