package intents

import (
	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

// attendance counts a room's members.
type attendance struct {
	members int
	// players have a seat, which keeps their place while they are away, or are connected owners.
	players int
	// These are connected, and beforeCrowd are the spectators outside the crowd.
	owners, spectators, beforeCrowd int
	// idlest has no seat, and has been away the longest.
	idlest *room.Player
}

// attendance leaves out the member with a token.
func (ref *Referee) attendance(tokenHash string) (a attendance) {
	for p := range ref.room.Players() {
		a.members++
		switch {
		case p.TokenHash == tokenHash:
		case p.Connected && p.Role == scene.RoleOwner:
			a.players++
			a.owners++
		case p.Seat != "":
			a.players++
		case p.Connected:
			a.spectators++
			a.beforeCrowd += choose(p.Crowd, 0, 1)
		case a.idlest == nil || p.AwaySince < a.idlest.AwaySince:
			a.idlest = p
		}
	}
	return a
}

// checkPlaceFor refuses one more in a role whose limit is reached, but for the only owner, who can make space.
func (ref *Referee) checkPlaceFor(role scene.Role, present attendance) *Refusal {
	switch watches := role == scene.RoleSpectator; {
	case role == scene.RoleOwner && present.owners == 0:
	case watches && present.spectators >= ref.limits.Spectators:
		return refuse(Limit, words.TooManySpectators(ref.limits.Spectators))
	case !watches && present.players >= ref.limits.Peers:
		return refuse(Limit, words.TooManyPeers(ref.limits.Peers))
	}
	return nil
}

// checkPlaceToPlay refuses to make a player or an owner of a spectator, if there are as many as there may be.
func (ref *Referee) checkPlaceToPlay(p *room.Player) *Refusal {
	if p.Role != scene.RoleSpectator {
		return nil
	}
	return ref.checkPlaceFor(scene.RolePlayer, ref.attendance(p.TokenHash))
}

// notePresence logs that someone has come or gone, unless they are one of the crowd.
func (ref *Referee) notePresence(p *room.Player, s words.Sentence) {
	if !p.Crowd {
		ref.room.Note(room.Everyone, p, s)
	}
}
