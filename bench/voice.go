package main

import (
	"context"
	"encoding/binary"
	"fmt"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/baize/baize/host/client"
	"github.com/baize/baize/internal/net/link"
)

const (
	inVoice, speakers = 6, 2
	// A packet is 20 ms of Opus at 32 kbit/s.
	packetTime, packetBytes = 20 * time.Millisecond, 80
	voiceWindow             = 2 * time.Second
)

// conversation is one server's side of the scene. Each packet carries the time at which it was sent.
type conversation struct {
	server *worker
	began  time.Time
	mouths []func(seq uint16, packet []byte)
	load   float64

	mu     sync.Mutex
	sent   int
	delays []float64
}

func (c *conversation) hear(packet []byte) {
	delay := time.Since(c.began) - time.Duration(binary.BigEndian.Uint64(packet))
	c.mu.Lock()
	defer c.mu.Unlock()
	c.delays = append(c.delays, milliseconds(delay))
}

// hold has the speakers talk while it measures the server's load, and checks what arrived.
func (c *conversation) hold(ctx context.Context) (err error) {
	ctx, stop := context.WithCancel(ctx)
	var talking sync.WaitGroup
	for _, mouth := range c.mouths[:speakers] {
		time.Sleep(packetTime / 3) // no two microphones are in step
		talking.Go(func() {
			packet, beat := make([]byte, packetBytes), time.Tick(packetTime)
			for seq := uint16(0); ctx.Err() == nil; seq++ {
				<-beat
				binary.BigEndian.PutUint64(packet, uint64(time.Since(c.began)))
				mouth(seq, packet)
				c.mu.Lock()
				c.sent++
				c.mu.Unlock()
			}
		})
	}
	c.load, err = c.server.load(voiceWindow)
	stop()
	talking.Wait()
	time.Sleep(10 * packetTime)
	c.mu.Lock()
	defer c.mu.Unlock()
	if want := c.sent * (inVoice - 1); err == nil && (len(c.delays) > want || len(c.delays) < want*99/100) {
		return fmt.Errorf("%d packets arrived, of %d", len(c.delays), want)
	}
	return err
}

// voice has Baize and a bare forwarder carry the same talk at the same time.
func voice(ctx context.Context) ([]figure, error) {
	ours, bare := &conversation{began: time.Now()}, &conversation{began: time.Now()}
	var room, forwarder opened
	var err error
	if ours.server, err = goWorker(ctx, "--host", order{Rooms: 1}, &room); err != nil {
		return nil, err
	}
	defer ours.server.stop()
	if bare.server, err = goWorker(ctx, "--forwarder", order{}, &forwarder); err != nil {
		return nil, err
	}
	defer bare.server.stop()

	var players []*client.Client
	for range inVoice {
		c, err := client.Join(ctx, room.Links[0], client.Options{Name: "bench", Transport: "webrtc"})
		if err != nil {
			return nil, err
		}
		defer c.Close()
		players = append(players, c)
	}
	if err := players[0].Settle(ctx); err != nil {
		return nil, err
	}
	seated, err := ours.server.load(voiceWindow / 2)
	if err != nil {
		return nil, err
	}
	for _, c := range players {
		if err := c.JoinVoice(ctx, client.VoiceOptions{Hear: func(s client.Speech) { ours.hear(s.Opus) }}); err != nil {
			return nil, err
		}
		// A packet that is not sent is missed in the count.
		ours.mouths = append(ours.mouths, func(_ uint16, packet []byte) { _ = c.Speak(packet, packetTime, 30) })

		call, err := link.DialCall(ctx, func(offer string) (string, error) { return postOffer(forwarder.Links[0], offer) }, func(s link.Sound) { bare.hear(s.Payload) })
		if err != nil {
			return nil, err
		}
		defer call.Close()
		bare.mouths = append(bare.mouths, func(seq uint16, packet []byte) {
			call.Send(0, link.Sound{Seq: seq, Time: 960 * uint32(seq), Level: 30, Payload: packet})
		})
	}
	var both errgroup.Group
	both.Go(func() error { return ours.hold(ctx) })
	both.Go(func() error { return bare.hold(ctx) })
	if err := both.Wait(); err != nil {
		return nil, err
	}
	const against = "a bare pion forwarder"
	return []figure{
		{what: "delay, median ms", baize: quantile(ours.delays, 0.5), against: against, other: quantile(bare.delays, 0.5)},
		{what: "delay, ms at p99", baize: quantile(ours.delays, 0.99), against: against, other: quantile(bare.delays, 0.99), most: 5},
		{what: "CPU for voice, ms a second", baize: ours.load - seated, against: against, other: bare.load, mostRatio: 1.2},
		{what: "the same with the table", baize: ours.load, against: against, other: bare.load},
	}, nil
}
