package asset

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math"
	"slices"
	"strings"
)

// A binary STL is little-endian, and one in text has a line "vertex x y z" for each corner:
//
//	80 bytes of anything | triangles, in 32 bits | for each: a normal, three corners, 2 bytes to spare
const stlHeaderSize, stlTriangleSize = 84, 50

// isBinarySTL goes by the length, since many start with "solid" as the text form does.
func isBinarySTL(data []byte) bool {
	if len(data) < stlHeaderSize+stlTriangleSize || Type(data) != "" {
		return false
	}
	length := stlHeaderSize + stlTriangleSize*int64(binary.LittleEndian.Uint32(data[stlHeaderSize-4:]))
	return length > stlHeaderSize && length <= int64(len(data)) && int64(len(data))-length < stlHeaderSize
}

func isTextSTL(text []byte) bool {
	text = bytes.TrimSpace(text)
	return len(text) > 5 && bytes.EqualFold(text[:5], []byte("solid"))
}

// stlFile joins the corners that an STL gives anew for each triangle.
type stlFile struct {
	*objFile
	known map[[3]float32]int32
}

// corner takes millimetres with Z up, as printers do, and keeps metres with Y up.
func (f *stlFile) corner(v [3]float32) error {
	v = [3]float32{v[0] / 1000, v[2] / 1000, -v[1] / 1000}
	if slices.ContainsFunc(v[:], func(x float32) bool { return math.IsNaN(float64(x)) || math.IsInf(float64(x), 0) }) {
		return errors.New("the STL has a vertex that is not a number")
	}
	index, known := f.known[v]
	if !known {
		index = int32(len(f.lists[0]))
		f.known[v], f.lists[0] = index, append(f.lists[0], v)
		f.current.vertices = append(f.current.vertices, objCorner{index, -1, -1})
	}
	f.current.corners = append(f.current.corners, uint32(index))
	if len(f.known) > maxVertices || len(f.current.corners) > maxCorners {
		return errTooFine
	}
	return nil
}

func (f *stlFile) readBinary(data []byte) error {
	const normalSize = 12
	for i := range int(binary.LittleEndian.Uint32(data[stlHeaderSize-4:])) {
		corners := data[stlHeaderSize+i*stlTriangleSize+normalSize:]
		for at := 0; at < 9; at += 3 {
			var v [3]float32
			for axis := range v {
				v[axis] = math.Float32frombits(binary.LittleEndian.Uint32(corners[4*(at+axis):]))
			}
			if err := f.corner(v); err != nil {
				return err
			}
		}
	}
	return nil
}

func (f *stlFile) take(keyword, rest string) error {
	if !strings.EqualFold(keyword, "vertex") {
		return nil
	}
	v, _, err := numbers(rest)
	if err != nil {
		return err
	}
	return f.corner([3]float32(v[:3]))
}

func (p *packer) readSTL(data []byte) error {
	f := stlFile{newOBJ(), map[[3]float32]int32{}}
	var err error
	if isBinarySTL(data) {
		err = f.readBinary(data)
	} else {
		err = statements(string(data), f.take)
	}
	if err != nil {
		return err
	}
	if n := len(f.current.corners); n == 0 || n%3 != 0 {
		return errors.New("the STL is damaged or cut short")
	}
	return p.addMesh(f.objFile, map[string]objMaterial{"": {color: &[3]float32{0.6, 0.6, 0.6}}})
}
