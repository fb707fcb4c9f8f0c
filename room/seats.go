package room

import (
	"math"
	"slices"

	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room/scene"
)

const (
	rim        = 1.0 // the table reaches this far past its size
	handOffset = 1.2 // from the rim to the centre of a seat's own hand zone, and up from the felt
	headBack   = 3.0 // from the hand zone
	headHeight = 7.0
	masterBack = 2.5 // of the game master's hand zone, behind the others
)

// seatSpots places the seats around the table, as fractions of its width and depth.
var seatSpots = [11][2]float64{
	{0, 0.5}, {-1.0 / 3, 0.5}, {-0.5, 0.25}, {-0.5, -0.25}, {-1.0 / 3, -0.5},
	{0, -0.5}, {1.0 / 3, -0.5}, {0.5, -0.25}, {0.5, 0.25}, {1.0 / 3, 0.5},
	{1.0 / 6, 0.5}, // the game master, a row behind, sees a map the same way up as the first seat
}

// SeatOrder returns all seats in the order in which newcomers get them: the scene's own first,
// and then across the table from one another.
func (r *Room) SeatOrder() []scene.SeatLabel {
	order := make([]scene.SeatLabel, 0, len(scene.AllSeats()))
	add := func(s scene.SeatLabel) {
		if !slices.ContainsFunc(order, func(o scene.SeatLabel) bool { return o.Seat == s.Seat }) {
			order = append(order, s)
		}
	}
	for _, s := range r.settings.Suggested {
		add(s)
	}
	for _, i := range []int{0, 5, 2, 7, 1, 6, 9, 4, 3, 8} {
		add(scene.SeatLabel{Seat: scene.Seats()[i]})
	}
	if r.Seated(scene.Black) != nil || r.settings.Former[scene.Black] != "" {
		add(r.Called(scene.Black))
	}
	return order
}

// Called returns a seat with the game's label for it, if it has one.
func (r *Room) Called(seat scene.Seat) scene.SeatLabel {
	for _, s := range r.settings.Suggested {
		if s.Seat == seat {
			return s
		}
	}
	if seat == scene.Black {
		return scene.SeatLabel{Seat: seat, Label: words.GameMaster.Text}
	}
	return scene.SeatLabel{Seat: seat}
}

// Facing returns the turn about Y that takes +Z to the side of the table where a seat is.
func (r *Room) Facing(seat scene.Seat) scene.Quat {
	if seat == "" {
		return scene.Identity().Rotation
	}
	return r.sideOf(r.HandZone(seat).Position)
}

func (r *Room) sideOf(point scene.Vec3) scene.Quat {
	size := r.settings.Table.Size
	x, z := point[0]/size[0], point[2]/size[1]
	if math.Abs(x) > math.Abs(z) {
		z = 0
	} else {
		x = 0
	}
	return scene.Turn(scene.Vec3{0, 1, 0}, math.Atan2(x, z))
}

// HeadPose returns where the head of a seat's player starts.
func (r *Room) HeadPose(seat scene.Seat) scene.Pose {
	facing := r.Facing(seat)
	position := r.HandZone(seat).Position.Add(facing.Rotate(scene.Vec3{0, 0, headBack}))
	position[1] = headHeight
	return scene.Pose{Position: inBounds(position), Rotation: facing}
}

// HandZone returns the scene's hand zone for a seat, or else one just beyond the table's edge.
func (r *Room) HandZone(seat scene.Seat) scene.Zone {
	for _, z := range r.handZones {
		if z.Seats[0] == seat {
			return *z
		}
	}
	size, spot := r.settings.Table.Size, seatSpots[seat.Index()]
	edge := scene.Vec3{spot[0] * size[0], handOffset, spot[1] * size[1]}
	facing := r.sideOf(edge)
	if seat == scene.Black {
		edge[2] += masterBack
	}
	return scene.Zone{
		Kind:     scene.Hand,
		Position: edge.Add(facing.Rotate(scene.Vec3{0, 0, rim + handOffset})),
		Rotation: &facing,
		Size:     scene.Vec3{min(6, size[0]/3, size[1]/2), 2 * handOffset, 2},
	}
}

// HandAt returns the seat whose hand zone holds a point, or "".
func (r *Room) HandAt(point scene.Vec3) scene.Seat {
	for _, seat := range scene.AllSeats() {
		if zone := r.HandZone(seat); zone.Contains(point) && (seat != scene.Black || r.Seated(seat) != nil) {
			return seat
		}
	}
	return ""
}

func inBounds(point scene.Vec3) scene.Vec3 {
	for axis, x := range point {
		point[axis] = min(max(x, -scene.MaxCoordinate), scene.MaxCoordinate)
	}
	return point
}
