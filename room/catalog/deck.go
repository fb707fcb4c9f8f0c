package catalog

const (
	// deckPitch is what each card adds to a deck's height.
	deckPitch    = 0.006
	thinnestDeck = 0.02
	tallestDeck  = 4
)

// DeckHeight returns how tall a deck of so many cards is, before scaling.
func DeckHeight(cards int) float64 {
	return min(max(thinnestDeck, deckPitch*float64(cards)), tallestDeck)
}
