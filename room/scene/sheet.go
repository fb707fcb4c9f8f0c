package scene

// The metadata by which a room knows the cards of a spreadsheet that is imported again. A deck has
// the sheet's name, and a card has that and its row's key.
const (
	SheetKey = "sheet"
	RowKey   = "sheetRow"
)
