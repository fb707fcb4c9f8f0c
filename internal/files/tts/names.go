package tts

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"strconv"
	"strings"

	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// types are what scripts call the kinds of object, by the start of their names. The first match counts.
var types = [...][2]string{
	{"cardbot_board", "Board"}, {"card", "Card"}, {"deck", "Deck"}, {"bag", "Bag"}, {"infinite_bag", "Infinite"}, {"go_game_bowl", "Infinite"},
	{"die_", "Dice"}, {"custom_dice", "Dice"}, {"chip", "Chip"}, {"block", "Block"}, {"chess_", "Chess"}, {"checker", "Checker"},
	{"chinese_checkers", "Checker"}, {"go_game_piece", "GoPiece"}, {"backgammon_piece", "Backgammon Piece"}, {"domino", "Domino"},
	{"mahjong_tile", "Domino"}, {"quarter", "Coin"}, {"reversi_chip", "Coin"}, {"piecepack", "Coin"}, {"figurine", "Figurine"},
	{"playerpawn", "Figurine"}, {"rpg_", "rpgFigurine"}, {"tileset", "Tileset"}, {"custom_tile", "Tile"}, {"custom_pdf", "Tile"},
	{"counter", "Counter"}, {"calculator", "Calculator"}, {"digital_clock", "Clock"}, {"notecard", "Notecard"}, {"tablet", "Tablet"},
	{"mp3", "Mp3"}, {"3dtext", "3D Text"}, {"scriptingtrigger", "Scripting"}, {"handtrigger", "Hand"}, {"fogofwartrigger", "Fog"},
	{"fogofwar", "FogOfWar"}, {"layoutzone", "Layout"}, {"randomizetrigger", "Randomize"},
}

// modelTypes are by a model's TypeIndex.
var modelTypes = [...]string{"Generic", "Figurine", "Dice", "Coin", "Board", "Chip", "Bag", "Infinite"}

func typeOf(o *object) string {
	kind, role := o.kind(), 0
	switch {
	case strings.HasSuffix(kind, "_infinite_bag"):
		role = infiniteType
	case strings.HasSuffix(kind, "_bag") && kind != "infinite_bag":
		role = bagType
	case strings.HasSuffix(kind, "_board"):
		role = boardType
	case o.CustomMesh != nil:
		role = o.CustomMesh.TypeIndex.whole()
	case o.CustomAssetbundle != nil:
		role = o.CustomAssetbundle.TypeIndex.whole()
	}
	if role > 0 && role < len(modelTypes) {
		return modelTypes[role]
	}
	for _, each := range types {
		if strings.HasPrefix(kind, each[0]) {
			return each[1]
		}
	}
	return modelTypes[0]
}

// nativeNames are the objects that are most like our prefabs.
var nativeNames = map[string]string{
	"card": "Card", "deck": "Deck", "block": "BlockSquare", "counter": "Counter", "note": "Notecard", "pawn": "PlayerPawn",
	"checker": "Checker_red", "stone": "go_game_piece_white", "ball": "Metal Ball", "tray": "Bowl",
	"tile": "Custom_Tile", "token": "Custom_Token", "cutout": "Custom_Token", "standee": "Figurine_Custom", "figure": "Figurine_Custom",
	"board": "Custom_Board", "map": "Custom_Board", "mat": "Custom_Board", "chessboard": "Chess_Board", "go-board": "Go_Board",
	"backgammon-board": "backgammon_board", "wizard": "rpg_MAGE", "archer": "rpg_RANGER", "fighter": "rpg_WARRIOR", "orc": "rpg_ORC",
	"wall": "Tileset_Wall", "tree": "Tileset_Tree", "rock": "Tileset_Rock", "chair": "Tileset_Chair", "crate": "Tileset_Chest",
}

func isNative(s *scene.Scripted) bool { return s.TTS == nil || s.TTS.Name == "" }

// NameOf returns a piece's internal name, such as Custom_Tile.
func NameOf(e *scene.Entity) string {
	prefab, known := catalog.Lookup(e.Prefab)
	switch chess, isChess := strings.CutPrefix(e.Prefab, "chess-"); {
	case known && prefab.Kind == catalog.Chip && e.Count > 1:
		return "ChipStack"
	case known && prefab.Kind == catalog.Chip:
		return fmt.Sprint("Chip_", worthOf(e))
	case !isNative(&e.Scripted):
		return e.TTS.Name
	case known && prefab.Kind == catalog.Bag && e.Infinite:
		return "Infinite_Bag"
	case known && prefab.Kind == catalog.Bag:
		return "Bag"
	case known && prefab.Kind == catalog.Die:
		return fmt.Sprint("Die_", len(prefab.Faces))
	case known && prefab.Tile && prefab.Kind == catalog.Deck:
		return "Custom_Tile_Stack"
	case known && prefab.Tile:
		return "Custom_Tile"
	case isChess:
		return "Chess_" + titled(chess)
	}
	return cmp.Or(nativeNames[e.Prefab], "Custom_Model")
}

