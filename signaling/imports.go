package signaling

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"strconv"
	"time"

	"github.com/go-chi/chi/v5"

	"github.com/baize/baize/internal/files/importers"
	"github.com/baize/baize/internal/files/intake"
	"github.com/baize/baize/room/scene"
)

const (
	// importWait is how long an import waits for its turn. One runs at a time, since it holds all
	// that it unpacks in memory and decodes images on a core that the rooms need too.
	importWait = time.Minute
	importTime = 10 * time.Minute
	maxParts   = 5000
)

func (s *Server) routeImports() {
	s.router.Post("/api/imports", s.handle(s.importRoom))
	s.router.Post("/api/rooms/{id}/imports", s.handle(s.importOnTable))
}

func (s *Server) importRoom(w http.ResponseWriter, r *http.Request) error {
	if err := s.mayCreate(r); err != nil {
		return err
	}
	return s.withImport(w, r, func(imported *importers.Result) error {
		created, err := s.options.Host.Import(r.Context(), imported)
		if err != nil {
			return err
		}
		answer := createdAnswer(w, r, created)
		answer["name"], answer["report"] = imported.Scene.Name, imported.Report
		return writeJSON(w, http.StatusCreated, answer)
	})
}

func (s *Server) importOnTable(w http.ResponseWriter, r *http.Request) error {
	token, err := bearer(r, "a player's token, as Authorization: Bearer")
	if err != nil {
		return err
	}
	id := chi.URLParam(r, "id")
	x, badX := number(r, "x")
	z, badZ := number(r, "z")
	if err := cmp.Or(badX, badZ, s.options.Host.MayImport(r.Context(), id, token)); err != nil {
		return err
	}
	return s.withImport(w, r, func(imported *importers.Result) error {
		added, err := s.options.Host.ImportInto(r.Context(), id, token, imported, scene.Vec3{x, 0, z})
		if err != nil {
			return err
		}
		imported.Report.Counts.Zones = 0
		return writeJSON(w, http.StatusOK, map[string]any{
			"ids": append([]string{}, added.IDs...), "warnings": append([]string{}, added.Warnings...), "report": imported.Report,
		})
	})
}

// withImport converts the request's files, and calls use while their memory is accounted for.
func (s *Server) withImport(w http.ResponseWriter, r *http.Request, use func(*importers.Result) error) error {
	limits, query := s.options.Limits, r.URL.Query()
	columns, err := number(r, "columns")
	if err != nil {
		return err
	}
	options := intake.Options{As: query.Get("as"), Grid: query.Get("grid"), Columns: int(columns), Limits: limits.Files}
	return s.withBody(w, r, "An upload", limits.UploadBytes, func(body []byte) error {
		_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(importTime))
		select {
		case s.importing <- struct{}{}:
			defer func() { <-s.importing }()
		case <-r.Context().Done():
			return r.Context().Err()
		case <-time.After(importWait):
			return refuse(http.StatusServiceUnavailable, "The server is busy with other imports. Try again in a minute.")
		}
		files, err := filesOf(r, body)
		if err != nil {
			return err
		}
		imported, err := intake.Import(files, options)
		switch {
		case errors.Is(err, importers.ErrLimit):
			return refuse(http.StatusRequestEntityTooLarge, "That cannot be imported: %v.", err)
		case err != nil:
			return refuse(http.StatusBadRequest, "That cannot be imported: %v.", err)
		}
		return use(imported)
	})
}

// filesOf reads a form's files, or takes the whole body as one.
func filesOf(r *http.Request, body []byte) (*importers.Files, error) {
	files := &importers.Files{}
	kind, parameters, _ := mime.ParseMediaType(r.Header.Get("Content-Type"))
	if kind != "multipart/form-data" {
		files.Add(cmp.Or(r.URL.Query().Get("name"), "upload"), body)
		return files, nil
	}
	form := multipart.NewReader(bytes.NewReader(body), parameters["boundary"])
	// Each file is written over the start of the body, which the reader has already passed.
	free := body[:0]
	for range maxParts {
		part, err := form.NextRawPart()
		if err == io.EOF { //nolint:errorlint // a wrapped EOF is a form that was cut short
			return files, nil
		}
		data := bytes.NewBuffer(free)
		if err == nil {
			_, err = io.Copy(struct{ io.Writer }{data}, part) // ReadFrom would scribble past what it has read
		}
		if err != nil {
			return nil, refuse(http.StatusBadRequest, "The form cannot be read: %v.", err)
		}
		// FileName would drop the folders, by which a model tells its textures from another's.
		_, disposition, _ := mime.ParseMediaType(part.Header.Get("Content-Disposition"))
		if name := disposition["filename"]; name != "" {
			files.Add(name, data.Bytes()[:data.Len():data.Len()])
			free = data.Bytes()[data.Len():]
		}
	}
	return nil, refuse(http.StatusRequestEntityTooLarge, "That is past the limit of %d files in one upload. Pack them in a ZIP.", maxParts)
}

// number reads a query parameter, which is 0 if it is absent.
func number(r *http.Request, name string) (float64, error) {
	n, err := strconv.ParseFloat(cmp.Or(r.URL.Query().Get(name), "0"), 64)
	if err != nil || !(n > -1e6 && n < 1e6) {
		return 0, refuse(http.StatusBadRequest, "The parameter %s must be a number.", name)
	}
	return n, nil
}
