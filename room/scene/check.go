package scene

import (
	"fmt"
	"math"
	"regexp"
	"slices"
)

// The bounds of rules S4 and H3.
const (
	MaxCoordinate = 512
	MinSize       = 0.001
	MaxSize       = 1024
	MaxAncestors  = 8
)

// The most that a room holds of each.
const (
	MaxZones   = 500
	MaxJoints  = 5000
	MaxPrefabs = 200
)

// MaxCount is the most chips in one stack.
const MaxCount = 1000

// The most cards in a deck's market, and in the hand that it deals for a turn.
const (
	MaxMarket   = 12
	MaxHandSize = 30
)

const (
	maxName   = 200 // characters of an id, a label or a face
	maxText   = 4000
	maxSnaps  = 2000
	maxCells  = 1000 // of a grid, along one side
	maxNumber = 1e12
)

var colorPattern = regexp.MustCompile(`^#[0-9a-fA-F]{6}$`)

// Fits reports why an entity of this size cannot have this world transform (rule S4).
func (t Transform) Fits(size Vec3) error {
	const slack = 1 + 1e-9 // a size at the bound survives a reparent's rounding
	placed, sized := true, true
	for axis, edge := range size.Times(t.Scale) {
		placed = placed && math.Abs(t.Position[axis]) <= MaxCoordinate*slack
		sized = sized && edge >= MinSize/slack && edge <= MaxSize*slack
	}
	var f Faults
	f.Want(placed, "position", "its position must stay within ±%d", MaxCoordinate)
	f.Want(sized, "size", "its size times its scale must stay between %g and %d", MinSize, MaxSize)
	return f.Err()
}

// Check reports the parts that no transform can have.
func (p Placement) Check() error {
	var f Faults
	f.Want(p.Position == nil || bounded(p.Position[:]...), "position", "position is too large")
	f.Want(p.Rotation == nil || (bounded(p.Rotation[:]...) && p.Rotation.Len() >= 1e-6), "rotation", "rotation must be a quaternion of length 1")
	f.Want(p.Scale == nil || positive(p.Scale[:]...), "scale", "scale must be positive on each axis")
	return f.Err()
}

// Check reports the fields that are out of range.
func (t *Traits) Check() error {
	var f Faults
	f.Want(t.Size == nil || positive(t.Size[:]...), "size", "size must be positive on each axis")
	f.Want(slices.Contains([]BodyType{"", Dynamic, Kinematic, Static}, t.BodyType), "bodyType", "bodyType %.40q is not dynamic, kinematic or static", t.BodyType)
	f.Want(t.Mass == nil || positive(*t.Mass), "mass", "mass must be positive")
	f.Want(t.Friction == nil || within(0, 10, *t.Friction), "friction", "friction must be between 0 and 10")
	f.Want(t.Bounce == nil || within(0, 1, *t.Bounce), "bounce", "bounce must be between 0 and 1")
	f.Want(t.Value == nil || bounded(*t.Value), "value", "value is too large")
	f.Want(t.Count >= 0 && t.Count <= MaxCount, "count", "count must be between 0 and %d", MaxCount)
	if t.Hand != "" {
		f.Add("hand", CheckSeats(t.Hand))
	}
	if t.PlayedBy != "" {
		f.Add("playedBy", CheckSeats(t.PlayedBy))
	}
	f.Want(t.Market >= 0 && t.Market <= MaxMarket, "market", "a market has 0 to %d cards", MaxMarket)
	f.Want(t.HandSize >= 0 && t.HandSize <= MaxHandSize, "handSize", "handSize must be between 0 and %d", MaxHandSize)
	f.Want(len(t.Snaps) <= maxSnaps, "snaps", "it has more than %d snap points", maxSnaps)
	for i, snap := range t.Snaps {
		f.AddItem("snaps", i, "", snap.check())
	}
	f.Add("color", checkColor(t.Color))
	f.wantLength("label", t.Label, maxName)
	f.wantLength("face", t.Face, maxName)
	f.wantLength("home", t.Home, maxName)
	f.wantLength("text", t.Text, maxText)
	f.Add("grid", t.Grid.check())
	f.Add("values", checkDieValues(t.Values))
	f.Add("image", t.Image.check("image"))
	f.Add("back", t.Back.check("back"))
	f.Add("fields", t.Fields.check())
	f.Add("model", t.Model.check())
	f.Add("outline", t.Outline.check())
	f.Add("book", t.Book.check())
	f.Add("", t.checkFigure())
	return f.Err()
}

// Check reports the faults in the entity's own fields and in its contents.
func (e *Entity) Check() error {
	const onlyPacked = `only an item in a bag or a state has "parts" and "joints"; on the table each part is an entity with a "parent"`
	var f Faults
	f.Want(len(e.Parts) == 0, "parts", onlyPacked)
	f.Want(len(e.Joints) == 0, "joints", onlyPacked)
	f.Add("", e.checkOwn())
	return f.Err()
}

// checkItem is Check for what is in a deck or a bag, or is a state.
func (e *Entity) checkItem() error {
	var f Faults
	if len(e.Parts)+len(e.Joints) > 0 {
		f.Want(e.ID != "", "id", "an item with parts or joints needs an id")
		f.Want(len(e.Joints) <= MaxJoints, "joints", "it is past the limit of %d joints", MaxJoints)
		for i := range e.Parts {
			if e.ID != "" && e.Parts[i].ID == e.ID {
				f.AddItem("parts", i, "", repeated("id", e.ID))
			}
		}
		checkList(&f, "parts", "part", "id", e.Parts, func(e *Entity) string { return e.ID }, true)
		checkList(&f, "joints", "joint", "id", e.Joints, func(j *Joint) string { return j.ID }, false)
	}
	f.Add("", e.checkOwn())
	return f.Err()
}

