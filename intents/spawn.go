package intents

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

type spawn struct {
	header
	scene.Entity `ts:"without=id"`
	// Land puts the new piece down on what lies at its position.
	Land bool `json:"land,omitzero"`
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
	if no := first(invalid(spec.Check()), a.limits.CheckScene(&scene.Scene{Entities: []scene.Entity{spec}})); no != nil {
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
	saved := a.room.Prefab(spec.Prefab)
	if saved == nil {
		spec.ID, spec.Parent = "new", ""
		saved = &scene.Assembly{Entities: []scene.Entity{spec}}
		spec.Placement = scene.Placement{}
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
	roots, err := a.room.Build(saved)
	if unknown, ok := errors.AsType[*room.UnknownPrefabError](err); ok {
		return nil, refuse(UnknownPrefab, words.NoSuchPrefab(unknown.Name))
	}
	return roots, invalid(errors.Unwrap(err))
}

func hasScenery(spec *scene.Entity) bool {
	return spec.Scenery || slices.ContainsFunc(slices.Concat(spec.Contents, spec.States), func(item scene.Entity) bool { return hasScenery(&item) })
}

// copyOf returns whole assemblies with the joints among them. Turning a copy over would tell its
// original's secret, so a face-down card is refused, and decks and bags are copied shuffled.
func (a *act) copyOf(ids []string) (*scene.Assembly, *Refusal) {
	var named []*room.Entity
	for _, id := range ids {
		e, no := a.findAllowed(id, subtree|evenLocked)
		if no != nil {
			return nil, no
		}
		for member := range e.Subtree() {
			if member.Kind() == catalog.Card && !member.ShowsFace("") {
				return nil, refuse(Forbidden, words.CopyFaceDown)
			}
		}
		if !slices.Contains(named, e) {
			named = append(named, e)
		}
	}
	tops := slices.DeleteFunc(slices.Clone(named), func(e *room.Entity) bool {
		return slices.ContainsFunc(named, func(other *room.Entity) bool { return other != e && e.Within(other) })
	})
	if len(tops) == 0 {
		return nil, refuse(Invalid, words.NeedsIDs)
	}
	copied := a.room.Copy(tops)
	for i := range copied.Entities {
		if spec := &copied.Entities[i]; len(spec.Contents) > 1 && !spec.Infinite {
			if no := a.permit(kind{permission: "peek"}); no != nil {
				return nil, no
			}
			spec.Contents = a.shuffled(spec.Contents)
		}
	}
	return copied, nil
}

type duplicate struct {
	header
	IDs []string `json:"ids"`
	// Position is where the first copy goes. Without it the copies go beside their originals.
	Position *scene.Vec3 `json:"position,omitzero"`
}

func (in *duplicate) apply(a *act) *Refusal {
	copied, no := a.copyOf(in.IDs)
	no = first(no, invalid(scene.Placement{Position: in.Position}.Check()))
	if no != nil {
		return no
	}
	roots, no := a.build(copied)
	if no != nil {
		return no
	}
	from, original := roots[0].World().Position, a.room.Entity(copied.Entities[0].ID)
	if in.Position == nil {
		a.setBeside(roots[0], original)
		a.shift(roots[1:], roots[0].World().Position.Sub(from))
	} else {
		a.shift(roots, in.Position.Sub(from))
		a.lowerTogether(roots)
	}
	for _, root := range roots {
		a.result.IDs = append(a.result.IDs, root.ID)
	}
	a.note(original, choose(len(roots) == 1, words.Copied(original.Name()), words.CopiedMany(len(roots))))
	return nil
}

type savePrefab struct {
	header
	Name string   `json:"name"`
	IDs  []string `json:"ids"`
}

func (in *savePrefab) apply(a *act) *Refusal {
	name := strings.TrimSpace(in.Name)
	if _, builtIn := catalog.Lookup(name); builtIn || name == "" {
		return refuse(Invalid, words.BadPrefabName(name))
	}
	copied, no := a.copyOf(in.IDs)
	if no != nil {
		return no
	}
	copied.Name = name
	a.room.PutPrefab(name, copied)
	a.announce(words.SavedPrefab(name))
	return invalid(copied.Check())
}

type deletePrefab struct {
	header
	Name string `json:"name"`
}

func (in *deletePrefab) apply(a *act) *Refusal {
	if a.room.Prefab(in.Name) == nil {
		return refuse(UnknownPrefab, words.NoSuchRoomPrefab(in.Name))
	}
	a.room.PutPrefab(in.Name, nil)
	a.announce(words.DeletedPrefab(in.Name))
	return nil
}
