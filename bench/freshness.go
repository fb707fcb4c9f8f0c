package main

import (
	"context"
	"errors"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"slices"
	"strings"
	"time"

	"github.com/baize/baize/host/client"
	"github.com/baize/baize/internal/net/link"
	"github.com/baize/baize/internal/net/wire"
	"github.com/baize/baize/internal/physics/rigid"
	"github.com/baize/baize/room/scene"
)

// runs is how many times a timed scene runs. Its figure is their median.
const runs = 5

const tick = time.Second / rigid.TickRate

var grabTray = client.Intent{"type": "grab", "id": "tray"}

func quantile(values []float64, q float64) float64 {
	return slices.Sorted(slices.Values(values))[int(q*float64(len(values)-1)+0.5)]
}

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

// reaction times each pose from a holder's call until another replica has it, or a later one.
func reaction(ctx context.Context) ([]figure, error) {
	return withServer(ctx, loadedTray(1, false), func(s *server) ([]figure, error) {
		holder, err := s.join(ctx, client.Options{})
		if err != nil {
			return nil, err
		}
		watcher, err := s.join(ctx, client.Options{})
		if err != nil {
			return nil, err
		}
		tail, err := timeReaction(ctx, holder, watcher, "tray", 1)
		return []figure{{what: "ms at p95", baize: tail, most: reactionTarget}}, err
	})
}

// reactionTarget is one snapshot and one tick.
var reactionTarget = milliseconds((snapshotTicks + 1) * tick)

// timeReaction returns the p95 of the delays with which a piece that is carried at a height is seen.
func timeReaction(ctx context.Context, holder, watcher *client.Client, id string, height float64) (float64, error) {
	if _, err := holder.Do(ctx, client.Intent{"type": "grab", "id": id}); err != nil {
		return 0, err
	}
	var tails []float64
	for range runs {
		delays, err := carryAcross(ctx, holder, watcher, id, height)
		if err != nil {
			return 0, err
		}
		tails = append(tails, quantile(delays, 0.95))
	}
	return quantile(tails, 0.5), nil
}

// carryAcross sends 120 poses along x, a little slower than the host's tick so that they meet it in
// every phase, and returns their delays in milliseconds.
func carryAcross(ctx context.Context, holder, watcher *client.Client, id string, height float64) (delays []float64, err error) {
	const poses, stride = 120, 0.05
	at := func(n int) scene.Pose {
		return scene.Pose{Position: scene.Vec3{stride * float64(n), height, 0}, Rotation: scene.Identity().Rotation}
	}
	if err := errors.Join(holder.Move(ctx, id, at(-1), time.Second/4), watcher.Settle(ctx)); err != nil {
		return nil, err
	}
	var sent []time.Time
	for start := time.Now(); len(delays) < poses; time.Sleep(100 * time.Microsecond) {
		if time.Since(start) > 10*time.Second {
			return nil, errors.New("the poses do not arrive")
		}
		if len(sent) < poses && time.Since(start) >= time.Duration(len(sent))*tick*21/20 {
			sent = append(sent, time.Now())
			if err := holder.Carry(id, at(len(sent)-1)); err != nil {
				return nil, err
			}
		}
		piece, _ := watcher.Entity(id)
		for len(delays) < len(sent) && piece.World.Position[0] >= at(len(delays)).Position[0]-maxOffset {
			delays = append(delays, milliseconds(time.Since(sent[len(delays)])))
		}
	}
	return delays, nil
}

// grab times a grab until its result, by turns with echoes of the same message on data channels.
func grab(ctx context.Context) ([]figure, error) {
	return withServer(ctx, loadedTray(1, false), func(s *server) ([]figure, error) {
		player, err := s.join(ctx, client.Options{})
		if err != nil {
			return nil, err
		}
		url, stop, err := serveEcho(ctx)
		if err != nil {
			return nil, err
		}
		defer stop()
		echo, err := link.Dial(ctx, url, wire.Hello{}, link.DialOptions{Transport: link.WebRTC})
		if err != nil {
			return nil, err
		}
		defer echo.Close()
		echoOnPion, stopPion, err := pionEcho(ctx)
		if err != nil {
			return nil, err
		}
		defer stopPion()
		message := []byte(`{"type":"intent","seq":100,"intent":{"id":"tray","type":"grab"}}`)
		do := func(intent client.Intent) func() error {
			return func() error { _, err := player.Do(ctx, intent); return err }
		}
		steps := []func() error{do(grabTray), do(client.Intent{"type": "release", "id": "tray"}), func() error {
			if err := echo.Send(message); err != nil {
				return err
			}
			_, err := echo.Receive(ctx)
			return err
		}, func() error { return echoOnPion(message) }}
		times := make([][]float64, len(steps))
		for range runs * 50 {
			for i, step := range steps {
				// A pause lets the threads sleep, as they do between a person's actions.
				time.Sleep(2*time.Millisecond + rand.N(4*time.Millisecond))
				start := time.Now()
				if err := step(); err != nil {
					return nil, err
				}
				times[i] = append(times[i], milliseconds(time.Since(start)))
			}
		}
		return []figure{
			{what: "ms, median", baize: quantile(times[0], 0.5), against: "a bare echo on our link", other: quantile(times[2], 0.5), mostRatio: 1.6},
			{what: "ms, median", baize: quantile(times[0], 0.5), against: "a bare echo on pion", other: quantile(times[3], 0.5), mostRatio: 1.6},
		}, nil
	})
}

// serveEcho accepts WebRTC links, and sends every message back on the channel by which it came.
func serveEcho(ctx context.Context) (url string, stop func(), err error) {
	udp, err := listenUDP()
	if err != nil {
		return "", nil, err
	}
	port, err := link.NewPort(udp)
	if err != nil {
		return "", nil, err
	}
	web := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		l, err := link.Accept(ctx, w, r, link.AcceptOptions{
			Port: port, MaxMessage: 1 << 10,
			Addresses: func() []netip.AddrPort { return []netip.AddrPort{port.Address()} },
			Admit:     func(wire.Hello) *wire.Bye { return nil },
		})
		if err != nil {
			return // Dial reports it
		}
		defer l.Close()
		for {
			if m, err := l.Receive(ctx); m.Datagram {
				l.SendDatagram(m.Data)
			} else if err != nil || l.Send(m.Data) != nil {
				return
			}
		}
	}))
	return "ws" + strings.TrimPrefix(web.URL, "http"), func() {
		web.Close()
		_ = port.Close() // the figures are in by now
	}, nil
}