func worthOf(chip *scene.Entity) int { return int(clamp(*cmp.Or(chip.Value, new(1.0)), 1, 1e9)) }

// TypeOf returns a piece's type as scripts know it, such as Dice.
func TypeOf(e *scene.Entity) string {
	if !isNative(&e.Scripted) && e.TTS.Type != "" {
		return e.TTS.Type
	}
	return typeOf(&object{Name: text(NameOf(e))})
}

// ZoneName returns a zone's internal name and its type.
func ZoneName(z *scene.Zone) (name, typeName string) {
	name = cmp.Or(map[scene.ZoneKind]string{scene.Hand: "HandTrigger", scene.Hidden: "FogOfWarTrigger", scene.Fog: "FogOfWar"}[z.Kind], "ScriptingTrigger")
	if !isNative(&z.Scripted) {
		name = z.TTS.Name
	}
	return name, typeOf(&object{Name: text(name)})
}

// Nickname returns what getName gives for a piece or a zone with a label. That has its markup, and is
// empty for a stand-in that the import labelled.
func Nickname(label string, s *scene.Scripted) string {
	if s.TTS != nil && s.TTS.Label == label && s.TTS.Nickname != label && (s.TTS.Nickname != "" || label != "") {
		return s.TTS.Nickname
	}
	return label
}

// SetNickname is the inverse of Nickname.
func SetNickname(label *string, s *scene.Scripted, nickname string) {
	*label = plain(text(nickname), maxLabel)
	source := editSource(s)
	source.Nickname, source.Label = "", ""
	if *label != nickname {
		source.Nickname, source.Label = nickname, *label
	}
}

// describedByText reports whether a prefab has its description written on it.
func describedByText(prefab string) bool { return prefab == "card" || prefab == "note" }

func shownDescription(prefab string, t *scene.Traits) string {
	if describedByText(prefab) {
		return t.Text
	}
	return t.Tagged("description")
}

func plainDescription(prefab, description string) string {
	if describedByText(prefab) {
		return plain(text(strings.TrimSpace(description)), maxText)
	}
	return plain(text(strings.TrimSpace(description)), maxDescription)
}

// Description returns what getDescription gives.
func Description(e *scene.Entity) string {
	shown := shownDescription(e.Prefab, &e.Traits)
	if e.TTS != nil && e.TTS.Description != "" && (shown == "" || shown == plainDescription(e.Prefab, e.TTS.Description)) {
		return e.TTS.Description
	}
	return shown
}

// SetDescription is the inverse of Description, for the traits and the scripted part of a piece.
func SetDescription(prefab string, t *scene.Traits, s *scene.Scripted, description string) {
	shown, source := plainDescription(prefab, description), editSource(s)
	source.Description = ""
	if shown != description {
		source.Description = description
	}
	if describedByText(prefab) {
		t.Text = shown
		return
	}
	metadata := map[string]json.RawMessage{}
	maps.Copy(metadata, t.Metadata)
	metadata["description"], _ = json.Marshal(shown) // a string always can be
	if shown == "" {
		delete(metadata, "description")
	}
	t.Metadata = metadata
}

// Tint returns what getColorTint gives: red, green, blue and alpha, from 0 to 1. A piece's colour is its
// tint, unless the import chose it.
func Tint(e *scene.Entity) [4]float64 {
	if !isNative(&e.Scripted) && e.Color == e.TTS.Color {
		if c := decodeKept(&e.Scripted).ColorDiffuse; c != nil {
			return [4]float64{c.R.or(1), c.G.or(1), c.B.or(1), cmp.Or(c.A, new(number(1))).or(1)}
		}
		return [4]float64{1, 1, 1, 1}
	}
	rgb, _ := strconv.ParseUint(strings.TrimPrefix(cmp.Or(e.Color, "#ffffff"), "#"), 16, 32) // it was checked on the way in
	return [4]float64{float64(rgb>>16) / math.MaxUint8, float64(rgb>>8&0xff) / math.MaxUint8, float64(rgb&0xff) / math.MaxUint8, 1}
}

// decodeKept returns the kept fields as an object, as far as they have the right types.
func decodeKept(s *scene.Scripted) *object {
	o := &object{}
	if s.TTS != nil {
		_ = json.Unmarshal([]byte(s.TTS.Kept), o)
	}
	return o
}
