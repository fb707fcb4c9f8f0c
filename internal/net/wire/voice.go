package wire

// TypeCall is the type of a peer's offer for a voice connection, and of the host's answer.
const TypeCall = "call"

// Call answers a Request of the same type, with a session description or with why there is none.
type Call struct {
	Type    string `json:"type"`
	Seq     uint64 `json:"seq"`
	SDP     string `json:"sdp,omitempty"`
	Reason  string `json:"reason,omitempty"`
	Message string `json:"message,omitempty"`
}

// Permit is what the rules allow a player who has joined voice. It is never sent.
type Permit struct {
	// Source names the player in the packets that others get.
	Source uint32
	Speaks bool
	Team   string
	ToTeam bool
}

// Reaches reports whether this player's speech is for another.
func (p Permit) Reaches(listener Permit) bool {
	return p.Speaks && (!p.ToTeam || (p.Team != "" && p.Team == listener.Team))
}
