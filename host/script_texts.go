package host

import (
	"context"

	"github.com/baize/baize/intents"
)

// Scripts lists a room's scripts for the player with a token, who must be an owner.
func (h *Host) Scripts(ctx context.Context, id, playerToken string) ([]intents.ListedScript, error) {
	return askReferee(ctx, h, id, playerToken, (*intents.Referee).Scripts)
}

// ReadScript returns one of them.
func (h *Host) ReadScript(ctx context.Context, id, playerToken string, at intents.ScriptAddress) (intents.ScriptText, error) {
	return askReferee(ctx, h, id, playerToken, func(ref *intents.Referee, player string) (intents.ScriptText, *intents.Refusal) {
		return ref.ReadScript(player, at)
	})
}

// WriteScript replaces one of them, and returns its new revision once that is stored.
func (h *Host) WriteScript(ctx context.Context, id, playerToken string, text intents.ScriptText) (string, error) {
	return askReferee(ctx, h, id, playerToken, func(ref *intents.Referee, player string) (string, *intents.Refusal) {
		return ref.WriteScript(player, text)
	})
}

// askReferee returns once the store has what the question has changed.
func askReferee[T any](ctx context.Context, h *Host, id, playerToken string, ask func(*intents.Referee, string) (T, *intents.Refusal)) (T, error) {
	var answer, none T
	var no *intents.Refusal
	written := make(chan error, 1)
	if _, err := h.visitByLink(ctx, id, func(t *table) {
		answer, no = ask(t.referee, t.playerWith(playerToken))
		t.publish()
		t.queue(parcel{written: written})
	}); err != nil {
		return none, err
	}
	if err := <-written; err != nil {
		return none, err
	}
	return answer, refused(no)
}
