// Package asset checks the images and models that strangers upload, cleans them, measures them and
// cuts sheets into cells. Every model is kept as one GLB that refers to nothing outside itself.
package asset

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"

	"github.com/dustin/go-humanize"

	"github.com/baize/baize/internal/files/memory"
)

// ErrLimit is matched by every error that names a limit.
var ErrLimit = errors.New("past a limit")

type limitError string

func (e limitError) Error() string { return string(e) }

func (limitError) Is(target error) bool { return target == ErrLimit }

// PastLimit returns an error that matches ErrLimit.
func PastLimit(format string, args ...any) error { return limitError(fmt.Sprintf(format, args...)) }

// Budget is what reading one image or model may take. A model's textures share its pixels.
type Budget struct {
	Bytes, Pixels int64
	// Allowance, if set, is the pixels that may still be decoded. It bounds the time that many
	// small files can take, and so is spent on damaged ones too.
	Allowance *int64
	// Drawn, if set, is the fewest pixels along the longest side of an SVG.
	Drawn int
	// Memory pays for decoding, and may be nil.
	Memory *memory.Share
}

// Take takes bytes of the budget's memory. Its errors match ErrLimit, so they end an import.
func (b Budget) Take(n int64) error {
	if err := b.Memory.Take(n); err != nil {
		return memoryError{err}
	}
	return nil
}

type memoryError struct{ error }

func (e memoryError) Unwrap() []error { return []error{e.error, ErrLimit} }

// vertexPixels is about how many pixels decode in the time that one vertex is measured.
const vertexPixels = 50

func (b Budget) spend(pixels int64) error {
	if b.Allowance == nil {
		return nil
	}
	*b.Allowance -= pixels
	if *b.Allowance < 0 {
		return PastLimit("the images and models are past the limit of pixels and vertices for one import")
	}
	return nil
}

func (b Budget) checkBytes(n int) error {
	if int64(n) > b.Bytes {
		return PastLimit("it is larger than the limit of %s for an image or model", humanize.IBytes(uint64(b.Bytes)))
	}
	return nil
}

// The types of asset. A browser runs none of them as a page or a script, so long as a PDF is served as a download.
const (
	PNG  = "image/png"
	JPEG = "image/jpeg"
	WebP = "image/webp"
	GLB  = "model/gltf-binary"
	PDF  = "application/pdf"
)

// Type returns the media type that data starts like, or "" if it is no asset's.
func Type(data []byte) string {
	switch {
	case bytes.HasPrefix(data, []byte(pngMagic)):
		return PNG
	case bytes.HasPrefix(data, []byte("\xff\xd8\xff")):
		return JPEG
	case len(data) >= 12 && string(data[:4]) == "RIFF" && string(data[8:12]) == "WEBP":
		return WebP
	case bytes.HasPrefix(data, []byte(glbMagic)):
		return GLB
	case isPDF(data):
		return PDF
	}
	return ""
}

// Name returns the name under which data is stored and served.
func Name(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

// Check reports why data cannot be served as it is.
func Check(data []byte, budget Budget) error {
	if Type(data) == GLB {
		return checkGLB(data, budget)
	}
	_, err := ReadImage(data, budget)
	return err
}
