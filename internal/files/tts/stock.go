package tts

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"github.com/baize/baize/room/scene"
)

const (
	white, black = "#f3f0e8", "#26262b"
	red, blue    = "#c2362f", "#2d6cc0"
	green, wood  = "#2f9155", "#c99f6c"
	yellow, pink = "#e8b730", "#e07ab0"
	silver       = "#b9bdc4"
)

// centred is a stock form whose origin is its middle, and footed one whose origin is at its foot.
func centred(prefab string, x, y, z float64, color string) form {
	return form{prefab: prefab, size: scene.Vec3{x, y, z}, color: color, known: estimated}
}

func footed(prefab string, x, y, z float64, color string) form {
	return centred(prefab, x, y, z, color).standing()
}

// stockForms has our nearest prefab for each of the game's own pieces.
var stockForms = map[string]form{
	"blocksquare":    centred("block", 1, 1, 1, red),
	"blockrectangle": centred("block", 1, 1, 2, blue),
	"blocktriangle":  centred("block", 0.9, 1, 0.9, green),

	"chess_board":            footed("chessboard", 18.4, 0.6, 18.4, ""),
	"checker_board":          footed("chessboard", 18.4, 0.6, 18.4, ""),
	"reversi_board":          footed("board", 18.4, 0.6, 18.4, "#2a7048"),
	"go_board":               footed("go-board", 19.3, 0.8, 19.3, ""),
	"backgammon_board":       footed("backgammon-board", 20, 0.6, 17.5, ""),
	"chinese_checkers_board": footed("board", 18, 0.5, 18, ""),
	"pachisi_board":          footed("board", 20, 0.5, 20, ""),

	"chess_king":   footed("chess-king", 1.2, 2.75, 1.2, ""),
	"chess_queen":  footed("chess-queen", 1.15, 2.4, 1.15, ""),
	"chess_rook":   footed("chess-rook", 1.05, 1.65, 1.05, ""),
	"chess_bishop": footed("chess-bishop", 1.05, 2.1, 1.05, ""),
	"chess_knight": footed("chess-knight", 1.1, 1.95, 1.1, ""),
	"chess_pawn":   footed("chess-pawn", 0.9, 1.4, 0.9, ""),
	"playerpawn":   footed("pawn", 0.75, 1.3, 0.75, ""),

	"checker_black":          footed("checker", 1.05, 0.25, 1.05, black),
	"checker_red":            footed("checker", 1.05, 0.25, 1.05, red),
	"checker_white":          footed("checker", 1.05, 0.25, 1.05, white),
	"backgammon_piece_brown": footed("checker", 0.95, 0.2, 0.95, "#6e4226"),
	"backgammon_piece_white": footed("checker", 0.95, 0.2, 0.95, white),
	"reversi_chip":           centred("checker", 1.2, 0.2, 1.2, white),
	"go_game_piece_black":    footed("stone", 0.85, 0.33, 0.85, black),
	"go_game_piece_white":    footed("stone", 0.85, 0.33, 0.85, white),
	"chinese_checkers_piece": centred("ball", 0.6, 0.6, 0.6, ""),
	"metal ball":             centred("ball", 1, 1, 1, silver),
	"quarter":                centred("token", 1.5, 0.2, 1.5, silver),

	"domino":        centred("tile", 1, 0.3, 2, white),
	"mahjong_tile":  centred("tile", 1, 0.6, 1.35, white),
	"mahjong_coin":  centred("token", 0.9, 0.12, 0.9, white),
	"mahjong_stick": centred("tile", 0.35, 0.12, 2.6, white),

	"tileset_floor":  footed("tile", 2, 0.2, 2, "#a39c8e"),
	"tileset_wall":   footed("wall", 2, 2, 0.4, ""),
	"tileset_corner": footed("wall", 2, 2, 0.4, ""),
	"tileset_tree":   footed("tree", 1.8, 3.2, 1.8, ""),
	"tileset_rock":   footed("rock", 1.4, 0.9, 1.3, ""),
	"tileset_chair":  footed("chair", 0.8, 1.2, 0.8, ""),
	"tileset_chest":  footed("crate", 1.1, 0.8, 0.8, ""),
	"tileset_table":  footed("crate", 1.8, 0.9, 1.2, ""),
	"tileset_barrel": footed("cylinder", 0.8, 1.1, 0.8, "#7a5438"),

	"bowl":               footed("tray", 4, 1.2, 4, ""),
	"go_game_bowl_black": footed("bowl", 3.6, 1.7, 3.6, black),
	"go_game_bowl_white": footed("bowl", 3.6, 1.7, 3.6, white),
	"infinite_bag":       footed("bag", 2.2, 2.2, 2.2, ""),
	"bag":                {prefab: "bag", size: scene.Vec3{2.4, 2.4, 2.4}, centre: scene.Vec3{0, 1.385, 0}, known: estimated},
	"counter":            footed("counter", 2.6, 0.4, 2, ""),
	"notecard":           centred("note", 5.4, 0.1, 3.4, ""),
}

