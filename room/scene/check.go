package scene

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"unicode/utf8"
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
	for axis, edge := range size.Times(t.Scale) {
		if !(math.Abs(t.Position[axis]) <= MaxCoordinate*slack) {
			return fmt.Errorf("its position must stay within ±%d", MaxCoordinate)
		}
		if !(edge >= MinSize/slack && edge <= MaxSize*slack) {
			return fmt.Errorf("its size times its scale must stay between %g and %d", MinSize, MaxSize)
		}
	}
	return nil
}

// Check reports the first part that no transform can have.
func (p Placement) Check() error {
	switch {
	case p.Position != nil && !bounded(p.Position[:]...):
		return errors.New("position is too large")
	case p.Rotation != nil && (!bounded(p.Rotation[:]...) || p.Rotation.Len() < 1e-6):
		return errors.New("rotation must be a quaternion of length 1")
	case p.Scale != nil && !positive(p.Scale[:]...):
		return errors.New("scale must be positive on each axis")
	}
	return nil
}

// Check reports the first field that is out of range.
func (t *Traits) Check() error {
	switch {
	case t.Size != nil && !positive(t.Size[:]...):
		return errors.New("size must be positive on each axis")
	case !slices.Contains([]BodyType{"", Dynamic, Kinematic, Static}, t.BodyType):
		return fmt.Errorf("bodyType %.40q is not dynamic, kinematic or static", t.BodyType)
	case t.Mass != nil && !positive(*t.Mass):
		return errors.New("mass must be positive")
	case t.Friction != nil && !(*t.Friction >= 0 && *t.Friction <= 10):
		return errors.New("friction must be between 0 and 10")
	case t.Bounce != nil && !(*t.Bounce >= 0 && *t.Bounce <= 1):
		return errors.New("bounce must be between 0 and 1")
	case t.Value != nil && !bounded(*t.Value):
		return errors.New("value is too large")
	case t.Count < 0 || t.Count > MaxCount:
		return fmt.Errorf("count must be between 0 and %d", MaxCount)
	case t.Hand != "" && t.Hand.Index() < 0:
		return unknownSeat(t.Hand)
	case t.PlayedBy != "" && t.PlayedBy.Index() < 0:
		return unknownSeat(t.PlayedBy)
	case t.Market < 0 || t.Market > MaxMarket:
		return fmt.Errorf("a market has 0 to %d cards", MaxMarket)
	case t.HandSize < 0 || t.HandSize > MaxHandSize:
		return fmt.Errorf("handSize must be between 0 and %d", MaxHandSize)
	case len(t.Snaps) > maxSnaps:
		return fmt.Errorf("it has more than %d snap points", maxSnaps)
	}
	for _, snap := range t.Snaps {
		if err := snap.check(); err != nil {
			return err
		}
	}
	return first(checkColor(t.Color), checkLength("label", t.Label, maxName), checkLength("face", t.Face, maxName),
		checkLength("home", t.Home, maxName), checkLength("text", t.Text, maxText), t.Grid.check(), checkDieValues(t.Values),
		t.Image.check("image"), t.Back.check("back"), t.Fields.check(), t.Model.check(), t.Outline.check(), t.Book.check(), t.checkFigure())
}

// Check reports the first fault in the entity's own fields or in its contents.
func (e *Entity) Check() error {
	if len(e.Parts)+len(e.Joints) > 0 {
		return errors.New(`only an item in a bag or a state has "parts" and "joints"; on the table each part is an entity with a "parent"`)
	}
	return e.checkItem()
}

