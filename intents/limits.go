package intents

import (
	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

// Limits bound a room.
type Limits struct {
	// Peers are the seated players and the connected owners, and Spectators the others who are connected.
	Peers, Spectators int
	// CrowdFrom is the number of the first spectator who is one of the crowd, or 0 for no crowd.
	CrowdFrom int
	// Entities lie on the table, and Contents inside decks and bags.
	Entities, Contents         int
	IntentBytes, MetadataBytes int
}

// CheckScene refuses a scene that is past a limit.
func (l Limits) CheckScene(s *scene.Scene) *Refusal {
	counts := room.Counts{Entities: len(s.Entities)}
	var visit func(list []scene.Entity) *Refusal
	visit = func(list []scene.Entity) *Refusal {
		for i := range list {
			no := l.CheckMetadata(&list[i].Traits)
			for _, inner := range list[i].Inner() {
				counts.Contents, no = counts.Contents+len(inner), first(no, visit(inner))
			}
			if no != nil {
				return no
			}
		}
		return nil
	}
	no := visit(s.Entities)
	return first(no, l.CheckCounts(counts))
}

// CheckCounts refuses a table that holds too much.
func (l Limits) CheckCounts(counts room.Counts) *Refusal { return l.checkGrowth(room.Counts{}, counts) }

var (
	entitiesTerm  = words.Things("entities on the table")
	contentsTerm  = words.Things("items inside decks and bags")
	textBytesTerm = words.Things("bytes of scripts and their data")
)

// checkGrowth lets a room that is past a lowered limit shrink.
func (l Limits) checkGrowth(before, after room.Counts) *Refusal {
	for _, c := range [...]struct {
		what                 words.Term
		before, after, limit int
	}{
		{entitiesTerm, before.Entities, after.Entities, l.Entities},
		{contentsTerm, before.Contents, after.Contents, l.Contents},
		{textBytesTerm, before.TextBytes, after.TextBytes, scene.MaxTextBytes},
	} {
		if c.after > c.limit && c.after > c.before {
			return refuse(Limit, words.RoomFull(c.limit, c.what))
		}
	}
	return nil
}

// CheckMetadata refuses a piece whose metadata is too large.
func (l Limits) CheckMetadata(t *scene.Traits) *Refusal {
	size := 1
	for key, value := range t.Metadata {
		size += len(`"":,`) + len(key) + len(value)
	}
	if size > l.MetadataBytes {
		return refuse(Limit, words.MetadataTooLarge(l.MetadataBytes))
	}
	return nil
}
