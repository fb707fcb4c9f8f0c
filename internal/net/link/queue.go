package link

import (
	"slices"
	"sync"
)

const (
	// maxQueued bounds the cost of what waits to be sent, in bytes.
	maxQueued = 4 << 20
	// maxCost caps what one message counts for, so that the whole state of any room fits.
	maxCost = 1 << 20
	// maxQueuedDatagrams is small because a pose that waits is soon worthless.
	maxQueuedDatagrams = 16
)

// queue holds what waits for a link's writer. Its datagrams are already framed for the socket.
type queue struct {
	wake chan struct{}

	mu        sync.Mutex
	items     []Message
	cost      int
	datagrams int
	// refusal is why the queue takes no more.
	refusal error
	// bye is the last message, if that is a bye.
	bye []byte
}

func cost(message []byte) int {
	const bookkeeping = 64
	return min(len(message), maxCost) + bookkeeping
}

// push gives up on all that is queued when the bound is passed, as a gap would corrupt a replica.
func (q *queue) push(message []byte) error {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.refusal != nil {
		return q.refusal
	}
	defer notify(q.wake)
	q.cost += cost(message)
	if q.cost > maxQueued {
		q.items, q.refusal = nil, ErrBackedUp
		return ErrBackedUp
	}
	q.items = append(q.items, Message{Data: message})
	return nil
}

// pushBye queues the last message, whatever the bound, and closes the queue.
func (q *queue) pushBye(bye []byte) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.refusal == nil {
		q.items, q.cost = append(q.items, Message{Data: bye}), q.cost+cost(bye)
		q.bye, q.refusal = bye, ErrClosed
	}
}

func (q *queue) pushDatagram(data []byte) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.refusal != nil || q.datagrams >= maxQueuedDatagrams {
		return false
	}
	q.datagrams++
	q.items = append(q.items, Message{Data: slices.Concat([]byte{datagramFrame}, data), Datagram: true})
	notify(q.wake)
	return true
}

// pop returns the oldest item, if any, and whether more may yet come.
func (q *queue) pop() (item Message, open bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.items) == 0 {
		return Message{}, q.refusal == nil
	}
	item, q.items[0] = q.items[0], Message{}
	if len(q.items) == 1 {
		q.items = q.items[:0]
	} else {
		q.items = q.items[1:]
	}
	if item.Datagram {
		q.datagrams--
	} else {
		q.cost -= cost(item.Data)
	}
	return item, true
}

// popDatagrams takes the datagrams out of turn.
func (q *queue) popDatagrams() (frames [][]byte) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.datagrams = 0
	q.items = slices.DeleteFunc(q.items, func(item Message) bool {
		if item.Datagram {
			frames = append(frames, item.Data)
		}
		return item.Datagram
	})
	return frames
}

func (q *queue) close() {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.refusal == nil {
		q.refusal = ErrClosed
	}
	notify(q.wake)
}

// outcome returns the bye that was queued, if any, and why the queue closed.
func (q *queue) outcome() (bye []byte, refusal error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.bye, q.refusal
}
