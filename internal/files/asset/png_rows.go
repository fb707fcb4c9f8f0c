package asset

import (
	"bufio"
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"image"
	"io"
	"slices"
)

// rowPNG reads a PNG a row at a time. Package png holds all of one in a single block of up to half a
// gigabyte, for which a small server may have the memory but no place.
type rowPNG struct {
	data          []byte
	width, height int
	// A pixel has pixelBytes, of which the last alphaBytes are its alpha. clear is a colour that is transparent.
	pixelBytes, alphaBytes int
	clear, clearChunk      []byte
}

const (
	paethFilter = 4
	// bandBytes is about the size of the blocks in which a sheet's rows are kept.
	bandBytes = 1 << 20
)

// newRowPNG takes a file whose header has been read. It returns nil for one that is interlaced, or has
// a palette or samples of less than a byte.
func newRowPNG(data []byte, width, height int) *rowPNG {
	const alphaFlag = 4
	channels, sampleBytes := map[byte]int{0: 1, 2: 3, 4: 2, 6: 4}[data[pngColourAt]], int(data[pngDepthAt]/8)
	if channels*sampleBytes == 0 || data[pngInterlaceAt] != 0 {
		return nil
	}
	p := &rowPNG{data: data, width: width, height: height, pixelBytes: channels * sampleBytes}
	if data[pngColourAt]&alphaFlag != 0 {
		p.alphaBytes = sampleBytes
		return p
	}
	for kind, chunk := range pngChunks(data) {
		if kind == "tRNS" && len(chunk) == 12+2*channels && p.clear == nil {
			p.clearChunk = chunk
			for sample := range slices.Chunk(chunk[8:len(chunk)-4], 2) {
				p.clear = append(p.clear, sample[2-sampleBytes:]...)
			}
		}
	}
	return p
}

func (p *rowPNG) rowBytes() int { return p.width * p.pixelBytes }

// read checks the file, and hands over the samples of each row, which the next row overwrites.
func (p *rowPNG) read(use func(row []byte)) error {
	packed, ended := make([]byte, 0, len(p.data)), false
	for kind, chunk := range pngChunks(p.data) {
		if !hasChecksum(chunk) {
			return errors.New("a checksum is wrong")
		}
		if kind == "IDAT" {
			packed = append(packed, chunk[8:len(chunk)-4]...)
		}
		ended = kind == "IEND"
	}
	if !ended {
		return io.ErrUnexpectedEOF
	}
	rows, err := zlib.NewReader(bytes.NewReader(packed))
	if err != nil {
		return err
	}
	row, above := make([]byte, 1+p.rowBytes()), make([]byte, 1+p.rowBytes())
	for range p.height {
		if _, err := io.ReadFull(rows, row); err != nil {
			return err
		}
		if row[0] > paethFilter {
			return errors.New("a row has an unknown filter")
		}
		unfilter(row[0], row[1:], above[1:], p.pixelBytes)
		use(row[1:])
		row, above = above, row
	}
	if _, err := io.ReadFull(rows, row[:1]); !errors.Is(err, io.EOF) {
		return errors.New("its pixels do not end where they should")
	}
	return nil
}

// unfilter adds to each byte what its filter predicts from the bytes a pixel to the left and above.
func unfilter(filter byte, row, above []byte, step int) {
	switch filter {
	case 1:
		for i := step; i < len(row); i++ {
			row[i] += row[i-step]
		}
	case 2:
		for i := range row {
			row[i] += above[i]
		}
	case 3:
		for i := range step {
			row[i] += above[i] / 2
		}
		for i := step; i < len(row); i++ {
			row[i] += byte((int(row[i-step]) + int(above[i])) / 2)
		}
	case paethFilter:
		for i := range step {
			row[i] += above[i]
		}
		for i := step; i < len(row); i++ {
			row[i] += paeth(row[i-step], above[i], above[i-step])
		}
	}
}

func paeth(left, above, corner byte) byte {
	a, b := int(above)-int(corner), int(left)-int(corner)
	switch toLeft, toAbove, toCorner := max(a, -a), max(b, -b), max(a+b, -a-b); {
	case toLeft <= min(toAbove, toCorner):
		return left
	case toAbove <= toCorner:
		return above
	}
	return corner
}

// opaque checks the file, and reports whether no pixel can be seen through.
func (p *rowPNG) opaque() (bool, error) {
	opaque, solid := true, bytes.Repeat([]byte{0xff}, p.alphaBytes)
	err := p.read(func(row []byte) {
		for i := 0; opaque && len(solid)+len(p.clear) > 0 && i < len(row); i += p.pixelBytes {
			pixel := row[i : i+p.pixelBytes]
			opaque = bytes.HasSuffix(pixel, solid) && !bytes.Equal(pixel, p.clear)
		}
	})
	return opaque, err
}

// cutter keeps the rows, and returns a function that writes a part of them as a PNG of the same kind.
func (p *rowPNG) cutter() (cutter, error) {
	var bands [][]byte
	perBand, y := max(1, min(p.height, bandBytes/p.rowBytes())), 0
	err := p.read(func(row []byte) {
		if y%perBand == 0 {
			bands = append(bands, make([]byte, perBand*len(row)))
		}
		copy(bands[y/perBand][y%perBand*len(row):], row)
		y++
	})
	return func(to io.Writer, part image.Rectangle) error {
		return p.write(to, part.Size(), func(y int) []byte {
			y += part.Min.Y
			return bands[y/perBand][y%perBand*p.rowBytes():][part.Min.X*p.pixelBytes : part.Max.X*p.pixelBytes]
		})
	}, err
}

func (p *rowPNG) write(to io.Writer, size image.Point, rowAt func(y int) []byte) error {
	header := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, uint32(size.X)), uint32(size.Y))
	header = append(header, p.data[pngDepthAt:pngInterlaceAt+1]...)
	if _, err := to.Write(slices.Concat([]byte(pngMagic), pngChunk("IHDR", header), p.clearChunk)); err != nil {
		return err
	}
	chunks := bufio.NewWriterSize(pixelChunks{to}, 32<<10)
	packer, _ := zlib.NewWriterLevel(chunks, zlib.BestSpeed) // the level is valid
	filtered, above, step := make([]byte, 1+size.X*p.pixelBytes), make([]byte, size.X*p.pixelBytes), p.pixelBytes
	filtered[0] = paethFilter
	for y := range size.Y {
		row := rowAt(y)
		for i := range step {
			filtered[1+i] = row[i] - above[i]
		}
		for i := step; i < len(row); i++ {
			filtered[1+i] = row[i] - paeth(row[i-step], above[i], above[i-step])
		}
		if _, err := packer.Write(filtered); err != nil {
			return err
		}
		above = row
	}
	if err := errors.Join(packer.Close(), chunks.Flush()); err != nil {
		return err
	}
	_, err := to.Write(pngChunk("IEND", nil))
	return err
}

// pixelChunks makes an IDAT chunk of each write.
type pixelChunks struct{ to io.Writer }

func (c pixelChunks) Write(data []byte) (int, error) {
	if _, err := c.to.Write(pngChunk("IDAT", data)); err != nil {
		return 0, err
	}
	return len(data), nil
}
