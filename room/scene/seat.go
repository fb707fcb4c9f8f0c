package scene

import (
	"fmt"
	"slices"
	"unicode/utf8"
)

// Seat is a place at the table, named by its colour. The empty seat is a spectator's.
type Seat string

// Black is the game master's seat, which sees every hand, hidden zone and fog (rule M5).
const Black Seat = "black"

// Seats returns the players' seats, clockwise from the near side.
func Seats() [10]Seat {
	return [10]Seat{"white", "brown", "red", "orange", "yellow", "green", "teal", "blue", "purple", "pink"}
}

// AllSeats returns those and then the game master's.
func AllSeats() (all [11]Seat) {
	players := Seats()
	all[copy(all[:], players[:])] = Black
	return all
}

// Index returns the seat's place in AllSeats, or -1.
func (s Seat) Index() int {
	all := AllSeats()
	return slices.Index(all[:], s)
}

// CheckSeats reports the first that is no seat.
func CheckSeats(seats ...Seat) error {
	for _, seat := range seats {
		if seat.Index() < 0 {
			return unknownSeat(seat)
		}
	}
	return nil
}

// SeatLabel says what a seat is for in a game, such as "Black" or "Game master".
type SeatLabel struct {
	Seat  Seat   `json:"seat"`
	Label string `json:"label,omitempty"`
}

// Sitter is the player whom a save remembers in a seat.
type Sitter struct {
	Seat Seat   `json:"seat"`
	Name string `json:"name,omitempty"`
	// Mark is the hash of their token. It lets nobody in, but a room knows by it who brings that token.
	Mark string `json:"mark,omitempty"`
}

func checkSitters(sitters []Sitter) error {
	for i, s := range sitters {
		switch {
		case s.Seat.Index() < 0:
			return fmt.Errorf("sitters: there is no seat %.40q", s.Seat)
		case slices.ContainsFunc(sitters[:i], func(other Sitter) bool { return other.Seat == s.Seat }):
			return fmt.Errorf("sitters: the seat %q is listed twice", s.Seat)
		case utf8.RuneCountInString(s.Name) > maxName || len(s.Mark) > maxName:
			return fmt.Errorf("sitters: a name or a mark may have at most %d characters", maxName)
		}
	}
	return nil
}
