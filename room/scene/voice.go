package scene

// Voice is how a player takes part in voice (rules T1 and T2).
type Voice struct {
	// ID is that of the player.
	ID string `json:"id"`
	// Source is the contributing source that the packets of their speech name.
	Source uint32 `json:"source"`
	// On says that they have joined voice.
	On bool `json:"on,omitempty"`
	// Silent is their own choice to send nothing, and Muted an owner's.
	Silent bool `json:"silent,omitempty"`
	Muted  bool `json:"muted,omitempty"`
	// ToTeam says that only their team hears them. Nobody else is told of it.
	ToTeam bool `json:"toTeam,omitempty"`
}

// VoiceRules are what the owners have decided about voice in a room.
type VoiceRules struct {
	Off bool `json:"off,omitempty"`
	// Spectators lets those who have no seat speak.
	Spectators bool `json:"spectators,omitempty"`
}
