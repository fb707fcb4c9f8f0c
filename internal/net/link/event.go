package link

import "sync"

// onceEvent is an event that happens once.
type onceEvent struct {
	once sync.Once
	done chan struct{}
}

func newOnceEvent() *onceEvent { return &onceEvent{done: make(chan struct{})} }

func (l *onceEvent) set() { l.once.Do(func() { close(l.done) }) }

func notify(wake chan<- struct{}) {
	select {
	case wake <- struct{}{}:
	default:
	}
}
