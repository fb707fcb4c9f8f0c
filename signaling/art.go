package signaling

import (
	"net/http"

	"github.com/baize/baize/internal/files/importers"
	"github.com/baize/baize/internal/words"
)

func (s *Server) routeArt() {
	const art = "/api/rooms/{id}/art"
	s.router.Get(art, s.asPlayer(func(_ http.ResponseWriter, r *http.Request, id, token string) (any, error) {
		lacking, err := s.options.Host.LackingArt(r.Context(), id, token, true)
		return map[string]any{"urls": append([]string{}, lacking.URLs()...), "missing": lacking.Count()}, err
	}))
	s.router.Post(art, s.asPlayer(s.supplyArt))
	s.router.Post("/api/rooms/{id}/pictures", s.asPlayer(s.keepPicture))
}

func (s *Server) supplyArt(w http.ResponseWriter, r *http.Request, id, token string) (any, error) {
	rooms := s.options.Host
	return s.withArt(w, r, id, token, func(files *importers.Files, found *importers.Result) (any, error) {
		lacking, err := rooms.LackingArt(r.Context(), id, token, false)
		if err != nil {
			return nil, err
		}
		lacking.Find(found, files)
		if err := found.Finish(); err != nil {
			return nil, cannotBe("imported", err)
		}
		if err := rooms.SupplyArt(r.Context(), id, token, found); err != nil {
			return nil, err
		}
		lacking, err = rooms.LackingArt(r.Context(), id, token, false)
		found.Report.Missing = lacking.Count()
		return map[string]any{"report": found.Report}, err
	})
}

func (s *Server) keepPicture(w http.ResponseWriter, r *http.Request, id, token string) (any, error) {
	return s.withArt(w, r, id, token, func(files *importers.Files, read *importers.Result) (any, error) {
		names := files.Names()
		if len(names) != 1 {
			return nil, refuse(http.StatusBadRequest, "Send one image.")
		}
		var picture importers.Picture
		data, err := files.Read(names[0], read.Limits.AssetBytes)
		if err == nil {
			picture, err = read.AddImage(data)
		}
		if err != nil {
			return nil, cannotBe("used", err)
		}
		answer := map[string]any{"asset": picture.Asset, "width": picture.Width, "height": picture.Height}
		return answer, s.options.Host.KeepPicture(r.Context(), id, read, picture.Asset)
	})
}

// withArt receives an owner's files, and calls use in turn with imports, with an empty result to fill.
func (s *Server) withArt(w http.ResponseWriter, r *http.Request, id, token string, use func(*importers.Files, *importers.Result) (any, error)) (answer any, err error) {
	if err := s.options.Host.MayBringArt(r.Context(), id, token); err != nil {
		return nil, err
	}
	body, err := s.receive(w, r, words.AnUpload, s.options.Limits.UploadBytes)
	if err != nil {
		return nil, err
	}
	defer body.close()
	files, err := filesOf(r, body, 0, &importers.SheetChoices{})
	if err != nil {
		return nil, err
	}
	err = s.inTurn(r, func() error {
		result := importers.NewResult(s.options.Limits.Files)
		result.Memory = s.options.Host.FileMemory().Open(r.Context())
		defer result.Memory.Close()
		answer, err = use(files, result)
		return err
	})
	return answer, err
}
