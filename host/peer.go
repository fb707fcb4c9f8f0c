package host

import (
	"fmt"
	"slices"
	"time"

	"golang.org/x/time/rate"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/net/feed"
	"github.com/baize/baize/internal/net/wire"
	"github.com/baize/baize/internal/words"
)

const (
	holdSilence     = 5 * time.Second // rule G8
	peerSilence     = 10 * time.Second
	settleLimit     = 15 * time.Second
	mostSettleWaits = 64
)

// sender is the half of a link that a table uses. None of it blocks.
type sender interface {
	Send(message []byte) error
	SendDatagram(data []byte) bool
	CloseWith(bye []byte)
}

// peer is one connection.
type peer struct {
	// Fixed.
	link sender

	// Owned by the room's goroutine, from join on.
	table        *table // nil once it has parted
	player       string
	replica      *feed.Peer
	sendDatagram func([]byte) bool
	intents      *rate.Limiter
	ready        bool
	heard        time.Time
	silent       bool
	newestInput  uint16
	hasInput     bool
	settleWaits  []settleWait
	pong         []byte
}

// settleWait is a barrier message whose answer waits for the table to settle.
type settleWait struct {
	seq   uint64
	until time.Time
}

// send ignores a link's error, because a link that fails ends its reader, which reports the peer gone.
func (p *peer) send(data []byte) { _ = p.link.Send(data) }

func (p *peer) deadline() time.Time {
	deadline := p.heard.Add(holdSilence)
	if p.silent {
		deadline = p.heard.Add(peerSilence)
	}
	if len(p.settleWaits) > 0 {
		deadline = earliest(deadline, p.settleWaits[0].until)
	}
	return deadline
}

func (t *table) join(p *peer, hello wire.Hello) {
	token := hello.Token
	if token == "" {
		token = newToken(t.random)
	}
	who := t.applicant(hello)
	who.TokenHash = hashed(token)
	player, no := t.referee.Admit(who)
	if no != nil {
		t.queue(parcel{peer: p, data: wire.Encode(Bye(string(no.Reason), no.Sentence())), last: true})
		return
	}
	for _, other := range t.everyone() {
		if other.player == player {
			t.part(other, Bye(wire.ByeReplaced, words.JoinedElsewhere))
		}
	}
	if t.worldBuilt.IsZero() {
		t.buildWorld()
	}
	t.publish()

	p.table, p.player, p.heard = t, player, t.now
	state := t.startFeed(p, hello.GameEvents)
	state.Time = t.room.Now
	p.sendDatagram, p.intents = p.link.SendDatagram, perSecond(t.limits.IntentsPerSecond)
	welcome := wire.Welcome{Type: wire.TypeWelcome, Player: player, Token: token, Seq: t.receipts.newest(player).Seq, MaxIntentBytes: t.limits.PerRoom.IntentBytes}
	t.queue(parcel{peer: p, data: wire.Encode(welcome)})
	t.queue(parcel{peer: p, data: t.encodeUpdate(state)})
	t.log.Info().Str("player", player).Bool("returning", hello.Token != "").Msg("peer joined")
}

// part ends a connection after what is queued for it. The caller says what becomes of its player.
func (t *table) part(p *peer, bye *wire.Bye) {
	p.table = nil
	t.unlist(p)
	last, reason := parcel{peer: p, last: true}, "closed"
	if bye != nil {
		last.data, reason = wire.Encode(bye), bye.Reason
	}
	t.queue(last)
	t.log.Info().Str("player", p.player).Str("reason", reason).Msg("peer parted")
}

// drop ends a connection and keeps its player's place (rule A8).
func (t *table) drop(p *peer, bye *wire.Bye) {
	t.part(p, bye)
	t.referee.Disconnect(p.player)
}

func (t *table) receive(m message) {
	t.hear(m)
	t.publish()
	t.answerBarriers()
}

