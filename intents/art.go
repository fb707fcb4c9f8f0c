package intents

import (
	"reflect"
	"slices"

	"github.com/baize/baize/internal/files/tts"
	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// SupplyArt gives the table, its prefabs and its set-up the art that they have lacked since an import. The
// scene has that art's links and shapes, and the caller has made sure of an owner. It is no step for undo.
func (ref *Referee) SupplyArt(art *scene.Scene) Result {
	a := &act{Referee: ref, actor: &room.Player{}, trusted: true, reshapes: true, result: Result{OK: true}}
	return a.transact(false, func() *Refusal {
		for i := range art.Shapes {
			a.room.PutShape(&art.Shapes[i])
		}
		a.actor.Name = "An owner"
		a.room.NoteRun(room.Everyone, a.actor, "art", func(run *room.Run, _ bool) (words.Sentence, bool) {
			run.Count += len(art.Links) // one folder takes several uploads
			return words.SuppliedArt(run.Count), true
		})
		a.supplyDecals(art.Links)
		return first(a.supplyTable(art), a.supplySetup(art))
	})
}

func (a *act) supplyDecals(links []scene.Link) {
	byURL := map[string]*scene.Link{}
	for i := range links {
		byURL[links[i].URL] = &links[i]
	}
	found := tts.Links(func(url string) *scene.Link { return byURL[url] })
	for key, s := range room.Sketches.All(a.room) {
		if s.Image == "" && s.URL != "" && found.DecalImage(s.URL) != "" {
			supplied := *s
			supplied.Image = found.DecalImage(s.URL)
			room.Sketches.Put(a.room, key, &supplied)
		}
	}
	setup := *a.room.Setup()
	if setup.Records = found.SupplyDecals(setup.Records); !reflect.DeepEqual(setup.Records, a.room.Setup().Records) {
		a.room.PutSetup(&setup)
	}
}

func (a *act) supplyTable(art *scene.Scene) *Refusal {
	now := a.room.Save()
	supplier := tts.NewSupplier(now.Scripted, art.Links)
	if tts.HasScripts(now) {
		a.room.PutLinks(art.Links)
	}
	var changed []*room.Entity
	for i, spec := range supplier.Supply(now.Entities) {
		if e := a.room.Entity(spec.ID); !reflect.DeepEqual(spec, now.Entities[i]) {
			a.supplyPiece(e, &spec, now.Entities[i].Placement)
			changed = append(changed, e)
		}
	}
	for _, e := range changed {
		if no := first(invalid(e.Check()), invalid(e.Fits())); no != nil {
			return no
		}
	}
	for _, seat := range scene.AllSeats() {
		a.room.Fan(seat, a.room.Hand(seat))
	}
	for _, name := range a.room.Prefabs() {
		prefab := *a.room.Prefab(name)
		if supplied := supplier.Supply(prefab.Entities); !reflect.DeepEqual(supplied, prefab.Entities) {
			prefab.Entities = supplied
			a.room.PutPrefab(prefab)
		}
	}
	if cloth := supplier.Cloth(now); cloth != nil {
		cloth.ID = a.room.NewID()
		a.room.Add(room.StateOf(cloth))
	}
	return nil
}

// supplyPiece makes an entity what a scene says of it, with the items that it has.
func (a *act) supplyPiece(e *room.Entity, spec *scene.Entity, saved scene.Placement) {
	a.room.Edit(e, func(s *room.State) {
		s.Prefab, s.Traits, s.Scripted, s.States = spec.Prefab, spec.Traits, spec.Scripted, spec.States
	})
	if !reflect.DeepEqual(spec.Placement, saved) {
		// A save gives a piece that an avatar carries in another space than the room does.
		shift := saved.Over(scene.Identity()).Localize(spec.Over(scene.Identity()))
		a.room.Place(e, e.Parent(), e.Local.Compose(shift))
	}
	a.supplyItems(e.Items, spec.Contents)
}

func (a *act) supplyItems(keys []room.Key, specs []scene.Entity) {
	for i, key := range keys {
		item := room.Item{Entity: specs[i], Items: a.room.Item(key).Items}
		a.supplyItems(item.Items, item.Contents)
		item.Contents = nil
		if !reflect.DeepEqual(&item, a.room.Item(key)) {
			a.room.PutItem(key, item)
		}
	}
}

func (a *act) supplySetup(art *scene.Scene) *Refusal {
	setup := *a.room.Setup()
	supplier := tts.NewSupplier(setup.Scripted, art.Links)
	setup.Entities, setup.Prefabs = supplier.Supply(setup.Entities), slices.Clone(setup.Prefabs)
	for i := range setup.Prefabs {
		setup.Prefabs[i].Entities = supplier.Supply(setup.Prefabs[i].Entities)
	}
	if cloth := supplier.Cloth(&setup); cloth != nil {
		cloth.ID = a.room.NewID()
		setup.Entities = append(setup.Entities, *cloth)
	}
	if tts.HasScripts(&setup) {
		setup.Links = withNew(setup.Links, art.Links, func(l scene.Link) string { return l.URL })
	}
	used := setup.Assets()
	shapes := slices.DeleteFunc(slices.Clone(art.Shapes), func(s scene.Shape) bool { return !slices.Contains(used, s.Model) })
	setup.Shapes = withNew(setup.Shapes, shapes, func(s scene.Shape) string { return s.Model })
	if !reflect.DeepEqual(&setup, a.room.Setup()) {
		a.room.PutSetup(&setup)
	}
	return invalid(setup.Check())
}

// withNew returns a list with those of some more whose names it lacks.
func withNew[T any](list, more []T, nameOf func(T) string) []T {
	has := map[string]bool{}
	for _, each := range list {
		has[nameOf(each)] = true
	}
	return append(slices.Clip(list), slices.DeleteFunc(slices.Clone(more), func(each T) bool { return has[nameOf(each)] })...)
}

// picture replaces one of a piece's pictures, even that of scenery. A deck's back is that of all its cards.
type picture struct {
	header
	ID    string     `json:"id"`
	Slot  scene.Slot `json:"slot" ts:"oneof=image|back|texture"`
	Asset string     `json:"asset"`
}

func (in *picture) apply(a *act) *Refusal {
	e, no := a.find(in.ID)
	if no != nil && no.Reason == Scenery {
		e, no = a.viewer().Entity(in.ID), nil
	}
	if no == nil {
		no = a.check(e, 0)
	}
	switch isDeck := no == nil && e.Kind() == catalog.Deck; {
	case no != nil:
		return no
	case !slices.Contains([]scene.Slot{scene.ImageSlot, scene.BackSlot, scene.TextureSlot}, in.Slot) || !scene.IsAsset(in.Asset):
		return refuse(Invalid, words.BadPicture)
	case e.TwoSided() && !a.knowsFace(e): // a back that is the same as the face would turn a tile's secret out
		return refuse(Invalid, words.FaceDown)
	case (in.Slot == scene.TextureSlot && e.Model == nil) || (isDeck && in.Slot != scene.BackSlot):
		return refuse(Invalid, words.NoSuchPicture(e.Name()))
	case isDeck:
		for _, key := range e.Items {
			item := *a.room.Item(key)
			in.putOn(&item.Traits, &item.Scripted)
			a.room.PutItem(key, item)
		}
	}
	a.room.Edit(e, func(s *room.State) { in.putOn(&s.Traits, &s.Scripted) })
	return nil
}

func (in *picture) putOn(t *scene.Traits, s *scene.Scripted) {
	switch image := (&scene.Image{Asset: in.Asset}); in.Slot {
	case scene.ImageSlot:
		if t.Back != nil && t.Image != nil && *t.Back == *t.Image { // it has one picture for both sides
			t.Back = image
		}
		t.Image = image
	case scene.BackSlot:
		t.Back = image
	default:
		t.Model = t.Model.WithTexture(in.Asset)
	}
	if s.TTS != nil && slices.Contains(s.TTS.Lacks, in.Slot) {
		s.TTS = new(*s.TTS)
		s.TTS.Lacks = slices.DeleteFunc(slices.Clone(s.TTS.Lacks), func(slot scene.Slot) bool { return slot == in.Slot })
		if t.Color == s.TTS.Color && (in.Slot == scene.ImageSlot) == (s.TTS.Card == nil) { // a stand-in's colour would tint it
			t.Color, s.TTS.Color = "", ""
		}
	}
}
