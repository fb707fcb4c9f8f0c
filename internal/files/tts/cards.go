package tts

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/baize/baize/room/scene"
)

const (
	// A card's depth is fixed, in inches, and its width follows its image.
	cardWidth, cardDepth = 2.2, 3.06
	cardThickness        = 0.02 / inch
)

// stockFaces are the stock deck's cards by id.
var stockFaces = strings.Fields(`KC QC JC AC TC KD QD JD AD TD 9C 8C 7C 6C 5C 9D 8D 7D 6D 5D 4C 3C 2C 3D 2D 4D
	5S 4S 3S 2S KH QH JH AH TH KS QS JS AS TS 9H 8H 7H 6H 5H 9S 8S 7S 6S 4H 3H 2H JK`)

var (
	rankNames   = strings.Fields("Ace Two Three Four Five Six Seven Eight Nine Ten Jack Queen King")
	suitNames   = map[byte]string{'S': "spades", 'H': "hearts", 'D': "diamonds", 'C': "clubs"}
	backColours = []string{"#a32638", "#27508a", "#23694a", "#6b4396", "#a85f1e", "#1f6d78", "#4a4f5a", "#8c2f66"}
)

// cardOutlines are by a sheet's Type. A hexagon may have round corners or not.
var cardOutlines = map[int]scene.Outline{1: scene.SquareOutline, 2: scene.HexOutline, 3: scene.HexOutline, 4: scene.RoundOutline}

func cardForm(prefab string) form {
	return form{prefab: prefab, size: scene.Vec3{cardWidth, cardThickness, cardDepth}}
}

// card gives a piece the face and back of a card id. The deck around it may be nil.
func (c *converter) card(p *piece, id *number, deck *object) {
	p.form, p.Text = cardForm("card"), plain(p.from.Description, maxText)
	if id == nil {
		return
	}
	n := max(id.whole(), 0)
	sheet := sheetOf(n/100, p.from, deck)
	p.cardID, p.sheet = &n, sheet
	switch {
	case sheet != nil:
		c.printCard(p, sheet, n%100)
		p.Outline = cardOutlines[sheet.Type.whole()]
		if p.Image != nil {
			p.Image.Sideways = bool(p.from.SidewaysCard)
		}
	case n < len(stockFaces):
		p.Face = stockFaces[n]
		p.Label = cmp.Or(p.Label, stockName(p.Face))
	default:
		p.Label = cmp.Or(p.Label, fmt.Sprint("Card ", n))
		c.note("Cards that name no sheet became labelled stand-ins", p.from)
	}
}

func stockName(face string) string {
	if face == "JK" {
		return "Joker"
	}
	return rankNames[strings.IndexByte("A23456789TJQK", face[0])] + " of " + suitNames[face[1]]
}

// sheetOf looks a key up in the card's own sheets and then its deck's. Keys go stale when decks
// are merged, so a lone sheet serves under any key.
func sheetOf(key int, card, deck *object) *cardSheet {
	lists := []map[string]*cardSheet{card.CustomDeck}
	if deck != nil {
		lists = append(lists, deck.CustomDeck)
	}
	for _, sheets := range lists {
		if sheet := sheets[strconv.Itoa(key)]; sheet != nil {
			return sheet
		}
	}
	for _, sheets := range lists {
		for _, sheet := range sheets {
			if len(sheets) == 1 && key > 0 {
				return sheet
			}
			break
		}
	}
	return nil
}

func (c *converter) printCard(p *piece, sheet *cardSheet, cell int) {
	grid := scene.Image{Columns: int(sheet.NumWidth.within(1, 100, 10)), Rows: int(sheet.NumHeight.within(1, 100, 7)), Cell: cell}
	onSheet := cell < grid.Columns*grid.Rows
	onGrid := func(asset string) *scene.Image {
		image := grid
		image.Asset = asset
		if grid.Columns*grid.Rows == 1 {
			image.Columns, image.Rows = 0, 0
		}
		return &image
	}
	if back := c.art.image(sheet.BackURL); back == nil {
		p.color = colourFor(sheet.BackURL, backColours...)
		p.lack(scene.BackSlot, sheet.BackURL)
	} else if !bool(sheet.UniqueBack) && !strings.Contains(strings.ToLower(string(sheet.BackURL)), "{unique}") {
		p.Back = &scene.Image{Asset: back.Asset}
	} else if onSheet {
		p.Back = onGrid(back.Asset)
	}
	face := c.art.image(sheet.FaceURL)
	if face != nil {
		p.size[0] = cardDepth * clamp(float64(face.Width*grid.Rows)/float64(face.Height*grid.Columns), 0.1, 10)
	} else {
		p.lack(scene.ImageSlot, sheet.FaceURL)
	}
	if face != nil && onSheet {
		p.Image = onGrid(face.Asset)
		return
	}
	p.Label = cmp.Or(p.Label, fmt.Sprint("Card ", cell+1))
	c.report.NoteMissing("Cards with no art became labelled stand-ins", p.Label)
}

// deck fills a deck from its objects or, as old saves have it, from its ids alone. Both list the top
// of a face-down deck first, as a scene does.
func (c *converter) deck(p *piece, packing int) {
	o := p.from
	p.form = cardForm("deck")
	cards := o.ContainedObjects
	parallel := len(cards) == len(o.DeckIDs)
	if len(cards) == 0 {
		cards, parallel = make([]*object, len(o.DeckIDs)), true
	} else if !parallel && len(o.DeckIDs) > 0 {
		c.note("Decks that list their cards twice, and differently, hold the cards that are described", o)
	}
	undescribed := object{Name: "Card", SidewaysCard: o.SidewaysCard}
	if o.SidewaysCard {
		undescribed.kept = `{"SidewaysCard":true}`
	}
	for i, from := range cards {
		c.made++
		if c.made > maxEntities {
			return
		}
		card := &piece{from: cmp.Or(from, new(undescribed)), frame: p.frame, pose: p.pose, scale: p.scale}
		id := card.from.CardID
		if parallel && (id == nil || (sheetOf(id.whole()/100, card.from, o) == nil && o.DeckIDs[i] >= 100)) {
			id = &o.DeckIDs[i]
		}
		card.Label = plain(card.from.Nickname, maxLabel)
		c.noteExtras(card.from)
		if len(card.from.ChildObjects) > 0 {
			c.note("The attachments of cards inside decks were left out", card.from)
		}
		card.prefab = "card"
		if !c.restoreNative(card, packing) {
			c.card(card, id, o)
		}
		card.measure()
		c.describe(card)
		c.addStates(card, packing+1)
		p.contents = append(p.contents, card)
	}
	if len(p.contents) > 0 {
		p.size, p.color = p.contents[0].size, p.contents[0].Color
	}
	for _, card := range p.contents { // a deck has one footprint, or its cards would not stack again
		card.size = p.size
		card.measure()
	}
}