var (
	// materials are the colours that MaterialIndex chooses between, by the start of a kind's name.
	materials = map[string][]string{
		"chess_":           {"#e6e6ea", "#38302e", "#e8cfa0", "#5a3620"},
		"playerpawn":       {white, red, "#e07a2c", yellow, green, blue, "#7d4bb0", pink, black},
		"chinese_checkers": {white, red, yellow, green, blue, pink, black},
	}
	chipColours = map[int]string{10: blue, 50: green, 100: red, 500: silver, 1000: "#c9a043"}
	figures     = map[string]string{"rpg_mage": "wizard", "rpg_ranger": "archer", "rpg_knight": "fighter", "rpg_warrior": "fighter", "rpg_thief": "fighter"}
)

// stock shapes one of the game's own pieces, and reports whether it knows the kind.
func (c *converter) stock(p *piece, packing int) bool {
	o, kind := p.from, p.from.kind()
	family, member, _ := strings.Cut(kind, "_")
	switch sides, _ := strconv.Atoi(strings.TrimSuffix(strings.Replace(member, "piecepack", "6", 1), "_rounded")); {
	case stockForms[kind].prefab != "":
		p.form = stockForms[kind]
		c.addStockDetails(p, packing)
	case family == "die" && dieHeights[sides] > 0:
		c.listedDie(p, sides)
	case family == "chip" && sides > 0:
		chips(p, sides, 1)
	case kind == "chipstack":
		chips(p, o.MeshIndex.whole(), o.Number.whole())
		if o.Number > scene.MaxCount {
			c.note("Stacks were cut to "+strconv.Itoa(scene.MaxCount), o)
		}
	case kind == "checkerstack":
		p.form = stockForms["checker_red"]
		c.stackToBag(p)
	case family == "piecepack":
		p.form, p.Label = centred("token", 0.9, 0.15, 0.9, wood), cmp.Or(p.Label, titled(member))
	case family == "rpg", family == "figurine":
		p.form, p.Label = footed(cmp.Or(figures[kind], "fighter"), 1.2, 2, 0.9, ""), cmp.Or(p.Label, titled(member))
		if family == "rpg" && figures[kind] == "" {
			p.prefab = "orc"
		}
		c.note("The game's own figurines became ours, with their names", o)
	default:
		return false
	}
	p.color = cmp.Or(o.ColorDiffuse.tint(), p.color)
	if p.prefab == "bag" || p.prefab == "block" || family == "die" {
		p.color = cmp.Or(o.ColorDiffuse.hex(), p.color) // these are white but for their tint
	}
	return true
}

