package signaling

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/go-chi/chi/v5"

	"github.com/baize/baize/internal/files/importers"
	"github.com/baize/baize/internal/files/intake"
	"github.com/baize/baize/internal/files/memory"
	"github.com/baize/baize/internal/files/slips"
	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room/scene"
)

const (
	// importWait is how long an import waits for its turn. One runs at a time, since each keeps
	// taking memory as it goes, and decodes images on a core that the rooms need too.
	importWait  = time.Minute
	importTime  = 10 * time.Minute
	maxParts    = 5000
	longestPath = 1024
)

func (s *Server) routeImports() {
	s.router.Post("/api/imports", s.handle(s.importRoom))
	s.router.Post("/api/rooms/{id}/imports", s.handle(s.importOnTable))
}

func (s *Server) importRoom(w http.ResponseWriter, r *http.Request) error {
	r, err := s.mayCreate(r)
	if err != nil {
		return err
	}
	return s.withImport(w, r, nil, func(imported *importers.Result) error {
		created, err := s.options.Host.Import(r.Context(), imported)
		if err != nil {
			return err
		}
		answer := s.createdAnswer(w, r, created)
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
	earlier, err := s.options.Host.EarlierSheets(r.Context(), id, token)
	if err != nil {
		return err
	}
	return s.withImport(w, r, earlier, func(imported *importers.Result) error {
		if r.URL.Query().Has("ask") {
			choices, err := s.options.Host.PreviewImport(r.Context(), id, token, imported)
			if err != nil {
				return err
			}
			if choices != nil {
				return writeJSON(w, http.StatusOK, map[string]any{"choices": choices})
			}
		}
		added, err := s.options.Host.ImportInto(r.Context(), id, token, imported, scene.Vec3{x, 0, z}, r.URL.Query()["update"])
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
func (s *Server) withImport(w http.ResponseWriter, r *http.Request, earlier []scene.Sheet, use func(*importers.Result) error) error {
	return s.withFiles(w, r, earlier, func(files *importers.Files, options intake.Options) error {
		imported, err := intake.Import(files, options)
		if err != nil {
			return cannotBe("imported", err)
		}
		return use(imported)
	})
}

// withFiles receives the request's files, and calls use in its turn. Earlier are the sheets that they may update.
func (s *Server) withFiles(w http.ResponseWriter, r *http.Request, earlier []scene.Sheet, use func(*importers.Files, intake.Options) error) error {
	limits, query := s.options.Limits, r.URL.Query()
	columns, err := number(r, "columns")
	if err != nil {
		return err
	}
	options := intake.Options{As: query.Get("as"), Grid: query.Get("grid"), Columns: int(columns), Limits: limits.Files, Vet: s.options.Host.Vet}
	if query.Has("fog") {
		options.Fog = new(!slices.Contains([]string{"0", "false"}, query.Get("fog")))
	}
	if r.ContentLength > max(limits.UploadBytes, limits.Files.RoomBytes) {
		return tooLarge(words.AnUpload, limits.UploadBytes)
	}
	body := s.open(w, r, words.AnUpload, limits.UploadBytes)
	defer body.close()
	options.Sheets.Earlier = earlier
	files, err := filesOf(r, body, limits.Files.RoomBytes, &options.Sheets)
	if err != nil {
		return err
	}
	return s.inTurn(r, func() error {
		options.Memory = s.options.Host.FileMemory().Open(r.Context())
		defer options.Memory.Close()
		return use(files, options)
	})
}

// inTurn runs an import once those that came before it are done.
func (s *Server) inTurn(r *http.Request, work func() error) error {
	select {
	case s.importing <- struct{}{}:
		defer func() { <-s.importing }()
		return work()
	case <-r.Context().Done():
		return r.Context().Err()
	case <-time.After(importWait):
		return errBusyImporting
	}
}

var errBusyImporting = refuseWith(http.StatusServiceUnavailable, words.BusyWithImports)

// cannotBe words the failure of a file to be "imported" or "opened".
func cannotBe(done string, err error) error {
	status := http.StatusBadRequest
	if errors.Is(err, memory.ErrBusy) {
		return errBusyImporting
	} else if errors.Is(err, importers.ErrLimit) || errors.Is(err, memory.ErrTooMuch) {
		status = http.StatusRequestEntityTooLarge
	}
	no := &refusal{status: status, said: words.Sentence{Text: fmt.Sprintf("That cannot be %s: %s.", done, strings.TrimSuffix(err.Error(), "."))}}
	if listed, ok := errors.AsType[*slips.Refusal](err); ok {
		no.faults = listed.Faults
	}
	return no
}

// filesOf reads a form's files and its choices for spreadsheets, or takes the whole body as one file.
func filesOf(r *http.Request, body *upload, roomBytes int64, choices *importers.SheetChoices) (*importers.Files, error) {
	files := &importers.Files{}
	kind, parameters, _ := mime.ParseMediaType(r.Header.Get("Content-Type"))
	if kind != "multipart/form-data" {
		name := cmp.Or(r.URL.Query().Get("name"), "upload")
		if err := body.expect(name, roomBytes); err != nil {
			return nil, err
		}
		kept, err := body.keep(body)
		files.AddSection(name, kept)
		return files, err
	}
	form := multipart.NewReader(body, parameters["boundary"])
	for range maxParts {
		part, err := form.NextRawPart()
		if err == io.EOF { //nolint:errorlint // a wrapped EOF is a form that was cut short
			_, err = io.Copy(io.Discard, body)
			return files, err
		}
		var kept *io.SectionReader
		if err == nil && part.FileName() != "" {
			err = body.expect(part.FileName(), roomBytes)
		}
		if err == nil {
			kept, err = body.keep(part)
		}
		if refused, ok := errors.AsType[*refusal](err); ok {
			return nil, refused
		} else if err != nil {
			return nil, refuse(http.StatusBadRequest, "The form cannot be read: %v.", err)
		}
		// FileName would drop the folders, by which a model tells its textures from another's.
		_, disposition, _ := mime.ParseMediaType(part.Header.Get("Content-Disposition"))
		if name := disposition["filename"]; len(name) > longestPath {
			return nil, refuse(http.StatusRequestEntityTooLarge, "A file's path is past the limit of %d bytes.", longestPath)
		} else if name != "" {
			files.AddSection(name, kept)
		} else if part.FormName() == "sheets" {
			if err := readChoices(kept, choices); err != nil {
				return nil, err
			}
		}
	}
	return nil, refuseWith(http.StatusRequestEntityTooLarge, words.TooManyFiles(maxParts))
}

// number reads a query parameter, which is 0 if it is absent.
func number(r *http.Request, name string) (float64, error) {
	n, err := strconv.ParseFloat(cmp.Or(r.URL.Query().Get(name), "0"), 64)
	if err != nil || !(n > -1e6 && n < 1e6) {
		return 0, refuse(http.StatusBadRequest, "The parameter %s must be a number.", name)
	}
	return n, nil
}
