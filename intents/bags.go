package intents

import (
	"bytes"
	"encoding/json"
	"slices"

	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

// maxNesting is how deep bags may nest, which keeps a save within what a scene file may hold.
const maxNesting = 16

// checkBagging checks a piece that goes into a bag, with all that is attached or jointed to it.
func (a *act) checkBagging(e, bag *room.Entity) *Refusal {
	if e.Parent() != nil {
		return refuse(Invalid, words.StackNotLoose)
	}
	roots := a.room.Linked(e, nil)
	for _, root := range roots {
		if !a.knows(root) || root.Scenery || a.check(root, subtree|evenInHand) != nil {
			return refuse(Invalid, words.BagNeedsLoose)
		}
		for member := range root.Subtree() {
			if member == bag || isAvatar(member) || member.Scenery || a.gate(member, evenLocked) != nil {
				return refuse(Invalid, words.BagNeedsLoose)
			}
			if bag.Infinite { // it gives copies, and takes back only by what a piece is
				if no := a.checkEndless(member, bag); no != nil {
					return no
				}
			}
		}
	}
	whole := a.room.Copy(roots).Entities
	switch {
	case nestingDepth(whole)+min(len(whole)-1, 1) > maxNesting:
		return refuse(Limit, words.BagsTooDeep(maxNesting))
	case bag.Infinite && len(bag.Items) > 0 && !slices.EqualFunc(identities(whole), identities(a.given(bag)), bytes.Equal):
		return refuse(Invalid, words.BagTakesOnlyItsOwn(bag.Name()))
	}
	return nil
}

// checkEndless refuses what an endless bag could only copy, or tell from its own, by a secret.
func (a *act) checkEndless(e, bag *room.Entity) *Refusal {
	switch {
	case len(bag.Items) == 0:
		return a.checkCopy(e)
	case e.TwoSided() && !a.knowsFace(e):
		return refuse(Invalid, words.FaceDown)
	case len(e.Items) > 0:
		return refuse(Invalid, words.BagTakesOnlyItsOwn(bag.Name()))
	}
	return nil
}

// given returns the pieces that an endless bag gives.
func (a *act) given(bag *room.Entity) []scene.Entity {
	item := a.room.Unpack(bag.Items[:1])[0]
	return append([]scene.Entity{item}, item.Parts...)
}

// allAlike reports whether a bag's items are all the same, so that taking one tells nothing.
func (a *act) allAlike(bag *room.Entity) bool {
	next := identity(a.room.Item(bag.Items[0]).Entity)
	return !slices.ContainsFunc(bag.Items, func(key room.Key) bool {
		item := a.room.Item(key)
		return len(item.Items)+len(item.Parts) > 0 || !bytes.Equal(identity(item.Entity), next)
	})
}

// identity is what makes a piece the one that it is: all but its place, its part in the game and its count.
func identity(e scene.Entity) []byte {
	t := withPlaceTraits(e.Traits, scene.Traits{})
	t.Count = 0
	data, _ := json.Marshal(scene.Entity{Prefab: e.Prefab, Traits: t, States: withoutScripted(e.States), Contents: withoutScripted(e.Contents)}) // it was checked on the way in
	return data
}

func identities(pieces []scene.Entity) [][]byte {
	var all [][]byte
	for _, e := range pieces {
		all = append(all, identity(e))
	}
	slices.SortFunc(all, bytes.Compare)
	return all
}

func nestingDepth(items []scene.Entity) int {
	depth := 0
	for i := range items {
		for _, inner := range items[i].Inner() {
			depth = max(depth, 1+nestingDepth(inner))
		}
	}
	return depth
}