// addStockDetails adds what a stock form does not say.
func (c *converter) addStockDetails(p *piece, packing int) {
	o, kind := p.from, p.from.kind()
	for start, colours := range materials {
		if i := o.MaterialIndex.whole(); strings.HasPrefix(kind, start) && !strings.HasSuffix(kind, "board") {
			p.color = colours[max(i, 0)%len(colours)]
		}
	}
	switch kind {
	case "bag", "infinite_bag":
		p.Infinite = kind == "infinite_bag"
		c.fill(p, packing)
	case "go_game_bowl_black", "go_game_bowl_white":
		stone := &object{Name: text(strings.Replace(kind, "bowl", "piece", 1))}
		p.Infinite, p.contents = true, []*piece{c.convert(stone, worldFrame, packing+1)}
	case "counter": // unlike an image, it and a notecard read upright at a yaw of 0
		p.Value, p.pose.Rotation = new(0.0), p.frame.Rotation
		if o.Counter != nil {
			p.Value = new(o.Counter.Value.or(0))
		}
	case "notecard":
		p.Text, p.pose.Rotation = plain(o.Description, maxText), p.frame.Rotation
	case "reversi_chip":
		if p.pose.Rotation.Rotate(yAxis)[1] < 0 {
			p.color = black
		}
		c.note("Reversi chips have one colour, the one that they showed", o)
	case "chess_board", "checker_board", "reversi_board":
		p.known, p.Grid = measured, &scene.Grid{Kind: "square", Columns: 8, Rows: 8, Drawn: kind == "reversi_board"}
	case "go_board":
		p.known, p.Grid = measured, &scene.Grid{Kind: "square", Columns: 19, Rows: 19}
	case "domino", "mahjong_tile":
		p.Label = cmp.Or(p.Label, titled(kind)+" "+strconv.Itoa(o.MeshIndex.whole()+1))
		fallthrough
	case "chinese_checkers_board", "pachisi_board", "blocktriangle", "tileset_corner":
		p.Label = cmp.Or(p.Label, titled(kind))
		c.note("Stock pieces that Baize lacks became labelled stand-ins", o)
	}
	if p.Grid != nil { // our boards have a margin of 0.6 cells, or 2/3 of a cell past the last line
		p.Grid.Cell = clamp(p.size[0]*p.frame.scale()[0]*inch/(float64(p.Grid.Columns)+1.2), 0.01, largest)
	}
}

func chips(p *piece, worth, count int) {
	const thickness = 0.165
	p.form = centred("chip", 1.5, thickness, 1.5, chipColours[worth])
	p.Value = new(float64(max(worth, 1)))
	if count > 1 { // the origin is in the lowest chip
		p.Count = min(count, scene.MaxCount)
		p.centre[1] = thickness * float64(p.Count-1) / 2
	}
}

// fitGrid sizes a stock board so that the pieces on it stand on its points, since a save does not
// say how large the game's boards are.
func fitGrid(board *piece, pieces []*piece) {
	const fewest, tolerance = 4, 0.15
	var places []float64
	for _, p := range pieces {
		local := board.pose.Rotation.Inverse().Rotate(p.pose.Position.Sub(board.pose.Position))
		if gamePiece := strings.HasPrefix(p.prefab, "chess-") || p.prefab == "checker" || p.prefab == "stone"; gamePiece &&
			max(math.Abs(local[0]), math.Abs(local[2])) < board.edges[0]*0.6 && len(places) < 200 {
			places = append(places, local[0], local[2])
		}
	}
	grid, best, least := board.Grid, 1.0, tolerance
	last := float64(grid.Columns-1) / 2
	for factor := 0.6; factor < 1.4 && len(places) >= 2*fewest; factor += 0.002 {
		miss := 0.0
		for _, x := range places {
			cells := x/(grid.Cell*factor) + last
			miss += min(math.Abs(cells-clamp(math.Round(cells), 0, 2*last)), 0.5) / float64(len(places))
		}
		if miss < least {
			best, least = factor, miss
		}
	}
	grid.Cell = clamp(rounded(grid.Cell*best, 1e4), 0.01, largest)
	board.edges[0], board.edges[2] = board.edges[0]*best, board.edges[2]*best
}

// titled turns part of a kind's name into a label.
func titled(name string) string {
	name = plain(text(strings.ReplaceAll(name, "_", " ")), maxLabel/2)
	for i := range name {
		if i > 0 {
			return strings.ToUpper(name[:i]) + name[i:]
		}
	}
	return name
}
