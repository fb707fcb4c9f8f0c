package scene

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

// Check reports the link's faults.
func (l *Link) Check() error {
	const mostPixels = 1 << 20
	var f Faults
	f.Want(l.Width >= 0 && l.Width <= mostPixels, "width", "width must be between 0 and %d", mostPixels)
	f.Want(l.Height >= 0 && l.Height <= mostPixels, "height", "height must be between 0 and %d", mostPixels)
	f.Want(l.Size == nil || within(0, maxNumber, l.Size[:]...), "size", "size is below 0, or too large")
	f.Want(bounded(l.Centre[:]...), "centre", "centre is too large")
	f.wantLength("url", l.URL, MaxURL)
	f.Add("asset", checkAsset("asset", l.Asset))
	return f.Err()
}