func (e *Entity) checkItem() error {
	if len(e.Parts)+len(e.Joints) > 0 {
		whole := Scene{Entities: append([]Entity{{ID: e.ID, Prefab: e.Prefab}}, e.Parts...), Joints: e.Joints}
		if err := whole.Check(); err != nil {
			return fmt.Errorf("with its parts: %w", err)
		}
	}
	if e.Prefab == "" {
		return errors.New("it has no prefab")
	}
	for i := range e.Contents {
		if err := e.Contents[i].checkItem(); err != nil {
			return fmt.Errorf("item %d of its contents: %w", i+1, err)
		}
	}
	for i := range e.States {
		if len(e.States[i].States) > 0 {
			return errors.New("a state has no states of its own")
		}
		if err := e.States[i].checkItem(); err != nil {
			return fmt.Errorf("item %d of its states: %w", i+1, err)
		}
	}
	if e.State < 0 || e.State > len(e.States) {
		return fmt.Errorf("state must be between 0 and %d, the number of its other states", len(e.States))
	}
	return first(checkLength("id", e.ID, maxName), e.Placement.Check(), e.Traits.Check(), e.Scripted.Check())
}

// Check reports the zone's first fault.
func (z *Zone) Check() error {
	for _, seat := range z.Seats {
		if seat.Index() < 0 {
			return unknownSeat(seat)
		}
	}
	switch {
	case !slices.Contains([]ZoneKind{Restricted, Hidden, Fog, Hand, Scripting}, z.Kind):
		return fmt.Errorf("kind %.40q is not restricted, hidden, fog, hand or scripting", z.Kind)
	case z.Kind == Hand && len(z.Seats) != 1:
		return errors.New("a hand zone has exactly one seat")
	}
	if err := (Placement{Rotation: z.Rotation}).Check(); err != nil {
		return err
	}
	return first(z.Transform().Fits(z.Size), z.checkFog(), checkLength("id", z.ID, maxName), checkLength("label", z.Label, maxName), z.Scripted.Check())
}

// Check reports the first fault in the joint's own fields.
func (j *Joint) Check() error {
	switch {
	case !slices.Contains([]JointKind{Fixed, Hinge, Rope, Spring}, j.Kind):
		return fmt.Errorf("kind %.40q is not fixed, hinge, rope or spring", j.Kind)
	case j.A == "" || j.B == "":
		return errors.New("it needs both ends, a and b")
	case j.Anchor != nil && !(j.Anchor.Len() <= 2*MaxCoordinate):
		return errors.New("anchor is too far away")
	case j.Axis != nil && (!bounded(j.Axis[:]...) || j.Axis.Len() < 1e-6):
		return errors.New("axis must be a direction")
	case j.Length != nil && !(*j.Length >= 0 && *j.Length <= MaxSize):
		return fmt.Errorf("length must be between 0 and %d", MaxSize)
	case j.Stiffness != nil && !(*j.Stiffness > 0 && *j.Stiffness <= 1e4):
		return errors.New("stiffness must be above 0 and at most 10,000")
	case j.Limits != nil && !(-180 <= j.Limits[0] && j.Limits[0] <= j.Limits[1] && j.Limits[1] <= 180):
		return errors.New("limits must be [low, high], in degrees from -180 to 180")
	}
	if j.Frames != nil {
		for _, frame := range j.Frames {
			if err := (Placement{Position: &frame.Position, Rotation: &frame.Rotation}).Check(); err != nil {
				return fmt.Errorf("frames: %w", err)
			}
		}
	}
	return checkLength("id", j.ID, maxName)
}

func (s Snap) check() error {
	if !bounded(s.Position[:]...) || !bounded(s.Radius) || s.Radius < 0 || (s.Yaw != nil && !bounded(*s.Yaw)) {
		return errors.New("a snap point's position, radius or yaw is out of range")
	}
	return s.Occupied.check()
}

func (g *Grid) check() error {
	switch {
	case g == nil:
		return nil
	case g.Kind != "square" && g.Kind != "hex":
		return fmt.Errorf("grid kind %.40q is not square or hex", g.Kind)
	case !(g.Cell >= 0.01 && g.Cell <= MaxSize):
		return fmt.Errorf("a grid's cell must be between 0.01 and %d", MaxSize)
	case g.Columns < 1 || g.Rows < 1 || g.Columns > maxCells || g.Rows > maxCells:
		return fmt.Errorf("a grid's columns and rows must be between 1 and %d", maxCells)
	}
	return g.Occupied.check()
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

func checkLength(field, text string, limit int) error {
	if utf8.RuneCountInString(text) > limit {
		return fmt.Errorf("%s is longer than %d characters", field, limit)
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
