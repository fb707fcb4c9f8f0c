package main

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"runtime/debug"
	"runtime/pprof"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"

	"github.com/baize/baize/internal/app/service"
	"github.com/baize/baize/internal/testing/crowd"
)

// roles are what this program does as a worker.
var roles = map[string]func(context.Context) error{"--host": hostRole, "--echo": echoRole, "--forwarder": forwarderRole, "--spectators": spectatorsRole}

// hostRole is a real host with rooms for a crowd. BENCH_PROFILE names a file for its CPU profile.
func hostRole(ctx context.Context) error {
	service.TuneCollector()
	questions := json.NewDecoder(os.Stdin)
	var wanted order
	if err := questions.Decode(&wanted); err != nil {
		return err
	}
	_, err := withServer(ctx, crowd.Table(100), func(s *server) ([]figure, error) {
		s.metrics.MustRegister(collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
		debug.FreeOSMemory() // or the rooms would fit, uncounted, in what loading the engine left free
		answer := opened{Links: []string{s.link}, Resident: readGauges(s.metrics).Resident}
		for len(answer.Links) < wanted.Rooms {
			link, err := s.create(ctx, crowd.Table(100))
			if err != nil {
				return nil, err
			}
			answer.Links = append(answer.Links, link)
		}
		return nil, answerAll(questions, answer, s.metrics)
	})
	return err
}

// echoRole sends back whatever comes on a WebRTC link.
func echoRole(ctx context.Context) error {
	questions := json.NewDecoder(os.Stdin)
	if err := questions.Decode(new(order)); err != nil {
		return err
	}
	url, stop, err := serveEcho(ctx)
	if err != nil {
		return err
	}
	defer stop()
	return answerAll(questions, opened{Links: []string{url}}, prometheus.NewRegistry())
}

func answerAll(questions *json.Decoder, answer any, metrics prometheus.Gatherer) error {
	defer pprof.StopCPUProfile()
	for profile := os.Getenv("BENCH_PROFILE"); ; {
		var question string
		if err := json.NewEncoder(os.Stdout).Encode(answer); err != nil {
			return err
		}
		if err := questions.Decode(&question); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if question == "gauges" {
			pprof.StopCPUProfile()
			profile = os.Getenv("BENCH_PROFILE") // a later measurement takes its place
			answer = readGauges(metrics)
			continue
		}
		if profile != "" {
			file, err := os.Create(profile) // closed when the process ends
			err = errors.Join(err, pprof.StartCPUProfile(file))
			if err != nil {
				return err
			}
			profile = ""
		}
		answer = cpuTime()
	}
}

func readGauges(metrics prometheus.Gatherer) (g gauges) {
	families, _ := metrics.Gather() // what cannot be had on this system stays 0
	for _, family := range families {
		switch first := family.GetMetric()[0]; family.GetName() {
		case "process_resident_memory_bytes":
			g.Resident = first.GetGauge().GetValue()
		case "baize_overloaded":
			g.Overloaded = first.GetGauge().GetValue()
		case "baize_tick_seconds":
			g.Ticks = float64(first.GetHistogram().GetSampleCount())
		}
	}
	return g
}
