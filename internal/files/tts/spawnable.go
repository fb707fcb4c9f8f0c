package tts

import (
	"math/rand/v2"
	"strconv"
	"strings"
	"sync"
)

// spawnable is an internal name, and the field that one of its other names sets.
type spawnable struct {
	name, field string
	value       int
	// choices, if above 0, makes the value a random one below it.
	choices int
}

// spawnables has every type that spawnObject takes, in lower case.
var spawnables = sync.OnceValue(func() map[string]spawnable {
	all := map[string]spawnable{}
	add := func(typeName string, s spawnable) { all[strings.ToLower(typeName)] = s }
	// A family's members also go by their own names, and all objects by theirs with spaces.
	for prefix, members := range map[string]string{
		"": `BlockRectangle BlockSquare BlockTriangle backgammon_board CardBot_Board Checker_Board Chess_Board Chinese_Checkers_Board
			Go_Board Pachisi_board reversi_board Card Deck Deck_CardBot_Head Deck_CardBot_Main Checker_black Checker_red Checker_white
			Chinese_Checkers_Piece Chip_10 Chip_50 Chip_100 Chip_500 Chip_1000 Die_6_Rounded Die_Piecepack Domino Mahjong_Coin
			Mahjong_Stick Mahjong_Tile PlayerPawn go_game_piece_black go_game_piece_white go_game_bowl_black go_game_bowl_white 3DText
			PiecePack_Arms PiecePack_Crowns PiecePack_Moons PiecePack_Suns backgammon_piece_brown backgammon_piece_white Bag Bowl
			Calculator Counter Digital_Clock Infinite_Bag Notecard Quarter reversi_chip Tablet MP3_Player FogOfWar FogOfWarTrigger
			HandTrigger LayoutZone RandomizeTrigger ScriptingTrigger CardCustom DeckCustom Figurine_Custom Custom_Assetbundle
			Custom_Assetbundle_Bag Custom_Assetbundle_Infinite_Bag Custom_Board Custom_Dice Custom_Model Custom_Model_Bag
			Custom_Model_Infinite_Bag Custom_PDF Custom_Tile Custom_Token`,
		"Figurine_": "Card_Bot Kimi_Kat Knil Mara Sir_Loin Zeke Zomblor",
		"Tileset_":  "Barrel Chair Chest Corner Floor Rock Table Tree Wall",
		"rpg_": `BARGHEST BASILISK BEAR BLACK_DRAGON CENTAUR CERBERUS CHIMERA CRASC CYCLOP DARKNESS_WARLORD DRAGONIDE EVIL_WATCHER GHOUL
			GIANT_VIPER GOBLIN GOLEM GRIFFON HYDRA KNIGHT KOBOLD LIZARD_WARRIOR MAGE MANTICORA MUMMY OGRE ORC RANGER RAT SKELETON_KNIGHT
			TEMPLATE THIEF TREE_ENT TROLL VAMPIRE WARRIOR WEREWOLF WOLF WYVERN`,
	} {
		for member := range strings.FieldsSeq(members) {
			add(prefix+member, spawnable{name: prefix + member})
			add(strings.ReplaceAll(member, "_", " "), spawnable{name: prefix + member})
		}
	}
	for other, name := range map[string]string{
		"Metal Ball": "Metal Ball", "Black Checker": "Checker_black", "Red Checker": "Checker_red", "White Checker": "Checker_white",
		"Blue 10": "Chip_10", "Green 50": "Chip_50", "Red 100": "Chip_100", "Silver 500": "Chip_500", "Gold 1000": "Chip_1000",
		"Blue Rectangle": "BlockRectangle", "Red Square": "BlockSquare", "Green Triangle": "BlockTriangle", "Checkers Board": "Checker_Board",
		"Brown Backgammon": "backgammon_piece_brown", "White Backgammon": "backgammon_piece_white", "CardBot": "Figurine_Card_Bot",
		"CardBots Head Deck": "Deck_CardBot_Head", "CardBots Main Deck": "Deck_CardBot_Main", "Custom Deck": "DeckCustom",
		"Custom Figurine": "Figurine_Custom", "Cyclops": "rpg_CYCLOP", "Giant Rat": "rpg_RAT", "Knight of Knil": "Figurine_Knil",
		"Go Bowl Black": "go_game_bowl_black", "Go Bowl White": "go_game_bowl_white", "Go Piece Black": "go_game_piece_black",
		"Go Piece White": "go_game_piece_white", "Loot Bag": "Bag", "Standard Deck": "Deck", "Zeke Kodoku": "Figurine_Zeke",
	} {
		add(other, spawnable{name: name})
	}
	// In a pattern, * stands for each material in the order of their indexes.
	materials := func(name, pattern string, list ...string) {
		for i, material := range list {
			add(strings.TrimSpace(strings.Replace(pattern, "*", material, 1)), spawnable{name: name, field: "MaterialIndex", value: i})
		}
	}
	for _, piece := range strings.Fields("Bishop King Knight Pawn Queen Rook") {
		add("Chess_"+piece, spawnable{name: "Chess_" + piece})
		materials("Chess_"+piece, piece+" *", "Chrome", "Cast Iron", "Light Wood", "Dark Wood")
	}
	for sides := range dieHeights {
		name := "Die_" + strconv.Itoa(sides)
		add(name, spawnable{name: name})
		materials(name, "D"+strconv.Itoa(sides)+" *", "", "Chrome")
	}
	materials("Die_6_Rounded", "D6 *", "Black", "Red", "Green", "Blue")
	materials("Die_Piecepack", "* Dice", "Arms", "Crowns", "Moons", "Suns")
	materials("Chinese_Checkers_Piece", "* Ball", "White", "Red", "Yellow", "Green", "Blue", "Pink", "Black")
	materials("PlayerPawn", "* Pawn", "White", "Red", "Orange", "Yellow", "Green", "Blue", "Purple", "Pink", "Black")
	add("Card", spawnable{name: "Card", field: "CardID"})
	add("Joker", spawnable{name: "Card", field: "CardID", value: len(stockFaces) - 1})
	add("Random Card", spawnable{name: "Card", field: "CardID", choices: len(stockFaces) - 1})
	add("Random Domino", spawnable{name: "Domino", field: "MeshIndex", choices: 28})
	add("Random Mahjong", spawnable{name: "Mahjong_Tile", field: "MeshIndex", choices: 36})
	return all
})

// ObjectOfType returns the data of the object that spawnObject makes for a type, in any letter case, or
// nil if there is no such type. It has no Transform.
func ObjectOfType(typeName string, random *rand.Rand) map[string]any {
	s, known := spawnables()[strings.ToLower(strings.TrimSpace(typeName))]
	if !known {
		return nil
	}
	data := map[string]any{"Name": s.name, "Locked": strings.HasSuffix(strings.ToLower(s.name), "_board")}
	if s.choices > 0 {
		s.value = random.IntN(s.choices)
	}
	if s.field != "" {
		data[s.field] = float64(s.value)
	}
	if s.name == "Deck" {
		var ids []any
		for _, id := range random.Perm(len(stockFaces) - 1) {
			ids = append(ids, float64(id))
		}
		data["DeckIDs"] = ids
	}
	return data
}
