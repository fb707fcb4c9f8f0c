package scene

import "slices"

// Seat is a place at the table, named by its colour. The empty seat is a spectator's.
type Seat string

// Seats returns every seat, clockwise from the near side.
func Seats() [10]Seat {
	return [10]Seat{"white", "brown", "red", "orange", "yellow", "green", "teal", "blue", "purple", "pink"}
}

// Index returns the seat's place in Seats, or -1.
func (s Seat) Index() int {
	all := Seats()
	return slices.Index(all[:], s)
}

// SeatLabel says what a seat is for in a game, such as "Black" or "Game master".
type SeatLabel struct {
	Seat  Seat   `json:"seat"`
	Label string `json:"label,omitempty"`
}
