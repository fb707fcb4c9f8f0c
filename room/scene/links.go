package scene

import "errors"

const (
	// MaxLinks is the most art that a room's scripts can name.
	MaxLinks = 20_000
	// MaxURL is in characters.
	MaxURL = 2000
)

// Link gives an imported image, model or PDF the URL by which scripts and their interfaces name it. A server
// fetches nothing, so a URL without a link shows no art. Links stay on the host.
type Link struct {
	URL   string `json:"url"`
	Asset string `json:"asset"`
	// Width and Height are an image's, in pixels.
	Width  int `json:"width,omitempty"`
	Height int `json:"height,omitempty"`
	// Size and Centre are a model's bounds, in the units of its file.
	Size   *Vec3 `json:"size,omitempty"`
	Centre Vec3  `json:"centre,omitzero"`
	PDF    bool  `json:"pdf,omitempty"`
}

// Check reports the link's first fault.
func (l *Link) Check() error {
	switch {
	case l.Width < 0 || l.Height < 0 || max(l.Width, l.Height) > 1<<20:
		return errors.New("its width or height is out of range")
	case !bounded(l.Centre[:]...) || (l.Size != nil && !(bounded(l.Size[:]...) && min(l.Size[0], l.Size[1], l.Size[2]) >= 0)):
		return errors.New("its size or centre is out of range")
	}
	return first(checkLength("url", l.URL, MaxURL), checkAsset("asset", l.Asset))
}
