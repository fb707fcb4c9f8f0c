package host

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"slices"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/net/wire"
	"github.com/baize/baize/internal/words"
)

// itemsWithheld is the warning that takes the place of a repeated result's items.
const itemsWithheld = "items-withheld"

// receiveIntent applies an intent, or repeats its result if it has been here before.
func (t *table) receiveIntent(p *peer, m message) {
	seq := m.request.Seq
	switch earlier, forgotten := t.receipts.find(p.player, seq, m.digest); {
	case earlier != nil:
		t.queue(parcel{peer: p, data: t.result(seq, t.repeat(p.player, m.intent, earlier))})
	case forgotten:
		t.queue(parcel{peer: p, data: t.result(seq, unavailable(words.ResultForgotten))})
	default:
		t.applyIntent(p, m)
	}
}

func (t *table) applyIntent(p *peer, m message) {
	answer := parcel{peer: p, firstTry: m.request.Seq}
	t.applying = &answer
	var result intents.Result
	allowed := p.intents.AllowN(t.now, 1)
	if allowed {
		result = t.referee.Apply(p.player, m.intent)
	} else {
		result = intents.Refused(intents.Limit, words.TooManyIntents(t.limits.IntentsPerSecond))
	}
	kept := receipt{Seq: m.request.Seq, Intent: m.digest, Result: wire.Encode(result)}
	if allowed && (!result.OK || hasItems(result)) {
		kept.Sight = t.sight(p.player, m.intent)
	}
	t.receipts.add(p.player, kept)
	t.metrics.countIntent(result)
	t.publish()
	t.catchUp(p)
	answer.data = t.result(kept.Seq, kept.Result)
	t.applying = nil
	t.queue(answer)
}

// repeat never works a result out anew: that would be a look at the table that no log line tells of.
func (t *table) repeat(player string, in intents.Intent, earlier *receipt) json.RawMessage {
	if earlier.Sight == "" || earlier.Sight == t.sight(player, in) {
		return earlier.Result
	}
	return withoutSecrets(earlier.Result)
}

func (t *table) sight(player string, in intents.Intent) string {
	return digest(wire.Encode(t.referee.Sight(player, in)))
}

func (t *table) result(seq uint64, result json.RawMessage) []byte {
	return wire.Encode(wire.Result{Type: wire.TypeResult, Seq: seq, Tick: t.tick, Result: result})
}

func unavailable(why words.Sentence) json.RawMessage {
	return wire.Encode(intents.Refused(intents.Unavailable, why))
}

func hasItems(result intents.Result) bool {
	return len(result.Items) > 0 || slices.ContainsFunc(result.Results, hasItems)
}

// withoutSecrets leaves of a result what was done, or the reason why nothing was. A refusal's
// message and values can name a piece.
func withoutSecrets(data json.RawMessage) json.RawMessage {
	var result intents.Result
	if err := json.Unmarshal(data, &result); err != nil || result.Refusal == nil {
		return withoutItems(data)
	}
	return wire.Encode(intents.Refused(result.Reason, words.RefusedBefore))
}

// withoutItems takes out of a result what its searches and peeks showed.
func withoutItems(data json.RawMessage) json.RawMessage {
	var result intents.Result
	if err := json.Unmarshal(data, &result); err != nil {
		return unavailable(words.ResultUnreadable)
	}
	withholdItems(&result)
	return wire.Encode(result)
}

func withholdItems(result *intents.Result) {
	if len(result.Items) > 0 {
		result.Items, result.Warnings = nil, append(result.Warnings, itemsWithheld)
	}
	for i := range result.Results {
		withholdItems(&result.Results[i])
	}
}

// digestRequest tells one intent from another with the same number. It reads the intent as a
// value, because a client may write it with other spacing or in another order on each try.
func digestRequest(request *wire.Request) string {
	var value any
	if err := json.Unmarshal(request.Intent, &value); err != nil {
		value = string(request.Intent)
	}
	return digest(wire.Encode([]any{request.Client, value}))
}

// digest is short, since whoever finds two texts with the same one confuses only their own results.
func digest(data []byte) string {
	sum := sha256.Sum256(data)
	return base64.RawURLEncoding.EncodeToString(sum[:9])
}
