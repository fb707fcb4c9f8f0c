package host

import (
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/baize/baize/intents"
)

type metrics struct {
	rooms           prometheus.Gauge
	peers           *prometheus.GaugeVec
	intents, faults *prometheus.CounterVec
	ticks, commits  prometheus.Histogram
}

// newMetrics takes a nil registerer for metrics that nobody reads.
func newMetrics(registerer prometheus.Registerer) *metrics {
	with := promauto.With(registerer)
	seconds := prometheus.ExponentialBuckets(0.0001, 3, 10)
	return &metrics{
		rooms:   with.NewGauge(prometheus.GaugeOpts{Name: "baize_rooms_loaded", Help: "Rooms in memory."}),
		peers:   with.NewGaugeVec(prometheus.GaugeOpts{Name: "baize_peers", Help: "Connected peers."}, []string{"transport"}),
		intents: with.NewCounterVec(prometheus.CounterOpts{Name: "baize_intents_total", Help: "Intents answered, by ok or the reason for refusing."}, []string{"result"}),
		faults:  with.NewCounterVec(prometheus.CounterOpts{Name: "baize_room_faults_total", Help: "Panics, engine faults, failed commits and lost leases."}, []string{"kind"}),
		ticks:   with.NewHistogram(prometheus.HistogramOpts{Name: "baize_tick_seconds", Help: "Time that a room's tick takes, with replication.", Buckets: seconds}),
		commits: with.NewHistogram(prometheus.HistogramOpts{Name: "baize_commit_seconds", Help: "Time that a room's commit takes.", Buckets: seconds}),
	}
}

func watchOverload(registerer prometheus.Registerer, s *loadMonitor) {
	promauto.With(registerer).NewGaugeFunc(prometheus.GaugeOpts{Name: "baize_overloaded", Help: "1 while snapshots are slowed and new rooms refused."}, func() float64 {
		if s.overloaded(time.Now()) {
			return 1
		}
		return 0
	})
}

func (m *metrics) countIntent(result intents.Result) {
	label := "ok"
	if !result.OK {
		label = string(result.Reason)
	}
	m.intents.WithLabelValues(label).Inc()
}
