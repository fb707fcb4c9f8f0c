package main

import (
	"reflect"
	"slices"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/app/features"
	"github.com/baize/baize/internal/feature/scripts/controls"
	"github.com/baize/baize/internal/files/importers"
	"github.com/baize/baize/internal/files/sheet"
	"github.com/baize/baize/internal/net/wire"
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// sharedTypes are declared with every type that they refer to, each in a file named for its Go package.
var sharedTypes = []reflect.Type{
	reflect.TypeFor[scene.Scene](),
	reflect.TypeFor[scene.Transform](),
	reflect.TypeFor[scene.Settings](),
	reflect.TypeFor[scene.Player](),
	reflect.TypeFor[scene.Departed](),
	reflect.TypeFor[scene.Knock](),
	reflect.TypeFor[scene.LogLine](),
	reflect.TypeFor[scene.Turns](),
	reflect.TypeFor[scene.Initiative](),
	reflect.TypeFor[scene.Sketch](),
	reflect.TypeFor[scene.FogPatch](),
	reflect.TypeFor[scene.MapTile](),
	reflect.TypeFor[scene.Tab](),
	reflect.TypeFor[scene.Clock](),
	reflect.TypeFor[scene.Voice](),
	reflect.TypeFor[scene.VoiceRules](),
	reflect.TypeFor[scene.Event](),
	reflect.TypeFor[scene.GameEvent](),
	reflect.TypeFor[scene.Snapshot](),
	reflect.TypeFor[scene.TemplateView](),
	reflect.TypeFor[sheet.Preview](),
	reflect.TypeFor[wire.Hello](),
	reflect.TypeFor[wire.Request](),
	reflect.TypeFor[wire.Welcome](),
	reflect.TypeFor[wire.Entity](),
	reflect.TypeFor[wire.Marker](),
	reflect.TypeFor[wire.PoseRun](),
	reflect.TypeFor[wire.Column](),
	reflect.TypeFor[wire.Result](),
	reflect.TypeFor[wire.Barrier](),
	reflect.TypeFor[wire.Call](),
	reflect.TypeFor[wire.Bye](),
	reflect.TypeFor[wire.PastAnswer](),
	reflect.TypeFor[catalog.Prefab](),
	reflect.TypeFor[catalog.GameInfo](),
	reflect.TypeFor[importers.Report](),
	reflect.TypeFor[intents.SheetChoice](),
	reflect.TypeFor[intents.ScriptText](),
	reflect.TypeFor[controls.Control](),
	reflect.TypeFor[controls.Widget](),
	reflect.TypeFor[controls.Style](),
}

// typeNames are for the types whose Go name is taken in TypeScript, or says too little without its package.
var typeNames = map[string]string{
	"scene.Entity":     "SceneEntity",
	"scene.Clock":      "PieceClock",
	"scene.Tab":        "NotebookTab",
	"scene.Event":      "RoomEvent",
	"scene.GameEvent":  "GameEventFields",
	"scene.Image":      "Picture",
	"scene.Marker":     "PlacedMarker",
	"scene.Record":     "SavedRecord",
	"scene.Row":        "SheetRow",
	"scene.Voice":      "PlayerVoice",
	"wire.Call":        "CallMessage",
	"scene.View":       "PlacedView",
	"wire.Barrier":     "BarrierMessage",
	"wire.Bye":         "ByeMessage",
	"wire.Entity":      "EntityRecord",
	"wire.Hello":       "HelloMessage",
	"wire.Marker":      "MarkerRecord",
	"wire.Past":        "PastMessage",
	"wire.Request":     "RequestMessage",
	"wire.Result":      "ResultMessage",
	"catalog.Face":     "DieFace",
	"catalog.Kind":     "PrefabKind",
	"catalog.Shape":    "ColliderPart",
	"controls.Event":   "WidgetEvent",
	"importers.Column": "ReportColumn",
	"importers.Counts": "ReportCounts",
	"importers.Note":   "ReportNote",
	"intents.Refusal":  "RefusalFields",
	"intents.Result":   "Outcome",

	"intents.Design":        "DeckDesign",
	"importers.SheetChoice": "SheetDesign",
	"sheet.Column":          "PreviewColumn",
	"sheet.Preview":         "SheetPreview",
}

// sharedConstant is a Go constant, exported or not, and its name in TypeScript.
type sharedConstant struct{ name, folder, goName string }

// ruleConstants are the limits and measures that the page keeps to. The SDK exports them.
var ruleConstants = []sharedConstant{
	{"MAX_ANCESTORS", "room/scene", "MaxAncestors"},
	{"MAX_COORDINATE", "room/scene", "MaxCoordinate"},
	{"MAX_LABEL_LENGTH", "room/scene", "maxName"},
	{"MAX_TEXT_LENGTH", "room/scene", "maxText"},
	{"MAX_CHAT_LENGTH", "intents", "longestChat"},
	{"MAX_PLAYER_NAME_LENGTH", "intents", "longestName"},
	{"MAX_SAVE_NAME_LENGTH", "host", "longestSaveName"},
	{"MAX_TAB_TITLE_LENGTH", "internal/feature/notebook", "longestTitle"},
	{"CLOCK_SECONDS", "internal/feature/clocks", "usualSeconds"},
	{"STACK_PITCH", "room/catalog", "stackPitch"},
	{"TALLEST_STACK", "room/catalog", "tallestStack"},
	{"MAX_TEMPLATE_LAYERS", "room/scene", "MaxLayers"},
	{"MAX_TEMPLATE_TINTS", "room/scene", "MaxTints"},
	{"MAX_LAYER_TEXT_LENGTH", "room/scene", "maxLayerText"},
	{"MAX_MARKET", "room/scene", "MaxMarket"},
	{"MAX_HAND_SIZE", "room/scene", "MaxHandSize"},
	{"MOST_TOP_CARDS", "intents", "mostTopCards"},
	{"TILE_GAP", "intents", "tileGap"},
	{"TILE_REACH", "intents", "tileReach"},
	{"LARGEST_RIDER", "intents", "largestRider"},
	{"MAX_SKETCH_POINTS", "room/scene", "MaxSketchPoints"},
	{"MAX_SKETCH_TEXT", "room/scene", "MaxSketchText"},
	{"MAX_SIGHT", "room/scene", "MaxSight"},
	{"MAX_MARKS", "room/scene", "MaxMarks"},
	{"FOG_CELLS_PER_UNIT", "room/fog", "CellsPerUnit"},
	{"FOG_PATCH_CELLS", "room/fog", "PatchCells"},
	{"DECK_PITCH", "room/catalog", "deckPitch"},
	{"THINNEST_DECK", "room/catalog", "thinnestDeck"},
	{"TALLEST_DECK", "room/catalog", "tallestDeck"},
	{"DEFAULT_TABLE_WIDTH", "room", "defaultTableWidth"},
	{"DEFAULT_TABLE_DEPTH", "room", "defaultTableDepth"},
	{"TABLE_RIM", "room", "rim"},
	{"PLAY_HEIGHT", "intents", "playHeight"},
	{"SNAP_RADIUS", "intents", "snapRadius"},
	{"SNAP_REACH", "intents", "snapReach"},
	{"FREE_CELLS", "intents", "freeCells"},
	{"BOARD_AREA", "room", "boardArea"},
	{"SNAP_TOLERANCE", "room/scene", "SnapTolerance"},
	{"GRID_REACH", "room/scene", "GridReach"},
	{"LEAST_UPWARD", "room", "leastUpward"},
}

// transportConstants are the numbers on which the two ends of a connection must agree.
var transportConstants = []sharedConstant{
	{"VERSION", "internal/net/wire", "Version"},
	{"TICK_RATE", "internal/physics/rigid", "TickRate"},
	{"SNAPSHOT_TICKS", "host", "ticksPerSnapshot"},
	{"LOG_LINES", "internal/net/mirror", "logLines"},
	{"MAX_EARLY_POSES", "internal/net/mirror", "maxEarly"},
	{"MAX_MISSED_TRIGGERS", "host/client", "mostMissed"},

	{"VOICE_LANES", "internal/net/link", "Lanes"},
	{"MAX_FRAME", "internal/net/link", "maxFrame"},
	{"MAX_HOST_MESSAGE", "internal/net/link", "maxHostMessage"},
	{"LAST_CHUNK", "internal/net/link", "lastChunk"},
	{"MORE_CHUNKS", "internal/net/link", "moreChunks"},
	{"DATAGRAM_FRAME", "internal/net/link", "datagramFrame"},

	{"MAX_DATAGRAM", "internal/net/wire", "MaxDatagram"},
	{"KIND_SNAPSHOT", "internal/net/wire", "kindSnapshot"},
	{"KIND_PONG", "internal/net/wire", "kindPong"},
	{"KIND_INPUT", "internal/net/wire", "kindInput"},
	{"PONG_SIZE", "internal/net/wire", "pongSize"},
	{"SNAPSHOT_HEADER", "internal/net/wire", "snapshotHeader"},
	{"WINDOW", "internal/net/wire", "Window"},
	{"BASE_BITS", "internal/net/wire", "baseBits"},
	{"MAX_POSES", "internal/net/wire", "maxPoses"},
	{"MAX_ZOOM", "internal/net/wire", "maxZoom"},
	{"MAX_COLUMN_BITS", "internal/net/wire", "MaxColumnBits"},
	{"MAX_STEPS", "internal/net/wire", "maxSteps"},
	{"MAX_SPAN", "internal/net/wire", "maxSpan"},
	{"HALF_GRAVITY", "internal/net/wire", "halfGravity"},
	{"REBOUND", "internal/net/wire", "rebound"},
	{"WHOLE_SURPRISE", "internal/net/wire", "wholeSurprise"},
	{"LEVELS", "internal/net/wire", "levels"},
	{"GUESSES", "internal/net/wire", "guesses"},
	{"MIN_WIDTH", "internal/net/wire", "minWidth"},

	{"MAX_INPUT_POSES", "internal/net/wire", "MaxInputPoses"},
	{"MARKER_FLAGS", "internal/net/wire", "markerFlags"},
	{"ACK_FLAG", "internal/net/wire", "ackFlag"},
	{"PING_FLAG", "internal/net/wire", "pingFlag"},
	{"INPUT_HEADER", "internal/net/wire", "inputHeader"},
	{"ACK_SIZE", "internal/net/wire", "ackSize"},
	{"PING_SIZE", "internal/net/wire", "pingSize"},
	{"INPUT_POSE_SIZE", "internal/net/wire", "inputPoseSize"},
	{"INPUT_TURN_SCALE", "internal/net/wire", "inputTurnScale"},
	{"INPUT_TURN_BIAS", "internal/net/wire", "inputTurnBias"},
}

// generate returns the text of each generated file, by its name.
func generate() (map[string]string, error) {
	g := newGenerator(moduleRoot)
	g.declareLists()
	for _, t := range sharedTypes {
		g.declare(t)
	}
	g.declareIntents(intents.List(features.All()...))
	g.declarePrefabs()
	g.declareConstants("constants", ruleConstants)
	g.declareConstants("transport", transportConstants)
	return g.render()
}

// declareLists declares the unions and lists that are not simply the constants of one Go type.
func (g *generator) declareLists() {
	g.add("scene", "Json", "", "export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };")

	seats, markers := scene.Seats(), scene.MarkerKinds()
	g.add("scene", "SEATS", "The players' seats, clockwise from the near side.", "export const SEATS = "+list(seats[:])+" as const;")
	g.replace(reflect.TypeFor[scene.Seat](), "(typeof SEATS)[number] | "+quote(scene.Black))
	g.add("scene", "MARKER_KINDS", "The markers, by stream number.", "export const MARKER_KINDS = "+list(markers[:])+" as const;")

	bodyType := reflect.TypeFor[scene.BodyType]()
	g.add("scene", "EffectiveBodyType", "How physics treats an entity, given what it is attached to.",
		"export type EffectiveBodyType = "+union(g.valuesOf(bodyType))+";")
	g.replace(bodyType, "Exclude<EffectiveBodyType, "+quote(scene.Welded)+">")

	g.replace(reflect.TypeFor[intents.Reason](), union(g.intentReasons()))
	g.add("wire", "HostByeReason", "Why a host ends a connection.",
		"export type HostByeReason = "+union(g.source("internal/net/wire").valuesNamed("Bye"))+";")
}

// intentReasons returns the reasons for a refusal, without those that are only for joining.
func (g *generator) intentReasons() []string {
	return slices.DeleteFunc(g.valuesOf(reflect.TypeFor[intents.Reason]()), func(value string) bool {
		return value == wire.ByeSeat || value == wire.ByeExpired || value == wire.ByeKnocking
	})
}
