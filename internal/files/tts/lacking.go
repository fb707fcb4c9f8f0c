package tts

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"github.com/baize/baize/internal/files/importers"
	"github.com/baize/baize/room/scene"
)

// referenceOf returns the link that an object has for one of its slots.
func referenceOf(o *object, slot scene.Slot) text {
	image, mesh := cmp.Or(o.CustomImage, &customImage{}), cmp.Or(o.CustomMesh, &customMesh{})
	face, back := image.ImageURL, image.ImageSecondaryURL
	if o.CardID != nil {
		if sheet := o.CustomDeck[strconv.Itoa(o.CardID.whole()/100)]; sheet != nil {
			face, back = sheet.FaceURL, sheet.BackURL
		}
	}
	switch slot {
	case scene.ImageSlot:
		return face
	case scene.BackSlot:
		return back
	case scene.ModelSlot:
		return mesh.MeshURL
	case scene.TextureSlot:
		return mesh.DiffuseURL
	}
	return cmp.Or(o.CustomPDF, &customPDF{}).PDFUrl
}

// lack notes a slot whose art was not found, unless the object names none.
func (p *piece) lack(slot scene.Slot, reference text) {
	if linkOf(reference) != "" {
		p.lacks = append(slices.Clip(p.lacks), slot)
	}
}

// keptObjects decodes each set of kept fields once, since a deck's cards share theirs.
type keptObjects map[string]*object

// of returns a piece's object as far as its source has it.
func (known keptObjects) of(e *scene.Entity) *object {
	if known[e.TTS.Kept] == nil {
		o := decodeKept(&e.Scripted)
		o.ContainedObjects, o.ChildObjects, o.States, o.DeckIDs, o.Baize = nil, nil, nil, nil, nil
		known[e.TTS.Kept] = o
	}
	o := *known[e.TTS.Kept]
	o.Name, o.CardID = text(e.TTS.Name), nil
	if e.TTS.Card != nil {
		o.CardID = new(number(*e.TTS.Card))
	}
	return &o
}

// Lacking is the art that some scenes name and do not have. It tells what is in them, secrets included.
type Lacking struct {
	// slots has what each URL is for, or "" if only a script names it.
	slots map[string]scene.Slot
}

// LackingIn looks through the pieces, the scripts and the table of each scene.
func LackingIn(scenes ...*scene.Scene) Lacking {
	l, known := Lacking{slots: map[string]scene.Slot{}}, keptObjects{}
	add := func(reference text, slot scene.Slot) {
		url := canonical(linkOf(reference))
		if before, listed := l.slots[url]; url != "" && len(url) <= scene.MaxURL && (!listed || slotOrder(slot) < slotOrder(before)) {
			l.slots[url] = slot
		}
	}
	for _, s := range scenes {
		ofEntity := func(e *scene.Entity) {
			if e.TTS != nil {
				for _, slot := range e.TTS.Lacks {
					add(referenceOf(known.of(e), slot), slot)
				}
			}
		}
		scene.Visit(s.Entities, ofEntity)
		for _, prefab := range s.Prefabs {
			scene.Visit(prefab.Entities, ofEntity)
		}
		add(lackingCloth(s), scene.ImageSlot)
		for _, record := range s.Records {
			if decal, blank := blankDecal(record); blank {
				add(text(decal.URL), scene.ImageSlot)
			}
		}
		for _, link := range unlinked(s) {
			add(text(link), "")
		}
	}
	return l
}

// slotOrder puts what shapes a piece before what is only laid over that.
func slotOrder(slot scene.Slot) int {
	return slices.Index([]scene.Slot{scene.ModelSlot, scene.ImageSlot, scene.BackSlot, scene.TextureSlot, scene.PDFSlot, ""}, slot)
}

// HasScripts reports whether a scene has a script that does something, and so needs links to its art.
func HasScripts(s *scene.Scene) (found bool) {
	s.VisitScripted(func(s *scene.Scripted) { found = found || doesSomething(s) })
	return found
}

// unlinked returns what a scene's scripts name, and it has no link for.
func unlinked(s *scene.Scene) (links []string) {
	if !HasScripts(s) {
		return nil
	}
	linked, read := map[string]bool{}, map[[2]string]bool{}
	for _, link := range s.Links {
		linked[link.URL] = true
	}
	s.VisitScripted(func(s *scene.Scripted) {
		own := *s
		if read[[2]string{own.Script, own.UI}] {
			own.Script, own.UI = "", ""
		}
		read[[2]string{own.Script, own.UI}] = true
		var assets []uiAsset
		if s.HasScript() {
			assets = decodeKept(s).CustomUIAssets
		}
		links = append(links, namedBy(&own, assets)...)
	})
	return slices.DeleteFunc(links, func(link string) bool { return linked[canonical(link)] })
}

// URLs returns them all, in the order in which they are best supplied.
func (l Lacking) URLs() []string {
	return slices.SortedFunc(maps.Keys(l.slots), func(a, b string) int {
		return cmp.Or(slotOrder(l.slots[a])-slotOrder(l.slots[b]), cmp.Compare(a, b))
	})
}

// Count leaves out those of a script's URLs that are unlikely to be art.
func (l Lacking) Count() (count int) {
	for url, slot := range l.slots {
		if slot != "" || likelyArt.MatchString(url) {
			count++
		}
	}
	return count
}

// Find imports those that some files have, under the names that the game's cache gives. It fills an empty
// result with their assets, links and shapes.
func (l Lacking) Find(r *importers.Result, files *importers.Files) {
	art := newLibrary(r, []*importers.Files{files})
	for _, url := range l.URLs() {
		if _, found := art.find(url); !found {
			continue
		}
		switch l.slots[url] {
		case "":
			art.addNamed(url)
		case scene.PDFSlot:
			art.pdf(text(url))
		case scene.ModelSlot:
			if solid := art.model(text(url)); solid != nil {
				r.KeepMesh(solid.Asset)
			}
		default:
			art.image(text(url))
		}
	}
	r.Scene.Links = art.links()
}
