package catalog

import "cmp"

const (
	// deckPitch is what each card adds to a deck's height.
	deckPitch    = 0.006
	thinnestDeck = 0.02
	tallestDeck  = 4

	// Tiles are thicker, but a stack that was as tall as they are would topple.
	stackPitch   = 0.04
	tallestStack = 0.9
)

// DeckHeight returns how tall a deck of so many cards is, before scaling.
func DeckHeight(cards int) float64 {
	return min(max(thinnestDeck, deckPitch*float64(cards)), tallestDeck)
}

// Height returns how tall this deck or stack is with so many cards or tiles in it, before scaling.
func (p *Prefab) Height(items int) float64 {
	if !p.Tile {
		return DeckHeight(items)
	}
	if items == 0 {
		return thinnestDeck
	}
	return min(p.Size[1]+stackPitch*float64(items-1), tallestStack)
}

// Pile names the prefab of the pile that this card or deck makes with others.
func (p *Prefab) Pile() string {
	if p.Kind == Deck {
		return p.Name
	}
	return cmp.Or(p.Stack, "deck")
}

// IsDeck reports whether a prefab of this name is a deck of cards or a stack of tiles.
func IsDeck(name string) bool {
	prefab, ok := Lookup(name)
	return ok && prefab.Kind == Deck
}
