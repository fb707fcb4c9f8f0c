package intents

import (
	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

// In milliseconds.
const (
	// knockLife is how long a knock stands unless it is repeated, and knockRenewal how much of that
	// must have passed for a repeat to be worth a write.
	knockLife, knockRenewal = 15_000, 5_000
	// answerLife is how long an answer stands.
	answerLife = 10 * 60_000
)

// A knock that was turned away counts against its address, and the record, while the answer stands.
const (
	mostWaiting        = 8
	mostKnocksFromOne  = 3
	mostKnocksRecorded = 64
)

// Greet reports why someone cannot come through the door now, and tells the owners if they knock.
// from is the same for all who come from one address.
func (ref *Referee) Greet(who Applicant, from string) *Refusal {
	no := ref.checkDoor(who)
	if no == nil || no.Reason != Knocking {
		return no
	}
	return first(ref.commitOrRollBack(ref.knock(who, from)), no)
}

func (ref *Referee) knock(who Applicant, from string) *Refusal {
	until := ref.room.Now + knockLife
	if key, earlier := ref.knockWith(who.KnockHash); earlier != nil {
		if until-earlier.Until >= knockRenewal {
			renewed := *earlier
			renewed.Until = until
			room.Knocks.Put(ref.room, key, &renewed)
		}
		return nil
	}
	var recorded, waiting, theirs int
	for _, k := range room.Knocks.All(ref.room) {
		recorded++
		waiting += choose(k.Answer == "", 1, 0)
		theirs += choose(k.From == from && k.Answer != room.LetIn, 1, 0)
	}
	if recorded >= mostKnocksRecorded || waiting >= mostWaiting || theirs >= mostKnocksFromOne {
		return refuse(Limit, words.TooManyKnocks)
	}
	room.Knocks.Put(ref.room, 0, &room.Knock{
		Knock: scene.Knock{ID: ref.room.NewID(), Name: cleanName(who.Name)}, KeyHash: who.KnockHash, From: from, Until: until,
	})
	return nil
}

func (ref *Referee) knockWith(keyHash string) (room.Key, *room.Knock) {
	for key, k := range room.Knocks.All(ref.room) {
		if k.KeyHash == keyHash {
			return key, k
		}
	}
	return 0, nil
}

func (ref *Referee) forgetKnocks() {
	for key := range room.Knocks.All(ref.room) {
		room.Knocks.Delete(ref.room, key)
	}
}

// answerKnock lets one stranger into a closed room, or turns them away.
type answerKnock struct {
	header
	ID    string `json:"id"`
	Admit bool   `json:"admit"`
}

func (in *answerKnock) apply(a *act) *Refusal {
	for key, k := range room.Knocks.All(a.room) {
		if k.ID != in.ID || k.Answer != "" {
			continue
		}
		answered := *k
		answered.Answer, answered.Until = choose(in.Admit, room.LetIn, room.TurnedAway), a.room.Now+answerLife
		room.Knocks.Put(a.room, key, &answered)
		if in.Admit {
			a.announce(words.LetIn(k.Name))
		}
		return nil
	}
	return refuse(NotFound, words.NoSuchKnock)
}
