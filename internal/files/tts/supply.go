package tts

import (
	"cmp"
	"math"
	"slices"

	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// Supplier gives imported pieces the art that they have lacked.
type Supplier struct {
	*converter
	space Space
	known keptObjects
	// widths say how much wider than a stand-in the cards with each back are. Were that to follow a card's
	// own face, it would tell a face-down card from its fellows.
	widths map[text]float64
}

// NewSupplier returns a supplier of some art to the pieces of a table.
func NewSupplier(table scene.Scripted, art []scene.Link) *Supplier {
	byURL := map[string]*scene.Link{}
	for i := range art {
		byURL[art[i].URL] = &art[i]
	}
	return &Supplier{linkedConverter(func(url string) *scene.Link { return byURL[url] }), SpaceOf(table), keptObjects{}, map[text]float64{}}
}

// Supply returns a copy of a table's or a prefab's entities, in which each has what it can be given. A
// piece that takes a new shape keeps its place, and so do its children.
func (s *Supplier) Supply(entities []scene.Entity) []scene.Entity {
	scene.Visit(entities, s.measureCard)
	next, shifts := s.supplyList(entities, "", scene.Identity())
	var reshaped []*scene.Entity
	for i := range next {
		if _, changed := shifts[next[i].ID]; changed && next[i].Parent == "" {
			reshaped = append(reshaped, &next[i])
		}
	}
	for i := range next {
		if next[i].Parent == "" && next[i].Hand == "" && len(reshaped) > 0 {
			_, changed := shifts[next[i].ID]
			s.settle(&next[i], &entities[i], changed, reshaped)
		}
	}
	return next
}

// supplyList also returns, by id, the new place of each piece that has a new shape, in its old space. The
// list may be the parts of an item, whose id and shift are given.
func (s *Supplier) supplyList(list []scene.Entity, item string, itemShift scene.Transform) ([]scene.Entity, map[string]scene.Transform) {
	list = slices.Clone(list)
	shifts := map[string]scene.Transform{}
	if item != "" {
		shifts[item] = itemShift
	}
	for i := range list {
		e := &list[i]
		shift, reshaped := s.supplyOne(e)
		followsCards := e.Prefab == "deck" && len(e.Contents) > 0 && e.Color == e.Contents[0].Color
		e.Contents, _ = s.supplyList(e.Contents, "", shift)
		if followsCards && e.Color != e.Contents[0].Color {
			e.Color = e.Contents[0].Color
			editSource(&e.Scripted).Color = e.Color
		}
		e.States, _ = s.supplyList(e.States, "", shift)
		e.Parts, _ = s.supplyList(e.Parts, e.ID, shift)
		if reshaped && e.ID != "" {
			shifts[e.ID], e.Placement = shift, placed(e).Compose(shift).Placement()
			e.FaceUp = nil
		}
	}
	for i := range list {
		if shift, moved := shifts[cmp.Or(list[i].Parent, item)]; moved {
			list[i].Placement = shift.Localize(list[i].Over(scene.Identity())).Placement()
		}
	}
	return list, shifts
}

func placed(e *scene.Entity) scene.Transform {
	t := e.Over(scene.Identity())
	if e.FaceUp != nil && !*e.FaceUp {
		t.Rotation = t.Rotation.Mul(upturned)
	}
	return t
}

// settle finds the height of a root, now that some have their true shapes. The save knew it for a piece
// that is still where it was saved. Any other that is loose keeps its underside where it was.
func (s *Supplier) settle(e, before *scene.Entity, changed bool, reshaped []*scene.Entity) {
	const unmoved = 0.2 // inches
	world, rise := placed(e), 0.0
	loose := !e.Locked && !e.Scenery
	if changed && loose {
		old := placed(before)
		rise = (old.Position[1] - old.Extent(sizeOf(before))[1]) - (world.Position[1] - world.Extent(sizeOf(e))[1])
	}
	if e.TTS != nil && e.TTS.Saved != nil && (changed || (loose && isOver(world.Position, reshaped))) {
		if off := e.TTS.Saved[0].Sub(s.space.Read(FitOf(e), world).Position); math.Hypot(off[0], off[2]) < unmoved {
			if loose {
				rise = max(rise, off[1]*inch)
			} else {
				rise = off[1] * inch
			}
		}
	}
	if math.Abs(rise) > 1e-3 || changed {
		e.Position = new(inReach(world.Position.Add(yAxis.Mul(rise))))
	}
}

func isOver(point scene.Vec3, pieces []*scene.Entity) bool {
	return slices.ContainsFunc(pieces[:min(len(pieces), 2000)], func(e *scene.Entity) bool {
		world := e.Over(scene.Identity())
		extent, off := world.Extent(sizeOf(e)), point.Sub(world.Position)
		return math.Abs(off[0]) < extent[0] && math.Abs(off[2]) < extent[2]
	})
}

// again converts a piece's object anew, with the art that is on offer and no other.
func (s *Supplier) again(e *scene.Entity) scene.Entity {
	o, scale := s.known.of(e), FitOf(e).scale
	for axis, flipped := range e.TTS.Flipped {
		if flipped {
			scale[axis] = -scale[axis]
		}
	}
	o.Transform = &transform{ScaleX: new(number(scale[0])), ScaleY: new(number(scale[1])), ScaleZ: new(number(scale[2]))}
	if saved := e.TTS.Saved; saved != nil {
		o.Transform.RotX, o.Transform.RotY, o.Transform.RotZ = number(saved[1][0]), number(saved[1][1]), number(saved[1][2])
	}
	o.nickname = Nickname(e.Label, &e.Scripted)
	o.Nickname, o.Locked, o.Number = text(o.nickname), flag(e.Locked), 1
	o.isTile = new(isTile(e))
	s.written, s.made = 0, 0
	return s.entity(s.convert(o, worldFrame, 0))
}

// offered returns the art that is on offer for a slot which a piece lacks, or nil.
func (s *Supplier) offered(e *scene.Entity, slot scene.Slot) *scene.Link {
	if e.TTS == nil || !slices.Contains(e.TTS.Lacks, slot) {
		return nil
	}
	link := s.art.linked.Find(string(referenceOf(s.known.of(e), slot)))
	if link == nil || (link.Size != nil) != (slot == scene.ModelSlot) || link.PDF != (slot == scene.PDFSlot) {
		return nil
	}
	return link
}

func (s *Supplier) backOf(card *scene.Entity) text {
	if card.TTS == nil {
		return ""
	}
	return referenceOf(s.known.of(card), scene.BackSlot)
}

func (s *Supplier) measureCard(e *scene.Entity) {
	if e.Prefab == "card" && s.offered(e, scene.ImageSlot) != nil && s.widths[s.backOf(e)] == 0 {
		s.widths[s.backOf(e)] = s.again(e).Size[0] / (cardWidth * inch * FitOf(e).scale[0])
	}
}

// widen gives a card or a deck that has a stand-in's shape the width of the cards with its back.
func (s *Supplier) widen(e *scene.Entity) {
	card := e
	if e.Prefab == "deck" && len(e.Contents) > 0 {
		card = &e.Contents[0]
	}
	if e.Size == nil || card.Prefab != "card" || card.TTS == nil {
		return
	}
	size, scale := *e.Size, FitOf(card).scale
	if width := s.widths[s.backOf(card)]; width != 0 && math.Abs(size[0]/size[2]*scale[2]/scale[0]-cardWidth/cardDepth) < 1e-3 {
		size[0] = clamp(rounded(size[0]*width, 1e4), thinnest, largest)
		e.Size = &size
	}
}

// supplyOne changes an entity's own fields. If that gives it a new shape, it returns its new place in its
// old space.
func (s *Supplier) supplyOne(e *scene.Entity) (shift scene.Transform, reshaped bool) {
	shift = scene.Identity()
	s.widen(e)
	if e.TTS == nil || !slices.ContainsFunc(e.TTS.Lacks, func(slot scene.Slot) bool { return s.offered(e, slot) != nil }) {
		return shift, false
	}
	fresh, lacked := s.again(e), *e
	gains := func(slot scene.Slot) bool { return s.offered(&lacked, slot) != nil }
	source := editSource(&e.Scripted)
	stacked := isTile(e)
	if catalog.IsDeck(e.Prefab) && stacked && e.Label == "" { // a stack that lay face down stays nameless
		fresh.Label = ""
	}
	if e.Prefab != "card" && (gains(scene.ImageSlot) || gains(scene.ModelSlot) || gains(scene.PDFSlot)) && (stacked || canBecome(e, fresh.Prefab)) {
		shift, reshaped = reshape(e, &fresh), true
		if !slices.Contains(source.Lacks, scene.BackSlot) && lacked.Back != nil {
			e.Back = lacked.Back
		}
		source.Lacks = slices.DeleteFunc(slices.Clone(source.Lacks), func(slot scene.Slot) bool { return !slices.Contains(fresh.TTS.Lacks, slot) })
		return shift, reshaped
	}
	source.Lacks = slices.DeleteFunc(slices.Clone(source.Lacks), func(slot scene.Slot) bool {
		switch {
		case !gains(slot):
			return false
		case slot == scene.ImageSlot && e.Prefab == "card":
			e.Image = fresh.Image
			relabel(e, &fresh)
		case slot == scene.BackSlot && e.Prefab == "card":
			e.Back = fresh.Back
			recolour(e, &fresh)
		case stacked && len(e.Contents) > 0: // a stack shows the pictures of its tiles
		case slot == scene.BackSlot && e.Image != nil:
			e.Back = &scene.Image{Asset: s.offered(&lacked, slot).Asset}
		case slot == scene.TextureSlot && e.Model != nil:
			e.Model = e.Model.WithTexture(s.offered(&lacked, slot).Asset)
		default: // it waits for the image or the model that it goes with
			return false
		}
		return true
	})
	return shift, false
}

// canBecome keeps cards, decks and bags what they are, whatever their sources say.
func canBecome(e *scene.Entity, name string) bool {
	from, _ := catalog.Lookup(e.Prefab)
	to, _ := catalog.Lookup(name)
	packs := func(p *catalog.Prefab) bool { return p == nil || p.Kind == catalog.Card || p.Kind == catalog.Deck }
	return !packs(from) && !packs(to) && (to.Kind != catalog.Bag || from.Kind == catalog.Bag)
}

// reshape makes a stand-in the piece that it stood for. Its source must be its own.
func reshape(e, fresh *scene.Entity) (shift scene.Transform) {
	old, now := FitOf(e), FitOf(fresh)
	shift = scene.Identity()
	shift.Rotation = old.turn.Inverse().Mul(now.turn).Normalize()
	shift.Position = shift.Rotation.Rotate(now.offset).Sub(old.offset)
	if e.Prefab == "mat" && e.Text == e.Label { // the slab under a model's snap points has its name on it
		e.Text = ""
	}
	if prefab, _ := catalog.Lookup(e.Prefab); prefab.Kind != catalog.Bag {
		e.Prefab, e.Values, e.Unfolded = fresh.Prefab, fresh.Values, fresh.Unfolded
		e.HideWhenFaceDown = fresh.HideWhenFaceDown
	}
	e.Size, e.Image, e.Back, e.Model, e.Book = fresh.Size, fresh.Image, fresh.Back, fresh.Model, fresh.Book
	e.Snaps = slices.Clone(e.Snaps)
	for i := range e.Snaps {
		e.Snaps[i].Position = tidy(shift.LocalPoint(e.Snaps[i].Position))
	}
	relabel(e, fresh)
	recolour(e, fresh)
	e.TTS.Scale, e.TTS.Offset, e.TTS.Turn = fresh.TTS.Scale, fresh.TTS.Offset, fresh.TTS.Turn
	return shift
}

// relabel takes away the label that an import gave a stand-in.
func relabel(e, fresh *scene.Entity) {
	e.Label, e.TTS.Nickname, e.TTS.Label = fresh.Label, fresh.TTS.Nickname, fresh.TTS.Label
}

// recolour takes away a stand-in's colour, unless someone has chosen another.
func recolour(e, fresh *scene.Entity) {
	if e.Color == e.TTS.Color {
		e.Color = fresh.Color
	}
	e.TTS.Color = fresh.Color
}

// lackingCloth returns the link to a table's image, unless the scene has its cloth.
func lackingCloth(s *scene.Scene) text {
	table := tableOf(s.Scripted)
	if !hasTableImage(table) || slices.ContainsFunc(s.Entities, func(e scene.Entity) bool { return e.Scenery && e.TTS != nil && e.TTS.Name == clothName }) {
		return ""
	}
	return table.TableURL
}

func tableOf(table scene.Scripted) *save {
	fields := keptOf(&table)
	name, _ := fields["Table"].(string)
	url, _ := fields["TableURL"].(string)
	return &save{Table: text(name), TableURL: text(url)}
}

// Cloth returns the image of a scene's table as scenery with no id, if the scene lacks it and it is on offer.
func (s *Supplier) Cloth(of *scene.Scene) *scene.Entity {
	s.save = tableOf(of.Scripted)
	p := s.cloth()
	if p == nil || lackingCloth(of) == "" {
		return nil
	}
	e := s.entity(p)
	e.Position = &scene.Vec3{0, thinnest / 2, 0}
	return &e
}
