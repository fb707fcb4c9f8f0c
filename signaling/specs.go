package signaling

import (
	_ "embed" // for the files that internal/app/tsgen writes
	"encoding/json"
)

//go:embed api/scene.schema.json
var sceneSchema []byte

//go:embed api/openapi.json
var openAPI []byte

// routeSpecs adds the descriptions that editors and generators of clients read.
func (s *Server) routeSpecs() {
	s.router.Get("/api/scene.schema.json", s.constant(json.RawMessage(sceneSchema)))
	s.router.Get("/api/openapi.json", s.constant(json.RawMessage(openAPI)))
}
