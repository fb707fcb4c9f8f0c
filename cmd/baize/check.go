package main

import (
	"context"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/baize/baize/internal/app/features"
	"github.com/baize/baize/internal/app/trial"
	"github.com/baize/baize/internal/feature/scripts"
	"github.com/baize/baize/internal/feature/scripts/controls"
	"github.com/baize/baize/internal/files/intake"
	"github.com/baize/baize/internal/physics"
	"github.com/baize/baize/room/scene"
)

// checkedTime is how long the table is played, which is enough for the waits that a start leaves behind.
const checkedTime = 5 * time.Second

type scriptFlags struct {
	ScriptTime      time.Duration `default:"${scriptTime}" help:"How long one call of a script may run."`
	ScriptStartTime time.Duration `default:"${scriptStart}" help:"How long a room's scripts may take to start."`
	ScriptMemory    size          `default:"${scriptMemory}" help:"The memory of one room's scripts."`
}

func (f *scriptFlags) check() error {
	if min(f.ScriptTime, f.ScriptStartTime) < time.Millisecond || max(f.ScriptTime, f.ScriptStartTime) > time.Minute {
		return fmt.Errorf("--script-time and --script-start-time are from 1ms to 1m")
	}
	return nil
}

func (f *scriptFlags) options() scripts.Options {
	return scripts.Options{Call: f.ScriptTime, Start: f.ScriptStartTime, Memory: int(f.ScriptMemory)}
}

type checkCommand struct {
	File    string      `arg:"" help:"A scene, an archive, or a Tabletop Simulator save."`
	Budgets scriptFlags `embed:""`

	fileLimitFlags `group:"Limits, as on the server"`
}

func (k *checkCommand) Validate() error { return k.Budgets.check() }

func (k *checkCommand) Run(ctx context.Context, c *console) error {
	if info, err := os.Stat(k.File); err == nil && info.Size() > int64(k.MaxUploadBytes) && !intake.IsRoom(k.File) {
		return fmt.Errorf("%s is larger than the limit of %v for an upload", k.File, k.MaxUploadBytes)
	}
	result, warnings, err := k.open(ctx, k.File, intake.Options{})
	if err != nil {
		return err
	}
	for _, warning := range warnings {
		fmt.Fprintln(c.out, printable(warning))
	}
	table, err := k.play(ctx, result.Scene)
	if err != nil {
		return err
	}
	errors := 0
	for _, line := range table.Log {
		if strings.HasPrefix(line.Key, "scripts.") && line.Key != controls.MessageKey {
			fmt.Fprintln(c.out, printable(line.Text))
		}
		if line.Error {
			errors++
		}
	}
	if errors > 0 {
		return fmt.Errorf("errors at the scripts' start: %d", errors)
	}
	_, err = fmt.Fprintln(c.out, "It opens, and its scripts start with no error.")
	return err
}

// printable keeps a script's text from steering the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if r < ' ' || r >= 0x7f && r < 0xa0 {
			return ' '
		}
		return r
	}, text)
}

// play starts the scripts with an owner in the white seat, as Tabletop Simulator's host is.
func (k *checkCommand) play(ctx context.Context, s *scene.Scene) (*trial.Table, error) {
	engine, err := physics.Load(ctx)
	if err != nil {
		return nil, err
	}
	world, err := engine.NewWorld()
	if err != nil {
		return nil, err
	}
	limits, _ := k.limits()
	began := time.Now()
	table, err := trial.Open(s, trial.Setup{
		Limits: limits.PerRoom, Features: features.With(k.Budgets.options()), World: world,
		Stopwatch: func() time.Duration { return time.Since(began) },
	})
	if err != nil {
		return nil, err
	}
	defer table.Close()
	if _, err := table.Join("white", true); err != nil {
		return nil, err
	}
	return table, table.Run(checkedTime)
}
