package room

import (
	"errors"
	"maps"
	"slices"

	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room/fog"
	"github.com/baize/baize/room/scene"
)

// Sketch is the record of a stroke, a shape, a text or a decal (rule M1).
type Sketch struct {
	scene.SavedSketch
	// On has the piece that it is drawn on, if any.
	On []Key `json:"on,omitempty"`
}

// Sketches is the kind of those records.
var Sketches = &Kind[Sketch]{
	Name: "sketch", Field: "sketches", Undone: true, Most: scene.MaxSketches, Plural: words.Things("sketches"),
	Project: func(v Viewer, s *Sketch) (string, any) {
		if view, shown := v.Sketch(s); shown {
			return s.ID, view
		}
		return s.ID, nil
	},
	Pieces: func(s *Sketch) []*Key {
		if len(s.On) == 0 {
			return nil
		}
		return []*Key{&s.On[0]}
	},
	Assets: func(s *Sketch) []string {
		if s.Image == "" {
			return nil
		}
		return []string{s.Image}
	},
	Check: func(s *Sketch) error {
		if len(s.On) > 1 {
			return errors.New("a sketch is on one piece at most")
		}
		return s.Check()
	},
	SeenBy:    (*Sketch).addressees,
	installed: (*Room).indexSketch,
}

// sketchIndex lets a room find the sketches that a change of fog, of zones or of a piece's place bears on.
type sketchIndex struct {
	places map[Key]*sketchPlace
	points int
	// carriers are the pieces with records on them that have moved since the last commit.
	carriers map[Key]bool
}

type sketchPlace struct {
	*Sketch
	// centre and radius are those of a sphere around its points, in their own space.
	centre scene.Vec3
	radius float64
	// seen stands for the audience of each point as of the last commit, or is 0 if that is not known.
	seen uint64
}

func (r *Room) indexSketch(key Key, before, after *Sketch) {
	if before != nil {
		r.sketches.points -= len(before.Points)
		delete(r.sketches.places, key)
	}
	if after == nil {
		return
	}
	place := &sketchPlace{Sketch: after, centre: after.Points[len(after.Points)/2]}
	for _, p := range after.Points {
		place.radius = max(place.radius, p.Sub(place.centre).Len())
	}
	if len(after.On) > 0 { // the piece may be far from where the journal has it, and the points hidden only here
		r.sketches.carriers[after.On[0]] = true
	}
	r.sketches.places[key], r.sketches.points = place, r.sketches.points+len(after.Points)
}

func (s *Sketch) addressees() Audience {
	if len(s.Seats) == 0 {
		return Everyone
	}
	return Only(s.Seats...)
}

// bearer returns the piece that a sketch is on, or nil, and the space of its points.
func (r *Room) bearer(s *Sketch) (*Entity, scene.Transform) {
	if len(s.On) > 0 && r.entities[s.On[0]] != nil {
		return r.entities[s.On[0]], r.entities[s.On[0]].world
	}
	return nil, scene.Identity()
}

// SketchSeenBy returns the seats that see all of a sketch.
func (r *Room) SketchSeenBy(s *Sketch) Audience {
	audience := s.addressees()
	e, space := r.bearer(s)
	if e != nil {
		audience &= e.seenBy & e.faceSeenBy()
	}
	for i := 0; i < len(s.Points) && r.Hides(); i++ {
		audience &= r.AudienceAt(space.Point(s.Points[i]))
	}
	return audience
}

// Sketch returns what the viewer may see of a sketch. One on a card is as secret as the face, which it
// would mark. A stroke lacks the points that lie in a hidden place, and any other sketch with such a point
// is hidden whole (rule M7), though never from its author.
func (v Viewer) Sketch(s *Sketch) (view scene.Sketch, shown bool) {
	e, space := v.room.bearer(s)
	if !s.addressees().Has(v.seat) || (e != nil && (!v.Sees(e) || !e.ShowsFace(v.seat))) || (s.IsDecal() && s.Image == "") {
		return view, false
	}
	view = scene.Sketch{ID: s.ID, Seat: s.Seat, Own: s.Author != "" && s.Author == v.reader, Image: s.Image}
	view.Drawing = scene.Drawing{Points: s.Points, Shape: s.Shape, Text: s.Text, Color: s.Color, Width: s.Width, Seats: s.Seats}
	if e != nil {
		view.Parent = v.ID(e)
	}
	if view.Own || !v.room.Hides() {
		return view, true
	}
	view.Points = make([]scene.Vec3, 0, len(s.Points))
	broken := false
	for _, p := range s.Points {
		hidden := !v.room.AudienceAt(space.Point(p)).Has(v.seat)
		if !hidden && broken && len(view.Points) > 0 {
			view.Gaps = append(view.Gaps, len(view.Points))
		}
		if broken = hidden; !hidden {
			view.Points = append(view.Points, p)
		}
	}
	isStroke := s.Shape == "" && s.Text == "" && !s.IsDecal()
	return view, len(view.Points) == len(s.Points) || (isStroke && len(view.Points) > 0)
}

// carrySketches is for a piece that has a new place, by motion or by a write.
func (r *Room) carrySketches(e *Entity) {
	if len(e.hanging) > 0 && r.Hides() {
		r.sketches.carriers[e.key] = true
	}
}

// reviewSketches has those sent again of which a point has been hidden or shown since the last commit.
// It returns the pieces that those are on.
func (r *Room) reviewSketches() map[Key]*Entity {
	if !r.fog.rezoned && len(r.fog.unpublished)+len(r.sketches.carriers) == 0 {
		return nil
	}
	bearers := map[Key]*Entity{}
	for key, place := range r.sketches.places {
		e, space := r.bearer(place.Sketch)
		reach := fog.Around(flat(space.Point(place.centre)), place.radius*slices.Max(space.Scale[:]))
		if !r.fog.rezoned && (e == nil || !r.sketches.carriers[e.key]) && !r.fog.unpublished.Meet(reach) {
			continue
		}
		const prime = 1099511628211
		seen := uint64(1)
		for _, p := range place.Points {
			seen = (seen ^ uint64(r.AudienceAt(space.Point(p)))) * prime
		}
		if seen != place.seen {
			place.seen = seen
			r.touchRecord(Ref{Sketches.Name, key})
			if e != nil {
				bearers[e.key] = e
			}
		}
	}
	clear(r.sketches.carriers)
	return bearers
}

// SketchesOn returns the keys of the sketches on a piece, or with nil on the table, from the oldest on.
func (r *Room) SketchesOn(e *Entity) []Key {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(r.sketches.places)), func(key Key) bool {
		bearer, _ := r.bearer(r.sketches.places[key].Sketch)
		return bearer != e
	})
}

// SketchWithID returns a sketch and its key, or 0 and nil.
func (r *Room) SketchWithID(id string) (Key, *Sketch) {
	return find(recordsOf[Sketch](r, Sketches.Name), func(s *Sketch) bool { return s.ID == id })
}
