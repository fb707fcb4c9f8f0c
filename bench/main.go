// Command bench runs the scenes of docs/dev/performance.md on Baize and on Colyseus, and prints both.
// Run it from the repository's root, after npm ci in bench/. Arguments name the scenes to run.
// It exits with 1 if a scene fails its checks; a missed target is a figure like any other.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strings"
)

// A benchmark is a named scene. Its run returns an error if what arrived is not what was sent.
type benchmark struct {
	name string
	run  func(context.Context) ([]figure, error)
}

var benchmarks = []benchmark{
	{"tumble", tumble},
	{"slide", slide},
	{"assembly", assembly},
	{"join", join},
	{"idle", idle},
	{"reaction", reaction},
	{"grab", grab},
	{"dice", dice},
	{"big-table", bigTable},
	{"heavy", heavyIntents},
	{"allocations", allocations},
	{"idle-room", idleRoom},
	{"game-night", gameNight},
	{"audience", audience},
	{"many-rooms", manyRooms},
	{"history", lookingBack},
	{"scripted-idle", scriptedIdle},
	{"scripted-start", scriptedStart},
	{"voice", voice},
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, os.Args[1:])
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, wanted []string) error {
	if len(wanted) == 1 && roles[wanted[0]] != nil {
		return roles[wanted[0]](ctx)
	}
	var names []string
	for _, b := range benchmarks {
		names = append(names, b.name)
	}
	for _, name := range wanted {
		if !slices.Contains(names, name) {
			return fmt.Errorf("there is no scene %q; the scenes are %s", name, strings.Join(names, ", "))
		}
	}
	var faults []error
	printHeading()
	for _, b := range benchmarks {
		if len(wanted) > 0 && !slices.Contains(wanted, b.name) {
			continue
		}
		figures, err := b.run(ctx)
		if err != nil {
			faults = append(faults, fmt.Errorf("%s: %w", b.name, err))
		}
		for _, f := range figures {
			f.print(b.name)
		}
	}
	return errors.Join(faults...)
}
