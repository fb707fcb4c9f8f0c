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
	if no := first(a.limits.CheckScene(in.scene), invalid(scene.Placement{Position: &in.at}.Check())); no != nil {
		return no
	}
	for i := range in.scene.Shapes {
		a.room.PutShape(&in.scene.Shapes[i])
	}
	for _, prefab := range in.scene.Prefabs {
		if a.room.Prefab(prefab.Name) == nil {
			a.room.PutPrefab(room.Prefab{Assembly: prefab, Author: a.actor.ID})
		}
	}
	entities, no := a.revise(in.scene.Entities)
	if no != nil {
		return no
	}
	for i := range entities {
		entities[i].Locked = entities[i].Locked || entities[i].Scenery // only a room's own file makes scenery
	}
	roots, no := a.build(&scene.Assembly{Entities: entities, Joints: in.scene.Joints})
	if no != nil {
		return no
	}
	if len(roots) == 0 {
		return nil
	}
	if no := a.setOut(roots, in.at, len(in.scene.Joints) == 0); no != nil {
		return no
	}
	for _, root := range roots {
		a.result.IDs = append(a.result.IDs, root.ID)
	}
	a.note(roots[0], choose(len(roots) == 1, words.Imported(roots[0].Name()), words.ImportedMany(len(roots))))
	return nil
}

// setOut centres new pieces on a point, as near as the table's edges allow. A few loose ones that
// stand apart are each put on a free spot, facing the actor. Others keep their layout, above
// what was there.
func (a *act) setOut(roots []*room.Entity, at scene.Vec3, loose bool) *Refusal {
	shift, no := a.shiftOnto(roots, at)
	if no != nil {
		return no
	}
	if !loose || len(roots) > mostSetDown || !standApart(roots) {
		a.setAbove(roots, shift)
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
		pose := root.World().Pose
		low, high := root.SubtreeBounds()
		pose.Position = a.freeSpot(root, pose.Position, high.Sub(low).Add(scene.Vec3{0.15, 0, 0.15}), a.floorAt(pose.Position))
		a.room.Move(root, pose)
		a.lower(root)
	}
	return nil
}

// setAbove shifts new pieces, and lifts the loose ones by the height of what was there before.
func (a *act) setAbove(roots []*room.Entity, shift scene.Vec3) {
	tops := map[[4]float64]float64{} // by footprint, so that a heap on a heap costs one look
	for _, root := range roots {
		pose := root.World().Pose
		pose.Position = pose.Position.Add(shift)
		if !root.Locked {
			low, high := root.SubtreeBounds()
			footprint := [4]float64{low[0], low[2], high[0], high[2]}
			if _, known := tops[footprint]; !known {
				tops[footprint] = a.room.TopBefore(low.Add(shift), high.Add(shift), math.Inf(1), a.actor.Seat)
			}
			pose.Position[1] += tops[footprint]
		}
		a.room.Move(root, pose)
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
