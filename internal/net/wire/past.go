package wire

import "github.com/baize/baize/room/scene"

// Spectator is the Eyes of someone with no seat.
const Spectator = "spectator"

// Seek asks for the table as it was.
type Seek struct {
	// At is in Unix milliseconds. A time outside the history stands for its nearer end.
	At int64 `json:"at"`
	// Step 1 goes on from there to the end of the next change that this player could see, and -1 back to
	// the end of the one before.
	Step int `json:"step,omitempty" ts:"type=-1 | 0 | 1"`
	// Eyes are a seat's or a spectator's, and count only where the history has been opened. Without them
	// it shows all hands and hidden pieces.
	Eyes string `json:"eyes,omitempty" ts:"type=Seat | \"spectator\""`
	// Next and Shuffles ask for those fields of the answer.
	Next     bool `json:"next,omitempty"`
	Shuffles bool `json:"shuffles,omitempty"`
}

// Valid reports whether the seek's fields have values that they may have.
func (s *Seek) Valid() bool {
	return s != nil && s.Step >= -1 && s.Step <= 1 && (s.Eyes == "" || s.Eyes == Spectator || scene.Seat(s.Eyes).Index() >= 0)
}

// Past is the table at one time.
type Past struct {
	// At is that time. Begins and Ends are the first and the last that the history has.
	At     int64 `json:"at"`
	Begins int64 `json:"begins"`
	Ends   int64 `json:"ends"`
	// Next is when the table next came to look otherwise, if it has.
	Next int64 `json:"next,omitempty"`
	// Seat is the one from which it is seen.
	Seat scene.Seat `json:"seat,omitempty"`
	// Opened says that an owner has opened the history past this time.
	Opened bool `json:"opened,omitempty"`
	// Shuffles names the decks and bags in plain sight that a rewind to this time would shuffle.
	Shuffles []string `json:"shuffles,omitempty"`
	// ShufflePhrases has those names in the form that is translated.
	ShufflePhrases []scene.Phrase `json:"shufflePhrases,omitempty"`
	// Table is a reset, with no log and no markers. Fields lists its fields that hold the table's own records.
	Table  *Update  `json:"table" ts:"type=unknown"`
	Fields []string `json:"fields"`
}

// PastAnswer answers a Request of the type past, with the past or with a refusal's reason and message.
type PastAnswer struct {
	Type    string `json:"type"`
	Seq     uint64 `json:"seq"`
	Past    *Past  `json:"past,omitempty"`
	Reason  string `json:"reason,omitempty"`
	Message string `json:"message,omitempty"`
	// Key names the message's sentence, and Values are what was filled into it.
	Key    string         `json:"key,omitempty"`
	Values map[string]any `json:"values,omitempty"`
}
