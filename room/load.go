package room

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// UnknownPrefabError names a prefab that the catalog lacks.
type UnknownPrefabError struct{ Name string }

func (e *UnknownPrefabError) Error() string { return fmt.Sprintf("there is no prefab %.60q", e.Name) }

// New makes a room from a scene, which it keeps and which must not change afterwards. Each slip,
// and each repair that it makes, is a warning (rule H9). Kinds are those of the features. The room has no physics until Attach.
func New(s *scene.Scene, random *rand.Rand, kinds ...AnyKind) (r *Room, warnings []string, err error) {
	if err := s.Check(); err != nil {
		return nil, nil, err
	}
	r = newRoom(random, kinds)
	r.Configure(Settings{Name: cmp.Or(s.Name, "Table"), Awaited: s.Sitters})
	warnings, err = r.lay(s)
	if err != nil {
		return nil, nil, err
	}
	r.commitUnjournaled()
	return r, slices.Concat(s.Slips, warnings), nil
}

func (r *Room) furnish(s *scene.Scene) ([]string, error) {
	for _, z := range s.Zones {
		z.ID = cmp.Or(z.ID, r.NewID())
		r.renewGUID(&z.Scripted)
		r.write(Ref{kindZone, r.keyOr(0)}, &z)
	}
	for i := range s.Sheets {
		r.PutSheet(s.Sheets[i].Key, &s.Sheets[i])
	}
	if err := r.furnishScripts(s); err != nil {
		return nil, err
	}
	b := builder{room: r, keepIDs: true}
	if err := b.build(s.Entities, s.Joints); err != nil {
		return nil, err
	}
	r.fillHands(s)
	return b.warnings, r.loadRecords(s.Records)
}

// fillHands takes up the cards that a scene leaves in its own hand zones.
func (r *Room) fillHands(s *scene.Scene) {
	for _, z := range s.Zones {
		if z.Kind != scene.Hand {
			continue
		}
		for _, spec := range s.Entities {
			e := r.byID[spec.ID]
			if e.Kind() == catalog.Card && e.Hand == "" && e.Alone() && !e.Locked && !e.Scenery && z.Contains(e.world.Position) {
				r.Edit(e, func(s *State) { s.Hand = z.Seats[0] })
			}
		}
	}
	for _, seat := range scene.AllSeats() {
		r.Fan(seat, r.Hand(seat))
	}
}

// Build adds a copy of an assembly, under new ids, and returns its roots and a warning for each repair.
func (r *Room) Build(a *scene.Assembly) ([]*Entity, []string, error) {
	b := builder{room: r}
	err := b.build(a.Entities, a.Joints)
	return b.roots, b.warnings, err
}

// StateOf returns the record that a scene's entity starts with, as a root and without its items.
func StateOf(spec *scene.Entity) State {
	s := State{ID: spec.ID, Prefab: spec.Prefab, Local: spec.Over(scene.Identity()), Traits: spec.Traits, Scripted: spec.Scripted, States: spec.States}
	if !valueOr(spec.FaceUp, true) {
		s.Local.Rotation = s.Local.Rotation.Mul(scene.Turn(scene.Vec3{0, 0, 1}, math.Pi))
	}
	if prefab, _ := catalog.Lookup(s.Prefab); prefab.Kind != catalog.Card {
		s.Hand = ""
	}
	return s
}

// checkPrefabs reports, as scene.Faults, what an entity asks of a prefab that cannot give it.
func checkPrefabs(spec *scene.Entity) error {
	var f scene.Faults
	prefab, known := catalog.Lookup(spec.Prefab)
	if known {
		holds := prefab.Kind == catalog.Deck || prefab.Kind == catalog.Bag
		hides := prefab.CanHideFace() || prefab.Kind == catalog.Card || prefab.Kind == catalog.Deck
		f.Want(prefab.Kind != catalog.Avatar, "prefab", "only the host makes an avatar")
		f.Want(holds || len(spec.Contents) == 0, "contents", "a %s has no contents: only a deck or a bag does", spec.Prefab)
		f.Want(hides || !spec.HideWhenFaceDown, "hideWhenFaceDown", "hideWhenFaceDown: a %s cannot hide its face, but a token or a tile can", spec.Prefab)
		f.Add("values", CheckValues(spec.Prefab, spec.Values))
	} else {
		f.Add("prefab", &UnknownPrefabError{spec.Prefab})
	}
	for i := range spec.States {
		f.AddItem("states", i, "", checkPrefabs(&spec.States[i]))
	}
	for i := range spec.Parts {
		f.AddItem("parts", i, "", checkPrefabs(&spec.Parts[i]))
	}
	for i := range spec.Contents {
		f.AddItem("contents", i, "", checkPrefabs(&spec.Contents[i]))
		if known && prefab.Kind == catalog.Deck {
			f.AddItem("contents", i, "", checkInDeck(prefab, &spec.Contents[i], i+1))
		}
	}
	return f.Err()
}

