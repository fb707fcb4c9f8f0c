package scripts

import (
	"slices"
	"strconv"
	"strings"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// customField is a parameter of setCustomObject, with its path in an object's data and its default.
type customField struct {
	name, path string
	usual      any
}

// sheet stands in a path for the key of a card's own sheet.
const sheet = "*"

var (
	modelTypes  = []string{"Generic", "Figurine", "Dice", "Coin", "Board", "Chip", "Bag", "Infinite"}
	imageFields = []customField{{"image", "CustomImage.ImageURL", ""}}
	sheetFields = []customField{
		{"face", "CustomDeck.*.FaceURL", ""}, {"back", "CustomDeck.*.BackURL", ""}, {"unique_back", "CustomDeck.*.UniqueBack", false},
		{"width", "CustomDeck.*.NumWidth", 1.0}, {"height", "CustomDeck.*.NumHeight", 1.0}, {"back_is_hidden", "CustomDeck.*.BackIsHidden", false},
		{"type", "CustomDeck.*.Type", 0.0}, {"sideways", "SidewaysCard", false},
	}
)

// customKinds has the fields of each kind of custom object, by the start of its internal name.
var customKinds = []struct {
	prefix string
	fields []customField
}{
	{"Custom_Assetbundle", []customField{
		{"assetbundle", "CustomAssetbundle.AssetbundleURL", ""}, {"assetbundle_secondary", "CustomAssetbundle.AssetbundleSecondaryURL", ""},
		{"type", "CustomAssetbundle.TypeIndex", 0.0}, {"material", "CustomAssetbundle.MaterialIndex", 0.0},
	}},
	{"Custom_Board", imageFields},
	{"Custom_Dice", append(imageFields[:1:1], customField{"type", "CustomImage.CustomDice.Type", 1.0})},
	{"Figurine_Custom", append(imageFields[:1:1], customField{"image_secondary", "CustomImage.ImageSecondaryURL", ""}, customField{"image_scalar", "CustomImage.ImageScalar", 1.0})},
	{"Custom_Model", []customField{
		{"mesh", "CustomMesh.MeshURL", ""}, {"diffuse", "CustomMesh.DiffuseURL", ""}, {"normal", "CustomMesh.NormalURL", ""},
		{"collider", "CustomMesh.ColliderURL", ""}, {"convex", "CustomMesh.Convex", true}, {"type", "CustomMesh.TypeIndex", 0.0},
		{"material", "CustomMesh.MaterialIndex", 0.0}, {"cast_shadows", "CustomMesh.CastShadows", true},
		{"specular_intensity", "CustomMesh.CustomShader.SpecularIntensity", 0.1}, {"specular_sharpness", "CustomMesh.CustomShader.SpecularSharpness", 3.0},
		{"fresnel_strength", "CustomMesh.CustomShader.FresnelStrength", 0.1},
	}},
	{"Custom_Tile", append(imageFields[:1:1], []customField{
		{"image_bottom", "CustomImage.ImageSecondaryURL", ""}, {"image_secondary", "CustomImage.ImageSecondaryURL", ""}, {"type", "CustomImage.CustomTile.Type", 0.0},
		{"thickness", "CustomImage.CustomTile.Thickness", 0.5}, {"stackable", "CustomImage.CustomTile.Stackable", false}, {"stretch", "CustomImage.CustomTile.Stretch", true},
	}...)},
	{"Custom_Token", append(imageFields[:1:1], []customField{
		{"thickness", "CustomImage.CustomToken.Thickness", 0.2}, {"merge_distance", "CustomImage.CustomToken.MergeDistancePixels", 15.0},
		{"stackable", "CustomImage.CustomToken.Stackable", false}, {"stand_up", "CustomImage.CustomToken.StandUp", false},
	}...)},
	{"Custom_PDF", []customField{{"url", "CustomPDF.PDFUrl", ""}}},
	{"Card", sheetFields},
	{"Deck", sheetFields},
}

func (o *object) customFields() []customField {
	for _, kind := range customKinds {
		if o.piece != nil && strings.HasPrefix(o.internalName(), kind.prefix) {
			return kind.fields
		}
	}
	return nil
}

// holderOf returns the object in some data that has a field, which it makes if need be, and the field's key.
func (f customField) holderOf(data map[string]any) (map[string]any, string) {
	path := strings.Split(f.path, ".")
	for _, key := range path[:len(path)-1] {
		if key == sheet {
			key = append(sortedKeys(data), "1")[0]
		}
		inner, ok := data[key].(map[string]any)
		if !ok {
			inner = map[string]any{}
			data[key] = inner
		}
		data = inner
	}
	return data, path[len(path)-1]
}

func customOf(fields []customField, data map[string]any) (custom record) {
	for _, f := range fields {
		if holder, key := f.holderOf(data); holder[key] != nil {
			custom = append(custom, f.name, holder[key])
		} else {
			custom = append(custom, f.name, f.usual)
		}
	}
	return custom
}

func bindCustom(b members[*object]) {
	b.fn("getCustomObject", func(o *object, c *call) any {
		if !o.is(catalog.Deck) {
			return customOf(o.customFields(), c.fields(o))
		}
		var list []record
		sheets, _ := c.data(o)["CustomDeck"].(map[string]any)
		for _, key := range sortedKeys(sheets) {
			list = append(list, append(customOf(sheetFields, map[string]any{"CustomDeck": map[string]any{key: sheets[key]}}), "number", len(o.items())))
		}
		return list
	})
	b.fn("setCustomObject", setCustomObject)
}

func setCustomObject(o *object, c *call) any {
	fields, p := o.customFields(), c.arg(0)
	if fields == nil {
		c.note(noEffect("Object.setCustomObject, on a piece that is not a custom one,"))
		return false
	}
	data := c.data(o)
	if o.typeName() == "Deck" && p.field("face").given() {
		newSheet(data, p)
	} else if o.typeName() == "Card" && data["CustomDeck"] == nil {
		data["CardID"], data["CustomDeck"] = 100, map[string]any{"1": map[string]any{"NumWidth": 1, "NumHeight": 1}}
	}
	for _, f := range fields {
		given := p.field(f.name)
		if !given.given() {
			continue
		}
		holder, key := f.holderOf(data)
		switch f.usual.(type) {
		case string:
			holder[key] = given.text()
		case bool:
			holder[key] = given.truthOr(false)
		default:
			if name, named := given.value.(string); named && key == "TypeIndex" && slices.Contains(modelTypes, name) {
				given.value = float64(slices.Index(modelTypes, name))
			}
			holder[key] = given.number()
		}
	}
	delete(data, "Baize")
	delete(data, "ChildObjects")
	if o.is(catalog.Bag) {
		delete(data, "ContainedObjects")
	}
	if c.pieceOf(o) != nil {
		c.reshape(o, data)
	}
	return true
}

// newSheet gives a deck's data the cards of one sheet.
func newSheet(data map[string]any, p arg) {
	const key, mostOnSheet = 1, 100
	ids := make([]any, min(max(p.field("number").wholeOr(52), 1), mostOnSheet))
	for i := range ids {
		ids[i] = key*mostOnSheet + i
	}
	data["DeckIDs"], data["CustomDeck"] = ids, map[string]any{strconv.Itoa(key): map[string]any{"NumWidth": 10, "NumHeight": 7}}
	delete(data, "ContainedObjects")
}

// reshape gives a piece the look that some data has. It stays the same piece, with its links and its controls.
func (c *call) reshape(o *object, data map[string]any) {
	assembly, _ := c.convert(c.encode(data))
	e, next := o.piece, &assembly.Entities[0]
	prefab, _ := catalog.Lookup(next.Prefab)
	if e.Hand != "" && prefab.Kind != catalog.Card || e.Kind() == catalog.Bag && prefab.Kind != catalog.Bag && len(e.Items) > 0 {
		c.errorf("a card in a hand, or a bag with something in it, cannot become another kind of piece")
	}
	c.change(func() *intents.Refusal {
		items := e.Items
		if e.Kind() != catalog.Bag {
			c.room.Discard(items)
			items = c.room.Pack(next.Contents)
		}
		c.room.Edit(e, func(s *room.State) {
			t := next.Traits
			t.Hand, t.Shown, t.Home, t.Weld, t.Pile, t.State, t.BodyType = s.Hand, s.Shown, s.Home, s.Weld, s.Pile, s.State, s.BodyType
			s.Prefab, s.Traits, s.Scripted, s.Items = next.Prefab, t, next.Scripted, items
			if s.Hand == "" {
				s.Local = room.Under(e.Parent(), next.Over(scene.Identity()))
			}
		})
		return nil
	})
}
