package signaling

import (
	"io/fs"
	"net/http"
	"path"
	"sync"

	"github.com/go-chi/chi/v5"
)

// modelFolder is where the page's build puts the built-in pieces as glTF.
const modelFolder = "catalog"

// routeModels reads a model only once it is asked for: they take megabytes, and no browser needs them.
func (s *Server) routeModels(files fs.FS) {
	models := map[string]func() (*file, error){}
	if files != nil {
		names, _ := fs.Glob(files, modelFolder+"/*.glb") // fails only for a bad pattern
		for _, name := range names {
			models[path.Base(name)] = sync.OnceValues(func() (*file, error) {
				body, err := fs.ReadFile(files, name)
				return newFile(body, "model/gltf-binary", revalidate), err
			})
		}
	}
	s.router.Get("/api/catalog/{name}.glb", func(w http.ResponseWriter, r *http.Request) {
		if read := models[chi.URLParam(r, "name")+".glb"]; read != nil {
			if model, err := read(); err == nil {
				model.serve(w, r)
				return
			}
		}
		s.router.NotFoundHandler()(w, r)
	})
}
