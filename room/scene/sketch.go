package scene

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// The limits of sketches: in a room, and for one of them.
const (
	MaxSketches     = 10_000
	MaxRoomPoints   = 250_000
	MaxSketchPoints = 500
	MaxSketchText   = 200
	maxSketchWidth  = 10
)

// SketchShape says what a sketch makes of its points. Without one it is a stroke through them, or a text.
type SketchShape string

// The shapes. Each has two points, and all but an arrow lie level in their space.
const (
	// Arrow points from the first to the second, and a Box has them as opposite corners.
	Arrow SketchShape = "arrow"
	Box   SketchShape = "box"
	// Circle has its centre at the first.
	Circle SketchShape = "circle"
	// Burst, Cone and Beam are templates: areas from the first point that show how far they reach.
	Burst SketchShape = "burst"
	Cone  SketchShape = "cone"
	Beam  SketchShape = "beam"
)

// Drawing is what a sketch looks like (rule M1).
type Drawing struct {
	// Points are in the space of the sketch's piece, or else of the world. A text starts at the first, and
	// runs towards the second if there is one.
	Points []Vec3      `json:"points"`
	Shape  SketchShape `json:"shape,omitempty"`
	Text   string      `json:"text,omitempty"`
	// Color is #rrggbb. Without one, the sketch has that of its seat.
	Color string `json:"color,omitempty"`
	// Width is that of the line, or the height of a text, in units.
	Width float64 `json:"width,omitempty"`
	// Seats, if there are any, are the only ones for which the sketch exists.
	Seats []Seat `json:"seats,omitempty"`
}

// Sketch is a drawing as one viewer may see it.
type Sketch struct {
	ID string `json:"id"`
	Drawing
	Parent string `json:"parent,omitempty"`
	// Seat is where its author sat, and Own says that the viewer is that author.
	Seat Seat `json:"seat,omitempty"`
	Own  bool `json:"own,omitempty"`
	// Gaps has the index of each point that is not joined to the one before, since those between are hidden.
	Gaps []int `json:"gaps,omitempty"`
	// Image makes it a decal, whose points are its top left, top right and bottom left corners.
	Image string `json:"image,omitempty"`
}

// Check reports the drawing's first fault.
func (d *Drawing) Check() error {
	outside := func(p Vec3) bool { return !(max(math.Abs(p[0]), math.Abs(p[1]), math.Abs(p[2])) <= MaxSize) }
	switch {
	case len(d.Points) == 0 || len(d.Points) > MaxSketchPoints:
		return fmt.Errorf("a sketch has 1 to %d points", MaxSketchPoints)
	case slices.ContainsFunc(d.Points, outside):
		return fmt.Errorf("a sketch's points must stay within ±%d", MaxSize)
	case !slices.Contains([]SketchShape{"", Arrow, Box, Circle, Burst, Cone, Beam}, d.Shape):
		return fmt.Errorf("shape %.40q is not arrow, box, circle, burst, cone or beam", d.Shape)
	case d.Shape != "" && (len(d.Points) != 2 || d.Text != ""):
		return errors.New("a shape has two points and no text")
	case !(d.Width >= 0 && d.Width <= maxSketchWidth):
		return fmt.Errorf("a sketch's width must be between 0 and %d", maxSketchWidth)
	case len(d.Seats) > len(AllSeats()):
		return errors.New("a sketch lists a seat twice")
	}
	return first(checkColor(d.Color), checkLength("a sketch's text", d.Text, MaxSketchText), CheckSeats(d.Seats...))
}

// SavedSketch is a sketch's record as a save has it, but for the piece that it is on.
type SavedSketch struct {
	ID string `json:"id"`
	Drawing
	// Author is the first id of the player who drew it, and Seat where they sat.
	Author string `json:"author,omitempty"`
	Seat   Seat   `json:"seat,omitempty"`
	// Image is the asset of a decal. Name and URL are what scripts know that decal by.
	Image string `json:"image,omitempty"`
	Name  string `json:"name,omitempty"`
	URL   string `json:"url,omitempty"`
}

// Check reports the record's first fault.
func (s *SavedSketch) Check() error {
	const longestURL = 2000
	switch {
	case s.ID == "":
		return errors.New("a sketch needs an id")
	case s.Seat != "" && s.Seat.Index() < 0:
		return unknownSeat(s.Seat)
	case s.IsDecal() && (len(s.Points) != 3 || s.Text != ""):
		return errors.New("a decal has three points and no text")
	case s.Image != "" && !IsAsset(s.Image):
		return checkAsset("image", s.Image)
	}
	return first(s.Drawing.Check(), checkLength("id", s.ID, maxName), checkLength("author", s.Author, maxName),
		checkLength("name", s.Name, maxName), checkLength("url", s.URL, longestURL))
}

// IsDecal reports whether the sketch is a picture, though the room may lack its image.
func (s *SavedSketch) IsDecal() bool { return s.Image != "" || s.URL != "" }
