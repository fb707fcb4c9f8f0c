package intents

import (
	"math"
	"slices"

	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

// mostSetDown is how many pieces of an import are each found a free spot. More keep their layout.
const mostSetDown = 40

// Import returns the intent that adds a checked scene's pieces, joints and prefabs to a table as one
// step, about a point on it. It has no form on the wire, and no limit on its bytes.
func Import(s *scene.Scene, at scene.Vec3) Intent {
	return Intent{name: "spawn", kind: kinds["spawn"], action: &addScene{s, at}}
}

// MayImport reports why a player could not add anything now, so that they need not upload it first.
func (ref *Referee) MayImport(player string) *Refusal {
	a := &act{Referee: ref, actor: ref.room.Player(player)}
	if a.actor == nil {
		return refuse(Forbidden, words.NotAtTable)
	}
	return a.permit(kinds["spawn"])
}

type addScene struct {
	scene *scene.Scene
	at    scene.Vec3
}

func (in *addScene) apply(a *act) *Refusal {
	if no := first(a.limits.CheckScene(in.scene), a.admitSight(in.scene), invalid(scene.Placement{Position: &in.at}.Check())); no != nil {
		return no
	}
	for i := range in.scene.Shapes {
		a.room.PutShape(&in.scene.Shapes[i])
	}
	s, no := a.importScripts(in.scene)
	if no != nil {
		return no
	}
	a.makeRoomForMap(s)
	s = a.adoptSheets(s)
	a.addPrefabs(s.Prefabs)
	open, packed, no := a.packSecrets(s)
	if no != nil {
		return no
	}
	for i := range open.Entities {
		e := &open.Entities[i]
		e.Locked = e.Locked || e.Scenery // only a room's own file makes scenery
	}
	return a.addPieces(open, packed, in.at, fogZones(s.Zones)...)
}

// warn tells the actor of what was not done as their file or their prefab has it.
func (a *act) warn(texts ...string) { a.result.Warnings = append(a.result.Warnings, texts...) }

// addPieces sets an assembly out about a point. The packed piles and bags go beside it, claimed, so that
// nobody but the actor opens them. Fog goes wherever the pieces do.
func (a *act) addPieces(open *scene.Assembly, packed []scene.Entity, at scene.Vec3, fog ...scene.Zone) *Refusal {
	before := a.whatStands()
	for i := range packed {
		packed[i].Position = &scene.Vec3{scene.MaxCoordinate, 0, scene.MaxCoordinate} // out of the others' way
	}
	roots, no := a.build(&scene.Assembly{Entities: slices.Concat(open.Entities, packed), Joints: open.Joints})
	if no != nil || len(roots) == 0 {
		return no
	}
	laidOut := len(roots) - len(packed)
	if laidOut > 0 {
		from := roots[0].World().Position
		if no := a.setOut(roots[:laidOut], at, len(open.Joints)+len(fog) == 0, before); no != nil {
			return no
		}
		if no := a.bringFog(fog, roots[0].World().Position.Sub(from)); no != nil {
			return no
		}
	}
	for _, root := range roots[laidOut:] {
		if no := a.setOut([]*room.Entity{root}, at, true, before); no != nil {
			return no
		}
		a.room.Edit(root, func(s *room.State) { s.Claim = room.Claim{Player: a.actor.ID, Lock: true} })
	}
	for _, root := range roots {
		a.result.IDs = append(a.result.IDs, root.ID)
	}
	a.note(roots[0], choose(len(roots) == 1, words.Imported(roots[0].Name()), words.ImportedMany(len(roots))))
	return nil
}

// setOut centres new pieces on a point, as near as the table's edges allow. A few loose ones that
// stand apart are each put on a free spot, facing the actor. Others keep their layout. Boards and
// locked pieces go under what was there, and the rest above it.
func (a *act) setOut(roots []*room.Entity, at scene.Vec3, loose bool, before []*standing) *Refusal {
	shift, no := a.shiftOnto(roots, at)
	if no != nil {
		return no
	}
	if !loose || len(roots) > mostSetDown || !standApart(roots) {
		a.setLayout(roots, shift, before)
		return nil
	}
	for _, root := range roots {
		pose := root.World().Pose
		pose.Position = pose.Position.Add(shift)
		if !root.Locked {
			pose.Rotation = a.squareToSeat().Mul(pose.Rotation).Normalize()
		}
		a.room.Move(root, pose)
	}
	for _, root := range roots {
		if !isBoard(root) || a.wouldCoverGround(boxOf(root.Bounds()), before) {
			a.moveToFreeSpot(root, before)
		}
		if !isGround(root) {
			a.lower(root)
			continue
		}
		whole := boxOf(root.SubtreeBounds())
		a.shift([]*room.Entity{root}, up.Mul(a.baseFor(boxOf(root.Bounds()), before)-whole.low[1]))
		a.liftOnto(root, before)
	}
	return nil
}

func (a *act) moveToFreeSpot(e *room.Entity, before []*standing) {
	pose := e.World().Pose
	low, high := e.SubtreeBounds()
	floor := choose(isBoard(e), 0, a.baseFor(box{pose.Position, pose.Position}, before))
	pose.Position = a.freeSpot(e, pose.Position, high.Sub(low).Add(scene.Vec3{0.15, 0, 0.15}), floor)
	a.room.Move(e, pose)
}

// setLayout shifts new pieces as one. The loose ones rise by the height of what was there before.
func (a *act) setLayout(roots []*room.Entity, shift scene.Vec3, before []*standing) {
	ground, base := slices.DeleteFunc(slices.Clone(roots), func(e *room.Entity) bool { return !isGround(e) }), 0.0
	for _, e := range ground {
		low, high := e.Bounds()
		base = max(base, a.baseFor(box{low.Add(shift), high.Add(shift)}, before))
	}
	tops := map[[4]float64]float64{} // by footprint, so that a heap on a heap costs one look
	for _, root := range roots {
		pose, rise := root.World().Pose, base
		if !isGround(root) {
			low, high := root.SubtreeBounds()
			footprint := [4]float64{low[0], low[2], high[0], high[2]}
			if _, known := tops[footprint]; !known {
				tops[footprint] = a.room.TopBefore(low.Add(shift), high.Add(shift), math.Inf(1), a.actor.Seat)
			}
			rise = max(rise, tops[footprint])
		}
		pose.Position = pose.Position.Add(shift).Add(up.Mul(rise))
		a.room.Move(root, pose)
	}
	for _, e := range ground {
		a.liftOnto(e, before)
	}
}

// squareToSeat returns the quarter turn that best faces the actor.
func (a *act) squareToSeat() scene.Quat {
	towards := a.room.Facing(a.actor.Seat).Rotate(scene.Vec3{0, 0, 1})
	return scene.Turn(up, math.Round(math.Atan2(towards[0], towards[2])/(math.Pi/2))*math.Pi/2)
}

// floorAt returns the height of the board or mat at a point, which a piece may be put on.
func (a *act) floorAt(p scene.Vec3) float64 {
	return a.room.TopBefore(p, p, thickestBoard, a.actor.Seat)
}

// shiftOnto leaves out locked pieces where there are others, since those may hang over the edge.
func (a *act) shiftOnto(roots []*room.Entity, at scene.Vec3) (shift scene.Vec3, no *Refusal) {
	if free := slices.DeleteFunc(slices.Clone(roots), func(e *room.Entity) bool { return e.Locked }); len(free) > 0 {
		roots = free
	}
	low, high := roots[0].SubtreeBounds()
	for _, root := range roots {
		from, to := root.SubtreeBounds()
		for axis := range 3 {
			low[axis], high[axis] = min(low[axis], from[axis]), max(high[axis], to[axis])
		}
	}
	table, span := a.room.Settings().Table.Size, high.Sub(low)
	for i, axis := range [2]int{0, 2} {
		slack := (table[i] - span[axis]) / 2
		if slack < 0 {
			return shift, refuse(Limit, words.TableTooSmall(math.Ceil(span[0]), math.Ceil(span[2]), table[0], table[1]))
		}
		shift[axis] = min(max(at[axis], -slack), slack) - (low[axis]+high[axis])/2
	}
	return shift, nil
}

func standApart(roots []*room.Entity) bool {
	for i, one := range roots {
		low, high := one.SubtreeBounds()
		for _, other := range roots[:i] {
			if from, to := other.SubtreeBounds(); from[0] < high[0] && low[0] < to[0] && from[2] < high[2] && low[2] < to[2] {
				return false
			}
		}
	}
	return true
}
