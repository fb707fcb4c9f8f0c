package physics

import (
	"encoding/binary"
	"errors"
	"slices"
)

var errCutShort = errors.New("the module is cut short")

// moduleReader reads WebAssembly 2.0. It has nothing left after an error.
type moduleReader struct {
	rest []byte
	err  error
}

func (r *moduleReader) bytes(n uint64) (taken []byte) {
	if n > uint64(len(r.rest)) {
		r.rest, r.err = nil, errCutShort
		return nil
	}
	taken, r.rest = r.rest[:n], r.rest[n:]
	return taken
}

func (r *moduleReader) number() uint64 {
	n, length := binary.Uvarint(r.rest)
	if length <= 0 {
		r.rest, r.err = nil, errCutShort
		return 0
	}
	r.rest = r.rest[length:]
	return n
}

// skip passes some numbers, with or without a sign.
func (r *moduleReader) skip(numbers uint64) {
	for ; numbers > 0 && r.err == nil; numbers-- {
		last := slices.IndexFunc(r.rest, func(b byte) bool { return b < 0x80 })
		if last < 0 {
			last = len(r.rest)
		}
		r.bytes(uint64(last) + 1)
	}
}

// instruction returns the next one's opcode, and the whole of it.
func (r *moduleReader) instruction() (op byte, whole []byte) {
	whole = r.rest
	if r.bytes(1); r.err != nil {
		return 0, nil
	}
	switch op = whole[0]; {
	case op >= opBlock && op <= opIf, op == 0x0c, op == 0x0d, op == 0x10, // branches and call
		op >= 0x20 && op <= 0x26, op >= 0x3f && op <= 0x42, op == 0xd0, op == 0xd2: // variables, integers and references
		r.skip(1)
	case op == 0x11, op >= 0x28 && op <= 0x3e: // call_indirect, loads and stores
		r.skip(2)
	case op == 0x0e: // br_table
		r.skip(r.number() + 1)
	case op == 0x1c: // select, with types
		r.skip(r.number())
	case op == 0x43: // f32.const
		r.bytes(4)
	case op == 0x44: // f64.const
		r.bytes(8)
	case op == 0xfc:
		r.bulkOperands(r.number())
	case op == 0xfd:
		r.vectorOperands(r.number())
	}
	return op, whole[:len(whole)-len(r.rest)]
}

func (r *moduleReader) bulkOperands(op uint64) {
	switch {
	case op == 8, op == 10, op == 12, op == 14: // init and copy
		r.skip(2)
	case op > 8:
		r.skip(1)
	}
}

func (r *moduleReader) vectorOperands(op uint64) {
	switch {
	case op <= 11, op == 92, op == 93: // loads and stores
		r.skip(2)
	case op == 12, op == 13: // const and shuffle
		r.bytes(16)
	case op >= 21 && op <= 34: // a lane
		r.bytes(1)
	case op >= 84 && op <= 91: // loads and stores of a lane
		r.skip(2)
		r.bytes(1)
	}
}
