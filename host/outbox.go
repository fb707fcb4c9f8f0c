package host

import (
	"slices"

	"github.com/baize/baize/internal/net/wire"
	"github.com/baize/baize/internal/words"
)

// parcel is a reliable message that waits until the store has all that came before it.
type parcel struct {
	peer *peer
	data []byte
	// firstTry is the number of the intent that it answers, unless that result is a repeat.
	firstTry uint64
	// last closes the link after it.
	last bool
	// written, in place of a peer, is told whether the commit was made.
	written chan<- error
	// needs is the commit that must be done first.
	needs uint64
}

func (t *table) queue(p parcel) {
	p.needs = t.commits.needed
	if p.needs <= t.commits.done {
		p.deliver()
	} else {
		t.outbox = append(t.outbox, p)
	}
}

func (p parcel) deliver() {
	if p.written != nil {
		p.written <- nil
	}
	if p.last {
		p.peer.link.CloseWith(p.data)
	} else if p.data != nil {
		p.peer.send(p.data)
	}
}

// releaseOutbox sends what has waited for the commits that are now done.
func (t *table) releaseOutbox() {
	sent := 0
	for ; sent < len(t.outbox) && t.outbox[sent].needs <= t.commits.done; sent++ {
		t.outbox[sent].deliver()
	}
	t.outbox = slices.Delete(t.outbox, 0, sent)
}

// leaveUnanswered is for a table whose last commit may or may not have been made. The senders of
// the intents that wait ask again, and the stored receipts decide.
func (t *table) leaveUnanswered() {
	for i := range t.outbox {
		t.outbox[i].firstTry = 0
	}
}

// abandon ends the table. What was not committed never happened, so each intent that still waits
// is refused. A repeated one gets no answer, since its first try may be stored: its sender asks
// again. It trusts nothing of the room, which may have panicked halfway through a change.
func (t *table) abandon(bye *wire.Bye) {
	if t.applying != nil { // or its sender would send it again, and break the room again
		t.outbox = append(t.outbox, *t.applying)
	}
	leaving := t.everyone()
	for _, p := range t.outbox {
		if p.written != nil {
			p.written <- failure(ErrUnavailable, bye.Message)
		}
		if p.firstTry != 0 {
			p.peer.send(t.result(p.firstTry, unavailable(words.CannotStore(bye.Message))))
		}
		if p.last {
			leaving = append(leaving, p.peer)
		}
	}
	for _, p := range leaving {
		p.table = nil
		parcel{peer: p, data: wire.Encode(bye), last: true}.deliver()
	}
	t.outbox, t.peers, t.crowd, t.applying = nil, nil, crowd{}, nil
	t.room.Close()
}
