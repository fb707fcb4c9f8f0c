package signaling

import (
	"cmp"
	"net/http"
	"strconv"
	"time"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

type metrics struct {
	requests  *prometheus.CounterVec
	refusals  *prometheus.CounterVec
	fallbacks prometheus.Counter
}

func newMetrics(registerer prometheus.Registerer) metrics {
	with := promauto.With(registerer)
	return metrics{
		requests: with.NewCounterVec(prometheus.CounterOpts{
			Name: "baize_http_requests_total", Help: "HTTP requests that were answered.",
		}, []string{"route", "status"}),
		refusals: with.NewCounterVec(prometheus.CounterOpts{
			Name: "baize_handshake_refusals_total", Help: "Sockets that got a bye before they reached a room.",
		}, []string{"reason"}),
		fallbacks: with.NewCounter(prometheus.CounterOpts{
			Name: "baize_fallbacks_total", Help: "Peers that tried WebRTC and settled for the WebSocket.",
		}),
	}
}

// routeOf names a request by its pattern. The path itself holds a room's secret id.
func routeOf(r *http.Request) string {
	return cmp.Or(chi.RouteContext(r.Context()).RoutePattern(), "none")
}

func (s *Server) observe(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		start, recorder := time.Now(), middleware.NewWrapResponseWriter(w, r.ProtoMajor)
		next.ServeHTTP(recorder, r)
		route, status := routeOf(r), recorder.Status()
		s.metrics.requests.WithLabelValues(route, strconv.Itoa(status)).Inc()
		s.options.Log.Debug().Str("method", r.Method).Str("route", route).Int("status", status).
			Stringer("address", visitorOf(r).Client).Dur("ms", time.Since(start)).Msg("Request")
	})
}
