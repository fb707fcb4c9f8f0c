package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/baize/baize/internal/testing/heavy"
)

// heavyIntents reports the longest that any of the costly intents holds its room.
func heavyIntents(ctx context.Context) ([]figure, error) {
	var first, longest heavy.Timing
	var faults []error
	for i, c := range heavy.Cases() {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		timing, err := c.Run(cpuTime)
		if err != nil {
			faults = append(faults, fmt.Errorf("%s: %w", c.Name, err))
		}
		if i == 0 {
			first = timing
		}
		longest.Intent, longest.Tick = max(longest.Intent, timing.Intent), max(longest.Tick, timing.Tick)
	}
	ms := func(d time.Duration) float64 { return d.Seconds() * 1000 }
	return []figure{
		{what: "200 at one point, ms", baize: ms(max(first.Intent, first.Tick)), most: 1000},
		{what: "longest intent, ms", baize: ms(longest.Intent), most: 1000},
		{what: "longest tick after, ms", baize: ms(longest.Tick), most: 1000},
	}, errors.Join(faults...)
}
