package signaling

import "github.com/go-chi/chi/v5"

// Routes lets a test compare the router with the OpenAPI file.
func (s *Server) Routes() chi.Routes { return s.router }
