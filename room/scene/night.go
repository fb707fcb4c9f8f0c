package scene

// Turns say whose turn it is, and how it goes round (rule N3).
type Turns struct {
	On bool `json:"on"`
	// Seat has the turn, unless turns are off or nobody has sat down yet.
	Seat Seat `json:"seat,omitempty"`
	// Entry is the one of the order of initiative that has the turn, which Seat then plays.
	Entry *Standing `json:"entry,omitempty"`
	// Round counts from 1.
	Round int `json:"round,omitempty"`
	// Order is left out for all seats, clockwise. Reversed goes through it backwards.
	Order    []Seat `json:"order,omitempty"`
	Reversed bool   `json:"reversed,omitempty"`
	// Enforce keeps the other players from changing the table.
	Enforce bool `json:"enforce,omitempty"`
	// Seconds is how long a turn may take, and Ends when the host ends this one, in Unix milliseconds.
	Seconds float64 `json:"seconds,omitempty"`
	Ends    int64   `json:"ends,omitempty"`
}

// Standing is a place in the order of initiative, where the highest value goes first, and then the least id.
type Standing struct {
	ID    string  `json:"id"`
	Value float64 `json:"value"`
}

// Initiative is an entry in that order: a figure and the seat that plays it, or a seat alone.
type Initiative struct {
	Standing
	Piece string `json:"piece,omitempty"`
	Seat  Seat   `json:"seat"`
}

// Tab is a page of the notebook (rule N4).
type Tab struct {
	ID string `json:"id"`
	// Revision rises with each change.
	Revision int    `json:"revision"`
	Title    string `json:"title"`
	Text     string `json:"text"`
	// Seats, if there are any, are the only ones for which the tab exists.
	Seats []Seat `json:"seats,omitempty"`
}

// Clock is the state of a timer, which has one side, or of a chess clock, which has two.
type Clock struct {
	// ID is that of its piece.
	ID string `json:"id"`
	// Seconds is each side's time at the start, and Increment what a side gains with each move.
	Seconds   float64 `json:"seconds"`
	Increment float64 `json:"increment,omitempty"`
	// Left has each side's milliseconds. For the side that runs, it is 0 and Ends counts.
	Left [2]int64 `json:"left"`
	// Side is the one that runs, or that ran last.
	Side int `json:"side"`
	// Ends is when that side runs out, in Unix milliseconds. A clock that stands still has none.
	Ends int64 `json:"ends,omitempty"`
}
