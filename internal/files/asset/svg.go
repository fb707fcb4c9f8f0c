package asset

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"regexp"

	"github.com/baize/baize/internal/files/decode"
	"github.com/baize/baize/internal/files/plaintext"
)

// The longest side of an SVG is drawn at its own size in pixels, within these.
const leastDrawn, mostDrawn = 1400, 4096

var (
	// svgStart matches the root element, after any declaration, comments and document type.
	svgStart  = regexp.MustCompile(`^(?s)\s*(<\?.*?\?>\s*|<!--.*?-->\s*|<!DOCTYPE[^\[>]*(\[.*?\])?\s*>\s*)*<(\w+:)?svg[\s>]`)
	svgText   = regexp.MustCompile(`<(\w+:)?text[\s>]`)
	svgLinked = regexp.MustCompile(`<(?:\w+:)?image\s[^>]*?href\s*=\s*["']\s*([^"']{5})`)
	svgHTML   = regexp.MustCompile(`<(\w+:)?(foreignObject|flowRoot)[\s/>]`)
)

func isSVG(data []byte) bool {
	const longestPreamble = 16 << 10
	return Type(data) == "" && svgStart.Match(plaintext.UTF8(data[:min(len(data), longestPreamble)]))
}

// convertSVG draws an SVG as a PNG, so that no browser is ever sent it as a document.
func convertSVG(data []byte, budget Budget) (_ []byte, remarks []string, _ error) {
	data = plaintext.UTF8(data)
	pixels, err := decode.SVG(data, func(width, height float64) float64 {
		longest := max(width, height)
		drawn := min(max(longest, float64(cmp.Or(budget.Drawn, leastDrawn))), mostDrawn)
		return min(drawn/longest, 0.99*math.Sqrt(float64(budget.Pixels)/(width*height)))
	}, budget.meter())
	if err != nil {
		return nil, nil, fmt.Errorf("the SVG cannot be drawn: %w", err)
	}
	if svgText.Match(data) {
		remarks = append(remarks, "Text in an SVG is drawn in Baize's own font; turn it into paths to keep yours")
	}
	if svgHTML.Match(data) {
		remarks = append(remarks, "HTML and flowed text in an SVG are left out; turn them into paths")
	}
	for _, link := range svgLinked.FindAllSubmatch(data, -1) {
		if !bytes.EqualFold(link[1], []byte("data:")) {
			remarks = append(remarks, "Images that an SVG only links to are left out; embed them in it")
			break
		}
	}
	return EncodePNG(pixels), remarks, budget.spend(int64(len(pixels.Pix) / 4))
}
