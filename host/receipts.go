package host

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/net/wire"
)

const (
	keptReceipts = 128
	// A larger result, such as a search's, is repeated without its details.
	largestReceipt = 512
)

// receipts remember how a player's newest intents were answered. They are committed with the
// changes that they answer, so an intent that is sent again applies once, even across a crash.
type receipts struct {
	Seq    uint64    `json:"seq"`
	Recent []receipt `json:"recent"`
}

type receipt struct {
	Seq    uint64          `json:"seq"`
	Result json.RawMessage `json:"result"`
}

func (t *table) receiptsOf(player string) *receipts {
	if t.receipts[player] == nil {
		t.receipts[player] = &receipts{}
	}
	return t.receipts[player]
}

func (r *receipts) add(seq uint64, result json.RawMessage, ok bool) {
	if ok && len(result) > largestReceipt {
		result = encode(intents.Result{OK: true})
	}
	if len(r.Recent) == keptReceipts {
		r.Recent = slices.Delete(r.Recent, 0, 1)
	}
	r.Seq, r.Recent = seq, append(r.Recent, receipt{seq, result})
}

func (r *receipts) repeat(seq uint64) json.RawMessage {
	if i := slices.IndexFunc(r.Recent, func(one receipt) bool { return one.Seq == seq }); i >= 0 {
		return r.Recent[i].Result
	}
	return unavailable("The host no longer knows whether that went through. Look at the table before you try again.")
}

func unavailable(message string) json.RawMessage {
	return encode(intents.Result{Refusal: &intents.Refusal{Reason: intents.Unavailable, Message: message}})
}

func (t *table) receiveIntent(p *peer, seq uint64, in intents.Intent) {
	answer := parcel{peer: p, seq: seq}
	book := t.receiptsOf(p.player)
	if seq <= book.Seq {
		t.answer(answer, book.repeat(seq))
		return
	}
	t.applying = &answer
	var result intents.Result
	if p.intents.AllowN(t.now, 1) {
		result = t.referee.Apply(p.player, in)
	} else {
		message := fmt.Sprintf("That is past the limit of %d intents a second. Slow down.", t.limits.IntentsPerSecond)
		result.Refusal = &intents.Refusal{Reason: intents.Limit, Message: message}
	}
	data := encode(result)
	book.add(seq, data, result.OK)
	t.ledger.noteReceipts(p.player)
	t.metrics.countIntent(result)
	t.publish()
	t.applying = nil
	t.answer(answer, data)
}

func (t *table) answer(to parcel, result json.RawMessage) {
	to.data = t.result(to.seq, result)
	t.queue(to)
}

func (t *table) result(seq uint64, result json.RawMessage) []byte {
	return encode(wire.Result{Type: wire.TypeResult, Seq: seq, Tick: t.tick, Result: result})
}