func (e *Entity) checkOwn() error {
	var f Faults
	f.Want(e.Prefab != "", "prefab", "it has no prefab")
	for i := range e.Contents {
		if err := e.Contents[i].checkItem(); err != nil {
			f.AddItem("contents", i, fmt.Sprintf("item %d of its contents", i+1), err)
		}
	}
	for i := range e.States {
		var state Faults
		state.Want(len(e.States[i].States) == 0, "states", "a state has no states of its own")
		state.Add("", e.States[i].checkItem())
		f.AddItem("states", i, fmt.Sprintf("item %d of its states", i+1), state.Err())
	}
	f.Want(e.State >= 0 && e.State <= len(e.States), "state", "state must be between 0 and %d, the number of its other states", len(e.States))
	f.wantLength("id", e.ID, maxName)
	f.Add("", e.Placement.Check())
	f.Add("", e.Traits.Check())
	f.Add("", e.Scripted.Check())
	return f.Err()
}

// Check reports the zone's faults.
func (z *Zone) Check() error {
	var f Faults
	for i, seat := range z.Seats {
		f.AddItem("seats", i, "", CheckSeats(seat))
	}
	f.Want(slices.Contains([]ZoneKind{Restricted, Hidden, Fog, Hand, Scripting}, z.Kind), "kind", "kind %.40q is not restricted, hidden, fog, hand or scripting", z.Kind)
	f.Want(z.Kind != Hand || len(z.Seats) == 1, "seats", "a hand zone has exactly one seat")
	f.Add("", Placement{Rotation: z.Rotation}.Check())
	f.Want(z.Size != Vec3{}, "size", "a zone needs a size, such as [4, 2, 4]")
	f.Add("", z.Transform().Fits(z.Size))
	f.Add("", z.checkFog())
	f.wantLength("id", z.ID, maxName)
	f.wantLength("label", z.Label, maxName)
	f.Add("", z.Scripted.Check())
	return f.Err()
}

// Check reports the faults in the joint's own fields.
func (j *Joint) Check() error {
	var f Faults
	f.Want(slices.Contains([]JointKind{Fixed, Hinge, Rope, Spring}, j.Kind), "kind", "kind %.40q is not fixed, hinge, rope or spring", j.Kind)
	f.Want(j.A != "", "a", "it needs both ends, a and b")
	f.Want(j.B != "", "b", "it needs both ends, a and b")
	f.Want(j.Anchor == nil || j.Anchor.Len() <= 2*MaxCoordinate, "anchor", "anchor is too far away")
	f.Want(j.Axis == nil || (bounded(j.Axis[:]...) && j.Axis.Len() >= 1e-6), "axis", "axis must be a direction")
	f.Want(j.Length == nil || within(0, MaxSize, *j.Length), "length", "length must be between 0 and %d", MaxSize)
	f.Want(j.Stiffness == nil || (*j.Stiffness > 0 && *j.Stiffness <= 1e4), "stiffness", "stiffness must be above 0 and at most 10,000")
	f.Want(j.Limits == nil || (within(-180, 180, j.Limits[:]...) && j.Limits[0] <= j.Limits[1]), "limits", "limits must be [low, high], in degrees from -180 to 180")
	if j.Frames != nil {
		for i, frame := range j.Frames {
			f.AddItem("frames", i, "frames", Placement{Position: &frame.Position, Rotation: &frame.Rotation}.Check())
		}
	}
	f.wantLength("id", j.ID, maxName)
	return f.Err()
}

func (s Snap) check() error {
	var f Faults
	f.Want(bounded(s.Position[:]...), "position", "a snap point's position is too large")
	f.Want(within(0, maxNumber, s.Radius), "radius", "a snap point's radius is below 0, or too large")
	f.Want(s.Yaw == nil || bounded(*s.Yaw), "yaw", "a snap point's yaw is too large")
	f.Add("occupied", s.Occupied.check())
	return f.Err()
}

func (g *Grid) check() error {
	if g == nil {
		return nil
	}
	var f Faults
	f.Want(g.Kind == "square" || g.Kind == "hex", "kind", "grid kind %.40q is not square or hex", g.Kind)
	f.Want(within(0.01, MaxSize, g.Cell), "cell", "a grid's cell must be between 0.01 and %d", MaxSize)
	f.Want(g.Columns >= 1 && g.Columns <= maxCells, "columns", "a grid's columns must be between 1 and %d", maxCells)
	f.Want(g.Rows >= 1 && g.Rows <= maxCells, "rows", "a grid's rows must be between 1 and %d", maxCells)
	f.Add("occupied", g.Occupied.check())
	return f.Err()
}

func (o Occupied) check() error {
	if o != "" && o != Stack && o != Aside && o != Elsewhere {
		return fmt.Errorf("occupied %.40q is not stack, aside or elsewhere", o)
	}
	return nil
}

func checkColor(color string) error {
	if color != "" && !colorPattern.MatchString(color) {
		return fmt.Errorf("color %.40q is not of the form #rrggbb", color)
	}
	return nil
}

func unknownSeat(seat Seat) error {
	return fmt.Errorf("%.40q is not a seat; the seats are %v", seat, AllSeats())
}

func bounded(numbers ...float64) bool {
	return !slices.ContainsFunc(numbers, func(x float64) bool { return !(math.Abs(x) <= maxNumber) })
}

func positive(numbers ...float64) bool { return bounded(numbers...) && slices.Min(numbers) > 0 }

func first(errs ...error) error {
	for _, err := range errs {
		if err != nil {
			return err
		}
	}
	return nil
}
