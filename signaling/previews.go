package signaling

import (
	"cmp"
	"encoding/json"
	"io"
	"net/http"

	"github.com/go-chi/chi/v5"

	"github.com/baize/baize/internal/files/importers"
	"github.com/baize/baize/internal/files/intake"
	"github.com/baize/baize/room/scene"
)

const mostChoiceBytes = 512 << 10

func (s *Server) routePreviews() {
	s.router.Post("/api/previews", s.handle(func(w http.ResponseWriter, r *http.Request) error {
		if err := s.mayPreview(r); err != nil {
			return err
		}
		return s.preview(w, r, nil)
	}))
	s.router.Post("/api/rooms/{id}/table/previews", s.handle(func(w http.ResponseWriter, r *http.Request) error {
		if _, _, err := s.owned(r); err != nil {
			return err
		}
		return s.preview(w, r, nil)
	}))
	s.router.Post("/api/rooms/{id}/previews", s.handle(s.previewOnTable))
}

func (s *Server) previewOnTable(w http.ResponseWriter, r *http.Request) error {
	token, err := bearer(r, "a player's token, as Authorization: Bearer")
	if err != nil {
		return err
	}
	id := chi.URLParam(r, "id")
	earlier, err := s.options.Host.EarlierSheets(r.Context(), id, token)
	if err := cmp.Or(err, s.options.Host.MayImport(r.Context(), id, token)); err != nil {
		return err
	}
	return s.preview(w, r, earlier)
}

func (s *Server) preview(w http.ResponseWriter, r *http.Request, earlier []scene.Sheet) error {
	return s.withFiles(w, r, earlier, func(files *importers.Files, options intake.Options) error {
		sheets, err := intake.Preview(files, options)
		if err != nil {
			return cannotBe("imported", err)
		}
		return writeJSON(w, http.StatusOK, map[string]any{"sheets": sheets})
	})
}

// readChoices reads the form's field "sheets".
func readChoices(field *io.SectionReader, choices *importers.SheetChoices) error {
	if field.Size() > mostChoiceBytes {
		return tooLarge("The field sheets", mostChoiceBytes)
	}
	decoder := json.NewDecoder(field)
	decoder.DisallowUnknownFields()
	if err := cmp.Or(decoder.Decode(&choices.Chosen), choices.Check()); err != nil {
		return refuse(http.StatusBadRequest, "The field sheets cannot be used: %v.", err)
	}
	return nil
}
