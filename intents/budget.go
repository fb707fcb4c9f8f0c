package intents

import (
	"time"

	"github.com/baize/baize/internal/words"
)

// batchTime leaves the rest of a second for the last part, and for the commit or the rollback.
const batchTime = 350 * time.Millisecond

// budget bounds a batch. A room's limits bound the work of one intent, but a batch can ask for that
// a thousand times over, and nobody else is served meanwhile.
type budget struct {
	stopwatch func() time.Duration
	until     time.Duration
	// items is how many more its searches may show.
	items int
}

func (ref *Referee) newBudget() *budget {
	b := &budget{stopwatch: ref.Stopwatch, items: ref.limits.Contents}
	if b.stopwatch != nil {
		b.until = b.stopwatch() + batchTime
	}
	return b
}

// spend counts a part that is done, and refuses the batch if it cannot afford those that remain.
func (b *budget) spend(done Result, remaining int) *Refusal {
	b.items -= len(done.Items)
	if remaining > 0 && (b.items < 0 || (b.stopwatch != nil && b.stopwatch() > b.until)) {
		return refuse(Limit, words.BatchTooMuch)
	}
	return nil
}
