package scene

import "slices"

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

func (s SeatLabel) check() error {
	var f Faults
	f.Add("seat", CheckSeats(s.Seat))
	f.Add("label", checkLength("a seat's label", s.Label, maxName))
	return f.Err()
}

func (s Sitter) check(earlier []Sitter) error {
	var f Faults
	f.Want(s.Seat.Index() >= 0, "seat", "there is no seat %.40q", s.Seat)
	f.Want(!slices.ContainsFunc(earlier, func(other Sitter) bool { return other.Seat == s.Seat }), "seat", "the seat %.40q is listed twice", s.Seat)
	f.wantLength("name", s.Name, maxName)
	f.Want(len(s.Mark) <= maxName, "mark", "mark is longer than %d characters", maxName)
	return f.Err()
}
