package intents

import (
	"slices"
	"strings"

	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// copyOf returns whole assemblies with the joints among them. Turning a copy over would tell its
// original's secret, so a face-down piece is refused, and decks and bags are copied shuffled.
func (a *act) copyOf(ids []string) (*scene.Assembly, *Refusal) {
	var named []*room.Entity
	for _, id := range ids {
		e, no := a.findAllowed(id, subtree|evenLocked)
		if no != nil {
			return nil, no
		}
		for member := range e.Subtree() {
			if no := a.checkCopy(member); no != nil {
				return nil, no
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
	copied.Entities = a.room.ShuffledInside(copied.Entities)
	return copied, nil
}

// checkCopy refuses a copy that would show the actor more than they may look at. It asks nothing that
// is itself a secret, such as what a bag holds.
func (a *act) checkCopy(e *room.Entity) *Refusal {
	if e.TwoSided() && (!e.ShowsFace("") || !a.knowsFace(e)) {
		return refuse(Forbidden, words.CopyFaceDown)
	}
	if (len(e.Items) > 0 && !e.Infinite) || slices.ContainsFunc(e.States, func(form scene.Entity) bool { return len(form.Contents) > 0 }) {
		return a.permit(kind{permission: "peek"})
	}
	return nil
}

// copyItem returns what an endless bag gives: a copy whose order tells nothing of the next one's.
func (a *act) copyItem(item room.Item) room.Item {
	item.Contents = a.room.Unpack(item.Items)
	spec := a.room.ShuffledInside([]scene.Entity{item.Entity})[0]
	items := a.room.Pack(spec.Contents)
	spec.Contents = nil
	return room.Item{Entity: spec, Items: items}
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
	no = first(no, a.checkAuthor(name))
	if no != nil {
		return no
	}
	copied.Name = name
	a.room.PutPrefab(room.Prefab{Assembly: *copied, Author: a.actor.Reader()})
	a.announce(words.SavedPrefab(name))
	return invalid(copied.Check())
}

// checkAuthor lets a prefab be replaced or deleted only by whoever made it, or by an owner.
func (a *act) checkAuthor(name string) *Refusal {
	if p := a.room.Prefab(name); p != nil && p.Author != a.actor.Reader() && !a.isOwner() && !a.trusted {
		return refuse(Forbidden, words.PrefabOfAnother(name))
	}
	return nil
}

type deletePrefab struct {
	header
	Name string `json:"name"`
}

func (in *deletePrefab) apply(a *act) *Refusal {
	if a.room.Prefab(in.Name) == nil {
		return refuse(UnknownPrefab, words.NoSuchRoomPrefab(in.Name))
	}
	if no := a.checkAuthor(in.Name); no != nil {
		return no
	}
	a.room.DeletePrefab(in.Name)
	a.announce(words.DeletedPrefab(in.Name))
	return nil
}