// hear leaves what the message changes unpublished.
func (t *table) hear(m message) {
	p := m.peer
	if p.table != t {
		return
	}
	p.heard, p.silent = t.now, false
	switch {
	case m.gone:
		t.drop(p, nil)
	case m.input != nil:
		t.receiveInput(p, m.input)
	case m.request.Type == wire.TypeIntent:
		t.receiveIntent(p, m)
	case m.request.Type == wire.TypeReady:
		p.ready = true
		t.referee.Embody(p.player)
	case m.request.Type == wire.TypeBarrier:
		t.receiveBarrier(p, m.request)
	case m.request.Type == wire.TypeLeave:
		t.referee.Leave(p.player)
		t.unlist(p)
		t.publish() // so that the confirmation waits for the commit
		t.part(p, Bye(wire.ByeLeft, words.YouLeft))
	default:
		t.queue(parcel{peer: p, data: wire.Encode(t.unknown(m.request))})
	}
}

// unknown answers a message of a type that the host does not know, which is most often a bare intent.
func (t *table) unknown(request *wire.Request) wire.Unknown {
	hint := "The types are ready, intent, barrier, call, past and leave."
	if intents.Exists(request.Type, t.features...) {
		hint = fmt.Sprintf(`It is an intent, so wrap it: {"type": "intent", "seq": 1, "intent": {"type": %q, …}}.`, request.Type)
	}
	return wire.Unknown{Type: wire.TypeUnknown, Seq: request.Seq, Message: fmt.Sprintf("There is no message of the type %.40q. %s", request.Type, hint)}
}

func (t *table) receiveInput(p *peer, in *wire.Input) {
	p.replica.Ack(in.Ack, t.tick)
	if in.Ping {
		p.pong = wire.AppendPong(p.pong[:0], in.Sent, t.tick)
		p.sendDatagram(p.pong)
	}
	if p.hasInput && int16(in.Seq-p.newestInput) <= 0 {
		return
	}
	p.newestInput, p.hasInput = in.Seq, true
	t.room.ShowMarkers(p.player, in.Markers)
	for _, pose := range in.Poses {
		t.room.Stream(p.player, pose.Stream, pose.Pose)
	}
}

// excuseSilence is for a room that was due at one time and runs at another. If it was long in
// coming, its peers may well have spoken.
func (t *table) excuseSilence(due, now time.Time) {
	if late := now.Sub(due); late > time.Second {
		for _, p := range t.everyone() {
			p.heard = earliest(p.heard.Add(late), now)
		}
	}
}

// checkSilence goes backwards, since it may take peers out of the list.
func (t *table) checkSilence(peers []*peer) {
	for _, p := range slices.Backward(peers) {
		switch quiet := t.now.Sub(p.heard); {
		case quiet >= peerSilence:
			t.drop(p, Bye(wire.ByeSlow, words.WentSilent))
		case quiet >= holdSilence && !p.silent:
			p.silent = true
			t.referee.Silence(p.player)
		}
	}
}

func (t *table) receiveBarrier(p *peer, request *wire.Request) {
	if request.Settle && len(p.settleWaits) < mostSettleWaits {
		p.settleWaits = append(p.settleWaits, settleWait{request.Seq, t.now.Add(settleLimit)})
		t.crowd.busy = t.crowd.busy || p.replica.InCrowd()
	} else {
		t.catchUp(p)
		t.queue(parcel{peer: p, data: wire.Encode(wire.Barrier{Type: wire.TypeBarrier, Seq: request.Seq, OK: !request.Settle})})
	}
}

func (t *table) answerBarriers() {
	for _, p := range t.peers {
		t.answerBarriersOf(p)
	}
}

func (t *table) answerBarriersOf(p *peer) {
	for len(p.settleWaits) > 0 {
		settled := t.worldDue.IsZero() && t.room.Settled() && !p.replica.Pending()
		if !settled && t.now.Before(p.settleWaits[0].until) {
			break
		}
		t.catchUp(p)
		t.queue(parcel{peer: p, data: wire.Encode(wire.Barrier{Type: wire.TypeBarrier, Seq: p.settleWaits[0].seq, OK: settled})})
		p.settleWaits = p.settleWaits[1:]
	}
}
