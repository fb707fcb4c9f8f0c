package memory

import (
	"errors"
	"testing"
	"testing/synctest"
)

func TestASharesTake(t *testing.T) {
	for _, c := range []struct {
		name                string
		others, held, asked int64
		othersFinish        bool
		want                error
	}{
		{"is granted if it fits", 40, 30, 30, false, nil},
		{"waits for others to finish", 40, 30, 31, true, nil},
		{"gives up on others who never do", 40, 30, 31, false, ErrBusy},
		{"is refused if it could never fit", 0, 30, 71, false, ErrTooMuch},
	} {
		t.Run(c.name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				b := NewBudget(100)
				other, share := b.Open(t.Context()), b.Open(t.Context())
				if err := errors.Join(other.Take(c.others), share.Take(c.held)); err != nil {
					t.Fatal(err)
				}
				// One that waits for everything must stand in nobody's way.
				go func() {
					greedy := b.Open(t.Context())
					_ = greedy.Take(100)
					greedy.Close()
				}()
				synctest.Wait()
				taken := make(chan error)
				go func() { taken <- share.Take(c.asked) }()
				synctest.Wait()
				if c.othersFinish {
					other.Close()
				}
				if err := <-taken; !errors.Is(err, c.want) {
					t.Errorf("got %v, want %v", err, c.want)
				}
				other.Close()
				share.Close()
				synctest.Wait()
				if b.used != 0 {
					t.Errorf("%d bytes are still in use", b.used)
				}
			})
		})
	}
}