func checkInDeck(deck *catalog.Prefab, item *scene.Entity, number int) error {
	var f scene.Faults
	switch prefab, known := catalog.Lookup(item.Prefab); {
	case !known:
	case prefab.Kind != catalog.Card:
		f.Add("prefab", fmt.Errorf("a deck holds only cards, and item %d is a %s", number, item.Prefab))
	case prefab.Pile() != deck.Name:
		f.Add("prefab", fmt.Errorf("item %d is a %s, which belongs in a %s", number, item.Prefab, prefab.Pile()))
	case len(item.Parts) > 0:
		f.Add("parts", fmt.Errorf("a card in a deck has no parts, and item %d has", number))
	}
	return f.Err()
}

// builder adds a list of entities, parents first, and repairs their links on the way.
type builder struct {
	room    *Room
	keepIDs bool
	// keepHomes leaves cards with decks that are not among the entities.
	keepHomes bool

	specs    map[string]*scene.Entity
	built    map[string]*Entity
	newIDs   map[string]string
	roots    []*Entity
	warnings []string
}

func (b *builder) warn(format string, args ...any) {
	b.warnings = append(b.warnings, fmt.Sprintf(format, args...))
}

func (b *builder) build(entities []scene.Entity, joints []scene.Joint) error {
	if b.specs == nil {
		b.specs, b.built = make(map[string]*scene.Entity, len(entities)), make(map[string]*Entity, len(entities))
	}
	for i := range entities {
		b.specs[entities[i].ID] = &entities[i]
	}
	for i := range entities {
		for _, spec := range slices.Backward(b.unbuiltChain(&entities[i])) {
			if err := b.add(spec); err != nil {
				return fmt.Errorf("entity %q: %w", spec.ID, err)
			}
		}
	}
	for _, j := range joints {
		b.connect(j)
	}
	return nil
}

// unbuiltChain returns spec and its ancestors as far as one that is built, missing or seen before.
func (b *builder) unbuiltChain(spec *scene.Entity) []*scene.Entity {
	var chain []*scene.Entity
	for spec != nil {
		if _, seen := b.built[spec.ID]; seen {
			break
		}
		b.built[spec.ID], chain = nil, append(chain, spec)
		spec = b.specs[spec.Parent]
	}
	return chain
}

func (b *builder) add(spec *scene.Entity) error {
	if err := checkPrefabs(spec); err != nil {
		return err
	}
	spec = &b.room.shuffled([]scene.Entity{*spec}, false)[0]
	s := StateOf(spec)
	contents := spec.Contents
	if !b.keepIDs {
		s.ID, s.Hand, s.Home, s.Scenery = b.newID(spec.ID), "", b.newHome(spec.Home), false
		contents = b.rehomed(contents)
	}
	s.Items = b.room.Pack(contents)
	switch parent := b.built[spec.Parent]; {
	case spec.Parent == "":
	case b.specs[spec.Parent] == nil:
		b.warn("%q names a parent, %q, that is not in the scene, so it stands alone.", spec.ID, spec.Parent)
	case parent == nil:
		b.warn("%q was its own ancestor, so it is cut from %q.", spec.ID, spec.Parent)
	case parent.Depth() == scene.MaxAncestors:
		b.warn("%q had more than %d ancestors, so it is cut from %q.", spec.ID, scene.MaxAncestors, spec.Parent)
		s.Local = parent.world.Compose(s.Local)
	case parent.Hand != "" || s.Hand != "":
		b.warn("%q is cut from %q, because a card in a hand has no parent and no child.", spec.ID, spec.Parent)
		s.Local = parent.world.Compose(s.Local)
	default:
		s.ParentKey = parent.key
	}
	e := b.room.Add(s)
	b.built[spec.ID] = e
	if e.parent == nil {
		b.roots = append(b.roots, e)
	}
	return e.Fits()
}

// newID returns the id that a copy gets, which its cards may ask for before it is built.
func (b *builder) newID(old string) string {
	if built := b.built[old]; built != nil {
		return built.ID
	}
	if b.newIDs == nil {
		b.newIDs = map[string]string{}
	}
	if b.newIDs[old] == "" {
		b.newIDs[old] = b.room.NewID()
	}
	return b.newIDs[old]
}

// newHome keeps a copied card with the copy of its deck. The original deck must not recall it.
func (b *builder) newHome(old string) string {
	if b.keepHomes && b.specs[old] == nil {
		return old
	}
	if old == "" || b.specs[old] == nil {
		return ""
	}
	return b.newID(old)
}

func (b *builder) rehomed(items []scene.Entity) []scene.Entity {
	items = slices.Clone(items)
	for i := range items {
		items[i].Home, items[i].Contents = b.newHome(items[i].Home), b.rehomed(items[i].Contents)
	}
	return items
}

func (b *builder) connect(j scene.Joint) {
	first, second := b.built[j.A], b.built[j.B]
	switch {
	case first == nil || second == nil:
		b.warn("The joint between %q and %q is left out, because one of them is not in the scene.", j.A, j.B)
	case first.Root() == second.Root():
		b.warn("The joint between %q and %q is left out, because they are one assembly.", j.A, j.B)
	case first.Hand != "" || second.Hand != "":
		b.warn("The joint between %q and %q is left out, because one of them is in a hand.", j.A, j.B)
	default:
		if j.ID == "" || !b.keepIDs {
			j.ID = b.room.NewID()
		}
		b.room.Connect(j, first, second)
	}
}
