package tts

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/baize/baize/internal/files/importers"
)

var (
	// marker matches the {Unique} of old backs and the {en} of a list of translations.
	marker = regexp.MustCompile(`\{[^{}]*\}`)
	// schemeless matches a URL that begins with its host.
	schemeless = regexp.MustCompile(`^[a-zA-Z0-9-]+(\.[a-zA-Z0-9-]+)+(:\d+)?/`)

	steamHosts = [2]string{"http://cloud-3.steamusercontent.com/", "https://steamusercontent-a.akamaihd.net/"}
)

// library finds the images and models that a save names, and reads each once.
type library struct {
	result  *importers.Result
	sources []*importers.Files
	cached  map[string]cachedFile // by stem
	fetched map[string][]byte     // by URL

	// linked, if set, has all the art that there is.
	linked Links

	images map[string]*importers.Picture // by link, and nil for what is missing
	models map[string]*importers.Solid
	pdfs   map[string]*string
}

type cachedFile struct {
	files *importers.Files
	name  string
}

func newLibrary(result *importers.Result, sources []*importers.Files) *library {
	l := &library{
		result: result, sources: sources, cached: map[string]cachedFile{}, fetched: map[string][]byte{},
		images: map[string]*importers.Picture{}, models: map[string]*importers.Solid{}, pdfs: map[string]*string{},
	}
	for _, files := range slices.Backward(sources) {
		for _, name := range files.Names() {
			// The game's own decoded copies have the same stems.
			if extension := path.Ext(name); !strings.HasPrefix(strings.ToLower(extension), ".raw") {
				l.cached[stem(strings.TrimSuffix(path.Base(name), extension))] = cachedFile{files, name}
			}
		}
	}
	delete(l.cached, "")
	return l
}

// linkOf returns a reference without its markers. Of several translations it takes the English or the first.
func linkOf(reference text) string {
	link := string(reference)
	if _, english, ok := strings.Cut(link, "{en}"); ok {
		link = english
	}
	if strings.Contains(link, "{") {
		parts := slices.DeleteFunc(marker.Split(link, -1), func(part string) bool { return strings.TrimSpace(part) == "" })
		link = strings.TrimSpace(append(parts, "")[0])
	}
	return link
}

// stem is the name under which the game caches a link, in lower case.
func stem(link string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case 'a' <= r && r <= 'z', '0' <= r && r <= '9':
			return r
		case 'A' <= r && r <= 'Z':
			return r - 'A' + 'a'
		}
		return -1
	}, link)
}

// urlOf returns where a link can be fetched today, or "" for a file on its author's disk.
func urlOf(link string) string {
	switch lower := strings.ToLower(link); {
	case strings.HasPrefix(lower, "http://"), strings.HasPrefix(lower, "https://"):
		return strings.Replace(link, steamHosts[0], steamHosts[1], 1)
	case schemeless.MatchString(link):
		return "http://" + link
	}
	return ""
}

func (l *library) find(link string) (cachedFile, bool) {
	url := urlOf(link)
	for _, spelling := range [...]string{link, url, strings.Replace(url, steamHosts[1], steamHosts[0], 1)} {
		if file, ok := l.cached[stem(spelling)]; ok {
			return file, true
		}
	}
	for _, files := range l.sources {
		if name, ok := files.Find(link); ok && url == "" { // a file from the author's disk, by its own name
			return cachedFile{files, name}, true
		}
	}
	return cachedFile{}, false
}

// artOf returns the references to an object's own images, models and PDF.
func artOf(o *object) (references []text) {
	for _, sheet := range o.CustomDeck {
		if sheet != nil {
			references = append(references, sheet.FaceURL, sheet.BackURL)
		}
	}
	if o.CustomImage != nil && o.kind() != "custom_dice" {
		references = append(references, o.CustomImage.ImageURL, o.CustomImage.ImageSecondaryURL)
	}
	if o.CustomPDF != nil {
		references = append(references, o.CustomPDF.PDFUrl)
	}
	if o.CustomMesh != nil {
		references = append(references, o.CustomMesh.MeshURL, o.CustomMesh.DiffuseURL)
	}
	return append(references, decalImages(o.AttachedDecals)...)
}

// fetch asks for the art that no source has.
func (l *library) fetch(s *save, named []string, fetcher Fetcher) {
	var urls []string
	want := func(references ...text) {
		for _, reference := range references {
			link := linkOf(reference)
			if url := urlOf(link); url != "" {
				if _, found := l.find(link); !found {
					urls = append(urls, url)
				}
			}
		}
	}
	if hasTableImage(s) {
		want(s.TableURL)
	}
	want(decalImages(s.Decals)...)
	visit(s.ObjectStates, func(o *object) { want(artOf(o)...) })
	for _, link := range named {
		if likelyArt.MatchString(link) {
			want(text(link))
		}
	}
	slices.Sort(urls)
	fetcher(slices.Compact(urls), func(url string, data []byte, err error) {
		if err != nil {
			l.result.Report.Note(fmt.Sprintf("Downloads failed (%.200v)", err), url)
		} else {
			l.fetched[url] = data
		}
	})
}

var errMissing = errors.New("missing")

func (l *library) read(link string) ([]byte, error) {
	if file, ok := l.find(link); ok {
		limit := l.result.Limits.AssetBytes
		if strings.EqualFold(path.Ext(file.name), ".pdf") {
			limit = l.result.Limits.PDFBytes
		}
		return file.files.Read(file.name, limit)
	}
	if data, ok := l.fetched[urlOf(link)]; ok {
		return data, nil
	}
	return nil, errMissing
}

// image returns the image that a reference names, or nil.
func (l *library) image(reference text) *importers.Picture {
	if l.linked != nil {
		if link := l.linked.Find(string(reference)); link != nil && link.Size == nil && !link.PDF {
			return &importers.Picture{Asset: link.Asset, Width: max(link.Width, 1), Height: max(link.Height, 1)}
		}
		return nil
	}
	return load(l, l.images, reference, "Images", l.result.AddImage)
}

// model returns the OBJ that a reference names, or nil.
func (l *library) model(reference text) *importers.Solid {
	if l.linked != nil {
		if link := l.linked.Find(string(reference)); link != nil && link.Size != nil {
			return &importers.Solid{Asset: link.Asset, Size: *link.Size, Centre: link.Centre}
		}
		return nil
	}
	return load(l, l.models, reference, "Models", l.addOBJ)
}

func (l *library) addOBJ(data []byte) (importers.Solid, error) {
	return l.result.AddModel("model.obj", data, nil)
}

func load[T any](l *library, known map[string]*T, reference text, what string, add func([]byte) (T, error)) *T {
	link := linkOf(reference)
	if art, seen := known[link]; seen || link == "" {
		return art
	}
	var art T
	data, err := l.read(link)
	if err == nil {
		art, err = add(data)
	}
	known[link] = nil
	switch {
	case errors.Is(err, errMissing):
		l.result.Report.NoteMissing(what+" were not found", link)
	case err != nil:
		l.result.Report.Note(what+" could not be read", fmt.Sprintf("%.50s: %v", link, err))
	default:
		known[link] = &art
	}
	return known[link]
}
