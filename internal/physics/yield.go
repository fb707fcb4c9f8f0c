package physics

import (
	"cmp"
	"encoding/binary"
	"slices"
)

// Go cannot interrupt WebAssembly. During a long step no other goroutine would get that core, and a
// collection that began meanwhile would stop them all until the step had ended. So the engine is rewritten
// to come back to Go again and again: each of its longer functions and loops first takes its own length
// from a fuel gauge, and when that is empty asks for 0 more pages of memory, which only Go can answer.
const (
	fuel = 1 << 20
	// Shorter code is left alone, since the gauge would be much of its work.
	shortCode = 512
)

// The parts of WebAssembly's binary format that this takes.
const (
	headerLength               = 8
	globalSection, codeSection = 6, 10

	typeI32, mutable, noResult = 0x7f, 1, 0x40

	opBlock, opLoop          = 0x02, 0x03
	opIf, opEnd, opDrop      = 0x04, 0x0b, 0x1a
	opGlobalGet, opGlobalSet = 0x23, 0x24
	opMemoryGrow, opConst    = 0x40, 0x41
	opLessThan, opSubtract   = 0x48, 0x6b
)

// withYields takes a module that has globals of its own and imports none.
func withYields(wasm []byte) ([]byte, error) {
	in := &moduleReader{rest: wasm}
	out := slices.Clone(in.bytes(headerLength))
	var gauge uint64
	for len(in.rest) > 0 {
		id, section := in.bytes(1), in.bytes(in.number())
		if in.err != nil {
			break
		}
		switch items := (&moduleReader{rest: section}); id[0] {
		case globalSection:
			gauge = items.number()
			section = slices.Concat(binary.AppendUvarint(nil, gauge+1), items.rest, []byte{typeI32, mutable, opConst, 0, opEnd})
		case codeSection:
			section = binary.AppendUvarint(nil, items.number())
			for len(items.rest) > 0 {
				section = appendSized(section, items.yieldingFunction(gauge))
			}
			in.err = items.err
		}
		out = appendSized(append(out, id...), section)
	}
	return out, in.err
}

// yieldingFunction reads a function, and returns it with the checks of the gauge.
func (r *moduleReader) yieldingFunction(gauge uint64) []byte {
	whole := r.bytes(r.number())
	if len(whole) < shortCode {
		return whole
	}
	code := &moduleReader{rest: whole}
	for locals := code.number(); locals > 0 && code.err == nil; locals-- {
		code.number() // how many
		code.bytes(1) // of which type
	}
	type block struct {
		start   int
		repeats bool // as a function or a loop does
	}
	out := slices.Clone(whole[:len(whole)-len(code.rest)])
	for open := []block{{len(out), true}}; len(open) > 0 && code.err == nil; {
		op, instruction := code.instruction()
		out = append(out, instruction...)
		switch last := open[len(open)-1]; op {
		case opBlock, opLoop, opIf:
			open = append(open, block{len(out), op == opLoop})
		case opEnd:
			if open = open[:len(open)-1]; last.repeats && len(out)-last.start >= shortCode {
				out = slices.Insert(out, last.start, drawing(gauge, len(out)-last.start)...)
			}
		}
	}
	r.err = cmp.Or(r.err, code.err)
	return append(out, code.rest...)
}

// drawing returns the instructions that take an amount from the gauge, and yield if it is empty.
func drawing(gauge uint64, amount int) []byte {
	get, set := binary.AppendUvarint([]byte{opGlobalGet}, gauge), binary.AppendUvarint([]byte{opGlobalSet}, gauge)
	return slices.Concat(
		get, constant(amount), []byte{opSubtract}, set,
		get, constant(0), []byte{opLessThan, opIf, noResult},
		constant(fuel), set, constant(0), []byte{opMemoryGrow, 0, opDrop, opEnd},
	)
}

// constant returns the instruction for a number that is not negative.
func constant(n int) []byte {
	op := []byte{opConst}
	for ; n >= 0x40; n >>= 7 {
		op = append(op, byte(n)|0x80)
	}
	return append(op, byte(n))
}

func appendSized(to, data []byte) []byte {
	return append(binary.AppendUvarint(to, uint64(len(data))), data...)
}
