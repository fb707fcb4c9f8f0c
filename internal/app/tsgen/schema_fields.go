package main

import (
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// sceneNeeds has the fields that a person cannot leave out. The json tags say only what Baize writes.
var sceneNeeds = map[string][]string{
	"Scene": {"entities"}, "Entity": {"prefab"}, "Zone": {"kind", "size"}, "Joint": {"kind", "a", "b"}, "Pose": {"rotation"},
	"Image": {"asset"}, "Model": {"asset"}, "Shape": {"model"}, "Link": {"url", "asset"}, "Health": {"max"},
	"Grid": {"kind", "cell", "columns", "rows"}, "Lattice": {"kind", "cell"}, "SeatLabel": {"seat"}, "Sitter": {"seat"},
	"Assembly": {"name", "entities"}, "Record": {"kind", "data"}, "Sheet": {"key", "rows"}, "Row": {"count"},
	"NamedImage": {"image"}, "Template": {"size", "layers"}, "TemplateLayer": {"box"},
}

func says(text string, more ...keywords) keywords { return keywords{"description": text}.with(more...) }
func between(low, high float64) keywords          { return keywords{"minimum": low, "maximum": high} }
func longest(characters int) keywords             { return keywords{"maxLength": characters} }
func most(items int) keywords                     { return keywords{"maxItems": items} }
func each(item keywords) keywords                 { return keywords{"items": item} }
func usually(value any) keywords                  { return keywords{"default": value} }

// sceneFields adds to what a scene's Go types say: the bounds that its checks have, and words for an author
// in place of the comments. A key has a definition or an embedded struct, and a field. The tests of package
// signaling try each bound on the checks.
func sceneFields() map[string]keywords {
	var prefabs []string
	for _, prefab := range catalog.Prefabs() {
		if prefab.Kind != catalog.Avatar {
			prefabs = append(prefabs, prefab.Name)
		}
	}
	var (
		name, text = longest(200), longest(4000)
		someText   = keywords{"minLength": 1}
		someItems  = keywords{"minItems": 1}
		positive   = keywords{"exclusiveMinimum": 0}
		natural    = keywords{"minimum": 0}
		color      = keywords{"pattern": "^#[0-9a-fA-F]{6}$", "format": "color-hex"}
		paint      = keywords{"pattern": "^(#[0-9a-fA-F]{6}([0-9a-fA-F]{2})?|tint|tint-dark|tint-light)$"}
		asset      = keywords{"pattern": "^[0-9a-f]{64}$"}
		withIDs    = each(keywords{"required": []string{"id"}})
		inWorld    = each(between(-scene.MaxCoordinate, scene.MaxCoordinate))
		measure    = between(0, scene.MaxCardSide)
		pictures   = keywords{"additionalProperties": asset, "maxProperties": scene.MaxPictures}
		rotation   = says("A quaternion, [x, y, z, w].", usually(scene.Identity().Rotation))
	)
	return map[string]keywords{
		"Scene.version":     says("The version of the format.", between(0, scene.Version), usually(scene.Version)),
		"Scene.name":        says("What the game is called.", name),
		"Scene.description": says("What the game is about.", text),
		"Scene.table":       says("The table's size, its felt and its grid."),
		"Scene.entities":    says("The pieces on the table. A child may come before its parent.", withIDs),
		"Scene.zones":       says("Boxes that belong to some seats.", most(scene.MaxZones)),
		"Scene.joints":      says("Ties between two pieces that both keep moving.", most(scene.MaxJoints)),
		"Scene.snaps":       most(2000),
		"Scene.prefabs":     most(scene.MaxPrefabs),
		"Scene.shapes":      most(scene.MaxShapes),
		"Scene.sheets":      most(scene.MaxSheets),
		"Scene.links":       says("The art that scripts name by its URL.", most(scene.MaxLinks)),

		"Table.size":      says("Along X and Z.", each(between(1, 1000)), usually([]int{24, 16})),
		"Table.color":     says("The colour of the felt, as #rrggbb.", color),
		"Lattice.cell":    between(scene.MinLatticeCell, scene.MaxLatticeCell),
		"Lattice.origin":  inWorld,
		"Lattice.yaw":     between(-360, 360),
		"SeatLabel.label": name,
		"Sitter.name":     name,
		"Sitter.mark":     name,

		"Entity.id":         says("A unique name. An item in a deck or a bag needs none.", name, someText),
		"Entity.prefab":     says("The kind of piece.", keywords{"enum": prefabs}),
		"Entity.parent":     says("The id of the entity that it is attached to."),
		"Entity.position":   says("Its centre, in its parent's space. Y is up, the felt is at y = 0, and a unit is 63.5 mm.", usually(scene.Vec3{})),
		"Entity.rotation":   rotation,
		"Entity.scale":      says("Multiplies its size, and that of its children.", each(positive), usually(scene.Identity().Scale)),
		"Entity.faceUp":     says("False gives the piece a half turn about Z.", usually(true)),
		"Entity.label":      says("What players call it.", name),
		"Entity.size":       says("Its width, height and depth, in place of the prefab's. Children do not inherit it.", each(positive)),
		"Entity.color":      says("As #rrggbb.", color),
		"Entity.bodyType":   says("How physics treats it.", keywords{"enum": []scene.BodyType{scene.Dynamic, scene.Kinematic, scene.Static}}, usually(scene.Dynamic)),
		"Entity.locked":     says("Nobody can move it until it is unlocked."),
		"Entity.weld":       says("Makes one body of it and all that is attached to it."),
		"Entity.scenery":    says("It is drawn and solid, and nobody can change it."),
		"Entity.syncParent": says("With false, peers see it as a root.", usually(true)),
		"Entity.mass":       says("In place of what its size and its prefab give.", positive),
		"Entity.friction":   says("How much it grips.", between(0, 10)),
		"Entity.bounce":     says("How much speed it keeps in a bounce.", between(0, 1)),
		"Entity.metadata": says("Your own data, and a few switches.", keywords{"properties": keywords{
			"description":            says("Shown to players."),
			"grabbableWhileParented": says("True makes it a moving part, such as a lid."),
			"attachesOnDrop":         says("True attaches it to what it is dropped on."),
			"dealsEach":              says("How many cards the page offers to deal: a number, or a list for one player, two and so on."),
		}}),
		"Entity.face":             name,
		"Entity.text":             text,
		"Entity.value":            says("A counter's number, or a chip's worth."),
		"Entity.values":           says("A die's own numbers or words, one for each face.", most(20)),
		"Entity.count":            says("The chips in a stack.", between(0, scene.MaxCount)),
		"Entity.home":             name,
		"Entity.market":           between(0, scene.MaxMarket),
		"Entity.handSize":         between(0, scene.MaxHandSize),
		"Entity.state":            natural,
		"Entity.image":            says("The picture on its face."),
		"Entity.back":             says("The picture on its other side."),
		"Entity.hideWhenFaceDown": says("Makes a piece with no back of its own as secret as a card."),
		"Entity.sight":            says("How far it reveals fog.", between(0, scene.MaxSight)),
		"Entity.blocksSight":      says("No fog is revealed behind it."),
		"Entity.health":           says("The bar above a figure."),
		"Entity.marks":            says("A figure's status marks, such as Poisoned.", most(scene.MaxMarks), each(longest(30).with(someText))),
		"Entity.snaps":            says("Points in its own space that dropped pieces settle on.", most(2000)),
		"Entity.grid":             says("Snap points in rows, centred on its top face."),
		"Entity.parts":            says("For an item in a bag or a state: the rest of its assembly.", withIDs),
		"Entity.joints":           says("For an item in a bag or a state: the joints between its parts."),

		"Scripted.script":      says("Lua, up to 4 MiB."),
		"Scripted.scriptState": says("What the script's onSave last returned."),
		"Scripted.ui":          says("The XML of its interface."),
		"Scripted.guid":        name,
		"Scripted.tags":        says("Words by which scripts find it.", most(scene.MaxTags), each(name)),
		"Scripted.gmNotes":     says("Text for scripts and the game master."),
		"Scripted.memo":        says("Text for scripts."),
		"Scripted.tts":         says("What an import remembers of Tabletop Simulator's object."),
		"Source.name":          name,
		"Source.type":          name,
		"Source.label":         name,
		"Source.color":         color,
		"Source.scale":         each(positive),
		"Source.lacks":         most(5),

		"Zone.id":       says("A unique name.", name),
		"Zone.kind":     says("What it does to the seats that it leaves out."),
		"Zone.label":    says("What players call it.", name),
		"Zone.position": says("Its centre.", inWorld),
		"Zone.rotation": rotation,
		"Zone.size":     says("Its width, height and depth.", each(between(scene.MinSize, scene.MaxSize))),
		"Zone.seats":    says("Whose it is. A hand zone has one seat.", keywords{"type": []string{"array", "null"}}),

		"Joint.id":        says("A unique name.", name),
		"Joint.kind":      says("How it ties the two."),
		"Joint.a":         says("The id of one entity.", someText),
		"Joint.b":         says("The id of the other, in another assembly.", someText),
		"Joint.anchor":    says("Where it is, in world space."),
		"Joint.axis":      says("A hinge's axis, in world space.", usually(scene.Vec3{0, 1, 0})),
		"Joint.limits":    each(between(-180, 180)),
		"Joint.length":    says("Of a rope or a spring. By default it is the distance at the start.", between(0, scene.MaxSize)),
		"Joint.stiffness": says("Of a spring.", positive, keywords{"maximum": 10_000}, usually(30)),

		"Image.asset":   says("The SHA-256 of an imported picture.", asset),
		"Image.columns": says("Of a sheet of pictures.", between(0, 100)),
		"Image.rows":    says("Of a sheet of pictures.", between(0, 100)),
		"Image.cell":    says("Counted from 0, along the rows from the top left.", natural),
		"Model.asset":   says("The SHA-256 of an imported GLB.", asset),
		"Model.texture": asset,
		"Book.pdf":      asset,
		"Book.images":   most(scene.MaxBookImages).with(each(asset)),
		"Health.now":    between(-1e6, 1e6),
		"Health.max":    between(1, 1e6),
		"Snap.radius":   natural,
		"Grid.cell":     between(0.01, scene.MaxSize),
		"Grid.columns":  between(1, 1000),
		"Grid.rows":     between(1, 1000),

		"Assembly.name":     name.with(someText),
		"Assembly.entities": withIDs.with(someItems),
		"Assembly.joints":   most(scene.MaxJoints),
		"Shape.model":       asset,
		"Shape.hull":        most(scene.MaxHullPoints).with(each(each(between(-0.5, 0.5)))),
		"Shape.foot":        each(between(0.01, 1)),
		"Shape.footAt":      each(between(-0.5, 0.5)),
		"Link.url":          longest(scene.MaxURL).with(someText),
		"Link.asset":        asset,
		"Link.width":        between(0, 1<<20),
		"Link.height":       between(0, 1<<20),
		"Link.size":         each(natural),

		"CardFields.template": longest(400),
		"CardFields.pictures": pictures,
		"CardFields.tint":     color,
		"Sheet.key":           someText,
		"Sheet.version":       natural,
		"Sheet.label":         name,
		"Sheet.size":          each(positive),
		"Sheet.rows":          someItems,
		"Sheet.spare":         most(scene.MaxSpare),
		"Row.count":           between(1, scene.MaxCopies),
		"Row.label":           name,
		"Row.face":            name,
		"Row.text":            text,
		"Row.color":           color,
		"Row.pictures":        pictures,

		"Template.size":         each(between(scene.MinCardSide, scene.MaxCardSide)),
		"Template.layers":       most(scene.MaxLayers).with(someItems),
		"Template.tintBy":       name,
		"Template.tints":        {"additionalProperties": color, "maxProperties": scene.MaxTints},
		"Template.tint":         color,
		"TemplateLayer.name":    name,
		"TemplateLayer.picture": name,
		"TemplateLayer.text":    longest(300),
		"TemplateLayer.asset":   asset,
		"TemplateLayer.fill":    paint,
		"TemplateLayer.border":  paint,
		"TemplateLayer.color":   paint,
		"TemplateLayer.line":    measure,
		"TemplateLayer.radius":  measure,
		"TemplateLayer.padding": measure,
		"TemplateLayer.points":  measure,
	}
}
