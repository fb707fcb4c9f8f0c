package intents

import (
	"cmp"
	"errors"
	"slices"

	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

type spawn struct {
	header
	scene.Entity `ts:"without=id"`
	// Land puts the new piece down on what lies at its position.
	Land bool `json:"land,omitzero"`
	// Clear first moves it, if it has no parent, to the nearest place where it covers nothing.
	Clear bool `json:"clear,omitzero"`
}

func (in *spawn) apply(a *act) *Refusal {
	spec := in.Entity
	switch {
	case spec.ID != "":
		return refuse(Invalid, words.SpawnIDGiven)
	case spec.Hand != "":
		return refuse(Invalid, words.SpawnInHand)
	case hasScenery(&spec):
		return refuse(Invalid, words.SpawnScenery)
	}
	whole := &scene.Scene{Entities: []scene.Entity{spec}}
	if no := first(a.admitScripts(whole), a.admitSight(whole), invalid(spec.Check()), a.limits.CheckScene(whole)); no != nil {
		return no
	}
	var parent *room.Entity
	if spec.Parent != "" {
		var no *Refusal
		parent, no = a.findAllowed(spec.Parent, structure|evenAvatar)
		if no != nil {
			return no
		}
	}
	roots, no := a.instantiate(spec)
	if no != nil {
		return no
	}
	e := roots[0]
	if parent != nil {
		if no := a.checkLink(e, parent); no != nil {
			return no
		}
		a.room.Place(e, parent, e.Local)
	}
	if no := invalid(e.Fits()); no != nil {
		return no
	}
	if in.Clear && parent == nil {
		a.moveToClearing(roots)
	}
	if in.Land {
		a.lowerTogether(roots)
	}
	a.result.ID = e.ID
	a.note(e, words.Added(e.Name()))
	return nil
}

// lowerTogether lowers the lowest root, and keeps the others in their places beside it.
func (a *act) lowerTogether(roots []*room.Entity) {
	roots = slices.Clone(roots)
	slices.SortStableFunc(roots, func(one, other *room.Entity) int {
		oneLow, _ := one.SubtreeBounds()
		otherLow, _ := other.SubtreeBounds()
		return cmp.Compare(oneLow[1], otherLow[1])
	})
	poses := make([]scene.Pose, len(roots))
	for i, root := range roots {
		poses[i] = root.World().Pose
	}
	a.shift(roots[1:], scene.Vec3{0, 256, 0}) // out of the lowest's way, which would else be put on top of them
	a.lower(roots[0])
	drop := poses[0].Position[1] - roots[0].World().Position[1]
	for i, pose := range poses[1:] {
		pose.Position[1] -= drop
		a.room.Move(roots[i+1], pose)
	}
}

func (a *act) shift(roots []*room.Entity, by scene.Vec3) {
	for _, root := range roots {
		a.room.Move(root, scene.Pose{Position: root.World().Position.Add(by), Rotation: root.World().Rotation})
	}
}

// instantiate adds a root from the catalog, or else the roots of one of the room's own prefabs.
func (a *act) instantiate(spec scene.Entity) ([]*room.Entity, *Refusal) {
	var saved *scene.Assembly
	if own := a.room.Prefab(spec.Prefab); own != nil {
		saved = &scene.Assembly{Entities: a.room.ShuffledInside(own.Entities), Joints: own.Joints}
	} else {
		spec.ID, spec.Parent = "new", ""
		saved = &scene.Assembly{Entities: []scene.Entity{spec}}
		spec.Placement = scene.Placement{}
		a.warn(room.LaterRepairs(&scene.Scene{Entities: saved.Entities})...)
	}
	roots, no := a.build(saved)
	if no != nil {
		return nil, no
	}
	// The first root stands for the prefab, and any others keep their places beside it.
	from := roots[0].World()
	if to := spec.Over(from); to != from {
		for _, root := range roots {
			a.room.Place(root, nil, to.Compose(from.Localize(root.World())))
		}
	}
	return roots, nil
}

func (a *act) build(saved *scene.Assembly) ([]*room.Entity, *Refusal) {
	roots, repairs, err := a.room.Build(saved)
	a.warn(repairs...)
	return roots, buildRefusal(err)
}

func buildRefusal(err error) *Refusal {
	if unknown, ok := errors.AsType[*room.UnknownPrefabError](err); ok {
		return refuse(UnknownPrefab, words.NoSuchPrefab(unknown.Name))
	}
	return invalid(errors.Unwrap(err))
}

func hasScenery(spec *scene.Entity) bool {
	return spec.Scenery || slices.ContainsFunc(slices.Concat(spec.Contents, spec.States, spec.Parts), func(item scene.Entity) bool { return hasScenery(&item) })
}
