package importers

import (
	"github.com/baize/baize/internal/files/asset"
)

// exported is an asset that stays in its file until it is stored, since a room can have more art than
// an import has memory.
type exported struct {
	kind string
	read func() ([]byte, error)
}

// AddExported checks an asset that a server has exported, and returns its name. That is a new one if
// the asset had more than drawing needs.
func (r *Result) AddExported(read func() ([]byte, error)) (string, error) {
	data, err := read()
	if err != nil {
		return "", err
	}
	if more := int64(len(data)) + asset.CleanMemory(data) - r.rereading; more > 0 {
		if err := r.Take(more); err != nil {
			return "", err
		}
		r.rereading += more
	}
	data = cleaned(data)
	kind := asset.Type(data)
	if kind == asset.PDF {
		err = asset.CheckPDF(data, r.Limits.PDFBytes)
	} else {
		err = r.noted(asset.Check(data, r.assetBudget()))
	}
	if err != nil {
		return "", err
	}
	name := asset.Name(data)
	r.exported[name] = exported{kind, read}
	return name, nil
}

func cleaned(data []byte) []byte {
	if asset.Type(data) == asset.PDF {
		return data
	}
	return asset.Clean(data)
}

// Asset returns the bytes of an asset, or nil if the import does not have it.
func (r *Result) Asset(name string) ([]byte, error) {
	file, found := r.exported[name]
	if !found {
		return r.Assets[name], nil
	}
	data, err := file.read()
	if err != nil {
		return nil, err
	}
	return cleaned(data), nil
}

// assetTypes returns the type of each asset, by its name.
func (r *Result) assetTypes() map[string]string {
	types := map[string]string{}
	for name, data := range r.Assets {
		types[name] = asset.Type(data)
	}
	for name, file := range r.exported {
		types[name] = file.kind
	}
	return types
}
