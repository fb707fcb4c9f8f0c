package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"time"
)

// worker is a server or a crowd in a process of its own, so that its CPU time and memory are its
// alone. It answers each line of JSON with another, and ends with its standard input.
type worker struct {
	process *exec.Cmd
	in      io.WriteCloser
	out     *json.Decoder
}

// order is the first thing that a server is told.
type order struct {
	Rooms int `json:"rooms"`
}

// opened is its answer. Resident is its memory before it had a room, in bytes.
type opened struct {
	Links    []string `json:"links"`
	Resident float64  `json:"resident"`
}

// gauges answer the question "gauges". The question "cpu" is answered in nanoseconds.
type gauges struct {
	Resident float64 `json:"resident"`
	Ticks    float64 `json:"ticks"`
	// Overloaded is 1 while the host slows its snapshots.
	Overloaded float64 `json:"overloaded"`
}

// goWorker runs this program again, as one of its roles.
func goWorker(ctx context.Context, role string, first, answer any) (*worker, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	return startWorker(exec.CommandContext(ctx, self, role), first, answer)
}

func nodeWorker(ctx context.Context, script string, first, answer any, environment ...string) (*worker, error) {
	node := exec.CommandContext(ctx, "node", filepath.Join("bench", "colyseus", script+".mjs"))
	node.Env = append(os.Environ(), environment...)
	return startWorker(node, first, answer)
}

func startWorker(process *exec.Cmd, first, answer any) (*worker, error) {
	in, inErr := process.StdinPipe()
	out, outErr := process.StdoutPipe()
	process.Stderr = os.Stderr
	if err := errors.Join(inErr, outErr, process.Start()); err != nil {
		return nil, err
	}
	w := &worker{process, in, json.NewDecoder(out)}
	if err := w.ask(first, answer); err != nil {
		w.stop()
		return nil, err
	}
	return w, nil
}

func (w *worker) ask(question, answer any) error {
	if err := errors.Join(json.NewEncoder(w.in).Encode(question), w.out.Decode(answer)); err != nil {
		return fmt.Errorf("%s did not answer: %w", w.process.Args[1], err)
	}
	return nil
}

func (w *worker) stop() {
	_ = w.in.Close()
	_ = w.process.Wait() // a worker that failed has said so
}

// load returns the milliseconds of CPU that the worker uses in a second: the median of some windows.
func (w *worker) load(window time.Duration) (float64, error) {
	var loads []float64
	var used time.Duration
	var at time.Time
	for i := 0; ; i++ {
		before, since := used, at
		if err := w.ask("cpu", &used); err != nil {
			return 0, err
		}
		at = time.Now()
		if i > 0 {
			loads = append(loads, milliseconds(used-before)/at.Sub(since).Seconds())
		}
		if len(loads) == runs {
			return quantile(loads, 0.5), nil
		}
		time.Sleep(window)
	}
}
