package intents

import (
	"cmp"
	"math"
	"reflect"
	"slices"

	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

// fogHeight is that of the box in which the editor shows a new fog zone. Fog hides at any height.
const fogHeight = 2

// isMaster reports whether the actor runs the game.
func (a *act) isMaster() bool { return a.trusted || a.isOwner() || a.actor.Seat == scene.Black }

func (a *act) mayLift(zone string) bool {
	return a.isMaster() || a.room.SeesThrough(zone, a.actor.Seat)
}

// findFog returns a fog zone that the actor may change (rule M2).
func (a *act) findFog(id string) (*scene.Zone, *Refusal) {
	switch z := a.room.Zone(id); {
	case z == nil:
		return nil, noZone(id)
	case z.Kind != scene.Fog:
		return nil, refuse(Invalid, words.NotFog)
	case !a.mayLift(id):
		return nil, refuse(Forbidden, words.NotYourFog)
	default:
		return z, nil
	}
}

// tellOfFog logs a change to the fog, which anyone can see.
func (a *act) tellOfFog(line words.Sentence) {
	a.deeds = append(a.deeds, deed{name: words.StepFog, audience: room.Everyone})
	if !a.trusted {
		a.room.NoteRun(room.Everyone, a.actor, line.Key, func(*room.Run, bool) (words.Sentence, bool) { return line, true })
	}
}

// addFog covers a piece, or else the whole table, in fog that the actor's seat sees through. It is for
// owners and the game master, and needs no edit mode.
type addFog struct {
	header
	Over string `json:"over,omitzero"`
}

func (in *addFog) apply(a *act) *Refusal {
	if !a.isMaster() {
		return refuse(Forbidden, words.MastersOnly)
	}
	table := a.room.Settings().Table.Size
	z := scene.Zone{Kind: scene.Fog, Size: scene.Vec3{table[0], fogHeight, table[1]}}
	if in.Over != "" {
		e := a.viewer().Entity(in.Over)
		if e == nil {
			return refuse(NotFound, words.NoSuchPiece(in.Over))
		}
		along := e.World().Rotation.Rotate(scene.Vec3{1, 0, 0})
		heading := scene.Turn(up, math.Atan2(-along[2], along[0]))
		square := e.World()
		square.Rotation = heading.Inverse().Mul(square.Rotation)
		z.Position, z.Rotation, z.Size = e.World().Position, &heading, square.Extent(e.Shape()).Mul(2)
	}
	z.Position[1], z.Size[1] = fogHeight/2, fogHeight
	a.tellOfFog(words.AddedFog)
	return a.bringFog([]scene.Zone{z}, scene.Vec3{})
}

func fogZones(zones []scene.Zone) []scene.Zone {
	return slices.DeleteFunc(slices.Clone(zones), func(z scene.Zone) bool { return z.Kind != scene.Fog })
}

// bringFog adds fog zones, moved over the table, as the actor's seat's own.
func (a *act) bringFog(zones []scene.Zone, shift scene.Vec3) *Refusal {
	for _, z := range zones {
		if a.actor.Seat == "" {
			return refuse(Invalid, words.FogNeedsSeat)
		}
		z = scene.Zone{
			ID: a.room.NewID(), Kind: scene.Fog, Label: z.Label, Seats: []scene.Seat{a.actor.Seat},
			Position: z.Position.Add(shift.Times(scene.Vec3{1, 0, 1})), Rotation: z.Rotation, Size: z.Size,
		}
		if no := invalid(z.Check()); no != nil {
			return no
		}
		a.room.PutZone(z.ID, &z)
		a.result.ID = z.ID
	}
	return nil
}

// makeRoomForMap enlarges the table for a scene with fog or walls, as far as that scene's own. No undo takes it back.
func (a *act) makeRoomForMap(s *scene.Scene) {
	settings := a.room.Settings()
	size := [2]float64{max(settings.Table.Size[0], s.Table.Size[0]), max(settings.Table.Size[1], s.Table.Size[1])}
	if size == settings.Table.Size || (len(fogZones(s.Zones)) == 0 && !slices.ContainsFunc(s.Entities, func(e scene.Entity) bool { return e.BlocksSight })) {
		return
	}
	settings.Table.Size = size
	a.room.Configure(settings)
	for _, seat := range scene.AllSeats() {
		a.room.Fan(seat, a.room.Hand(seat))
	}
}

// removeFog takes a fog zone away, and so shows all that it hid.
type removeFog struct {
	header
	ID string `json:"id"`
}

func (in *removeFog) apply(a *act) *Refusal {
	_, no := a.findFog(in.ID)
	if no != nil {
		return no
	}
	a.room.PutZone(in.ID, nil)
	a.tellOfFog(words.RemovedFog)
	return nil
}

// mayLiftFog reports whether an edit of a zone, or with nil its removal, could show what its fog hid.
func mayLiftFog(before, after *scene.Zone) bool {
	if before == nil || before.Kind != scene.Fog {
		return false
	}
	return after == nil || after.Kind != scene.Fog || after.Transform() != before.Transform() || after.Size != before.Size ||
		!reflect.DeepEqual(after.Seats, before.Seats)
}

// reveal lifts a fog zone's fog within a radius of a position, as seen from above.
type reveal struct {
	header
	ID       string      `json:"id"`
	Position *scene.Vec3 `json:"position"`
	Radius   float64     `json:"radius"`
	// To, if given, is where the brush goes on to in a straight line.
	To *scene.Vec3 `json:"to,omitzero"`
}

func (in *reveal) apply(a *act) *Refusal { return in.brush(a, a.room.Reveal, words.LiftedFog) }

// conceal brings the fog back, but for what a piece has in sight.
type conceal reveal

func (in *conceal) apply(a *act) *Refusal {
	return (*reveal)(in).brush(a, a.room.Conceal, words.LoweredFog)
}

func (in *reveal) brush(a *act, paint func(zone string, from, to scene.Vec3, radius float64), line words.Sentence) *Refusal {
	const farthest = 4 * scene.MaxCoordinate
	if _, no := a.findFog(in.ID); no != nil {
		return no
	}
	to := cmp.Or(in.To, in.Position)
	if in.Position == nil || !(in.Radius > 0 && max(in.Position.Len(), to.Len()) <= farthest) {
		return refuse(Invalid, words.BadBrush)
	}
	paint(in.ID, *in.Position, *to, min(in.Radius, 2*farthest))
	a.tellOfFog(line)
	return nil
}

// admitSight refuses a scene with fog, sight or walls from a player who does not run the game.
func (a *act) admitSight(s *scene.Scene) *Refusal {
	var bears func(e scene.Entity) bool
	bears = func(e scene.Entity) bool {
		inner := e.Inner()
		return e.Sight != 0 || e.BlocksSight || isDoor(e.Prefab) || slices.ContainsFunc(slices.Concat(inner[:]...), bears)
	}
	inPrefabs := slices.ContainsFunc(s.Prefabs, func(p scene.Assembly) bool { return slices.ContainsFunc(p.Entities, bears) })
	if !a.isMaster() && (inPrefabs || len(fogZones(s.Zones)) > 0 || slices.ContainsFunc(s.Entities, bears)) {
		return refuse(Forbidden, words.SightIsGiven)
	}
	return nil
}

func hasSight(e *room.Entity) bool {
	for member := range e.Subtree() {
		if member.Sight > 0 {
			return true
		}
	}
	return false
}

// checkEyes keeps a player from putting a piece with sight into the fog, and so past its walls, and from
// resizing a wall. A release must end its hold, and keeps the piece out by itself.
func (a *act) checkEyes(in action, writes []room.Write) *Refusal {
	if _, releases := in.(*release); releases || a.isMaster() || !a.room.Hides() {
		return nil
	}
	for _, w := range writes {
		e := a.room.At(w.Key)
		if e == nil {
			continue
		}
		before, _ := w.Before.(*room.State)
		resized := before != nil && (before.Local.Scale != e.Local.Scale || !reflect.DeepEqual(before.Size, e.Size))
		for member := range e.Subtree() {
			switch {
			case member.TwoSided() && !a.knowsFace(member): // it has no sight while its face is a secret
			case member.Sight > 0 && member.LostTo(a.actor.Seat) && !a.room.ClearOfFog(member).Has(a.actor.Seat):
				return refuse(Forbidden, words.SightStaysOut)
			case (member.BlocksSight || isDoor(member.Prefab)) && resized && (a.knows(member) || member.LostTo(a.actor.Seat)):
				return refuse(Forbidden, words.SightIsGiven)
			}
		}
	}
	return nil
}

func isDoor(prefab string) bool { return prefab == "door" || prefab == "doorway" }

// swingDoor opens or closes a door, even a locked one. A claim with a lock keeps it as it is.
type swingDoor struct {
	header
	ID   string `json:"id"`
	Open bool   `json:"open"`
}

func (in *swingDoor) apply(a *act) *Refusal {
	e, no := a.findAllowed(in.ID, evenLocked)
	switch {
	case no != nil:
		return no
	case !isDoor(e.Prefab):
		return refuse(Invalid, words.NotADoor(e.Name()))
	case in.Open == (e.Prefab == "doorway"):
		return nil
	}
	a.note(e, choose(in.Open, words.OpenedDoor, words.ClosedDoor)(e.Name()))
	a.room.Edit(e, func(s *room.State) { s.Prefab, s.BlocksSight = choose(in.Open, "doorway", "door"), !in.Open })
	return nil
}
