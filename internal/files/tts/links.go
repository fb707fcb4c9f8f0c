package tts

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/baize/baize/internal/files/asset"
	"github.com/baize/baize/room/scene"
)

var (
	urlInText = regexp.MustCompile(`https?://[^\s"'<>\\\[\]{}]+`)
	// likelyArt matches the URLs that are worth a download or a mention. A script has others too, such as
	// those of web services.
	likelyArt = regexp.MustCompile(`(?i)\.(png|jpe?g|webp|obj|pdf)($|\?)|^https?://[^/]*steamusercontent[^/]*/`)
)

// Links finds the art that a room has for a URL, or returns nil. Room.Link is one.
type Links func(url string) *scene.Link

// Find returns the art for a URL as a script or a save spells it, or nil.
func (find Links) Find(url string) *scene.Link {
	return find(canonical(linkOf(text(strings.TrimSpace(url)))))
}

// canonical returns the one spelling of a link under which a room has it.
func canonical(link string) string { return cmp.Or(urlOf(link), link) }

// UIAsset gives an interface's image a name.
type UIAsset struct{ Name, URL string }

// UIAssets returns the names that the interface of a piece or of the table may use for images.
func UIAssets(s *scene.Scripted) []UIAsset {
	var named []UIAsset
	for _, each := range decodeKept(s).CustomUIAssets {
		named = append(named, UIAsset{string(each.Name), string(each.URL)})
	}
	return named
}

// namedBy returns the links in a script, its state, its interface and its notes.
func namedBy(s *scene.Scripted, assets []uiAsset) (links []string) {
	for _, each := range assets {
		links = append(links, linkOf(each.URL))
	}
	for _, text := range [...]string{s.Script, s.ScriptState, s.UI, s.GMNotes, s.Memo} {
		if strings.Contains(text, "http") {
			links = append(links, urlInText.FindAllString(strings.ReplaceAll(text, `\/`, "/"), scene.MaxLinks)...)
		}
	}
	for i, link := range links {
		links[i] = strings.ReplaceAll(link, "&amp;", "&")
	}
	return links
}

// scriptLinks returns the links that a save's scripts name, sorted.
func (s *save) scriptLinks() []string {
	links, read := namedBy(&s.scripted, s.CustomUIAssets), map[string]bool{}
	visit(s.ObjectStates, func(o *object) {
		own := o.scripted
		if read[own.Script] { // many objects have the same
			own.Script = ""
		}
		read[own.Script] = true
		links = append(links, namedBy(&own, o.CustomUIAssets)...)
	})
	slices.Sort(links)
	return slices.DeleteFunc(slices.Compact(links), func(link string) bool { return link == "" || len(link) > scene.MaxURL })
}

// addNamed imports what a script names, whether that is an image, a model or a PDF.
func (l *library) addNamed(link string) {
	data, err := l.read(link)
	switch {
	case err != nil && likelyArt.MatchString(link):
		l.result.Report.NoteMissing("Art that scripts name was not found", link)
	case err != nil:
	case asset.Type(data) == asset.PDF:
		l.pdf(text(link))
	case asset.IsImage(data):
		l.image(text(link))
	case objVertex.Match(data):
		if solid := l.model(text(link)); solid != nil {
			l.result.KeepMesh(solid.Asset) // a script may spawn it as concave
		}
	}
}

var objVertex = regexp.MustCompile(`(?m)^v\s+[-+.\d]`)

// links returns all the art that has been found.
func (l *library) links() []scene.Link {
	byURL := map[string]scene.Link{}
	for _, link := range slices.Sorted(maps.Keys(l.images)) {
		if image := l.images[link]; image != nil {
			byURL[canonical(link)] = scene.Link{URL: canonical(link), Asset: image.Asset, Width: image.Width, Height: image.Height}
		}
	}
	for _, link := range slices.Sorted(maps.Keys(l.models)) {
		if solid := l.models[link]; solid != nil {
			byURL[canonical(link)] = scene.Link{URL: canonical(link), Asset: solid.Asset, Size: new(solid.Size), Centre: solid.Centre}
		}
	}
	for _, link := range slices.Sorted(maps.Keys(l.pdfs)) {
		if pdf := l.pdfs[link]; pdf != nil {
			byURL[canonical(link)] = scene.Link{URL: canonical(link), Asset: *pdf, PDF: true}
		}
	}
	maps.DeleteFunc(byURL, func(url string, _ scene.Link) bool { return len(url) > scene.MaxURL })
	return slices.SortedFunc(maps.Values(byURL), func(a, b scene.Link) int { return strings.Compare(a.URL, b.URL) })
}
