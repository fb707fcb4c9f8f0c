package lua

import (
	"cmp"
	"slices"
)

type opcode uint8

// R is a register. V is a register, or the constant ^n where n is negative. A count of all means
// the values up to the top of the stack, which the instruction before has set.
const (
	opMove        opcode = iota // Ra = Vb
	opClear                     // b registers from Ra = nil
	opNewCell                   // Ra = a new cell that holds Vb
	opGetCell                   // Ra = what the cell Rb holds
	opSetCell                   // the cell Ra holds Vb
	opGetUpvalue                // Ra = upvalue b
	opSetUpvalue                // upvalue a = Vb
	opGetGlobals                // Ra = _ENV
	opSetGlobals                // _ENV = Vb
	opGetGlobal                 // Ra = _ENV[Vc]
	opSetGlobal                 // _ENV[Vb] = Vc
	opGet                       // Ra = Vb[Vc]
	opSet                       // Va[Vb] = Vc
	opNewTable                  // Ra = a table with room for b items and c fields
	opSetItem                   // Ra[b] = Vc
	opSetItems                  // Ra[b], Ra[b+1], ... = all from Rc
	opAdd                       // Ra = Vb + Vc, and likewise down to opAtLeast
	opSub                       // -
	opMul                       // *
	opDiv                       // /
	opMod                       // %
	opPow                       // ^
	opEqual                     // ==
	opUnequal                   // ~=
	opLess                      // <
	opAtMost                    // <=
	opGreater                   // >
	opAtLeast                   // >=
	opNegate                    // Ra = -Vb, where c is b too
	opNot                       // Ra = not Vb
	opLength                    // Ra = #Vb
	opConcat                    // Ra = the b registers from Ra, joined
	opJump                      // go to c
	opJumpIf                    // go to c if Va
	opJumpUnless                // go to c unless Va
	opCall                      // c registers from Ra = Ra(the b registers after it)
	opTailCall                  // opCall, which gives up the frame if Ra is written in Lua
	opReturn                    // return b registers from Ra
	opVarargs                   // c registers from Ra = ...
	opClosure                   // Ra = a closure of child b
	opCountStart                // Ra+3 = Ra, or go to c if it is past the limit Ra+1 for the step Ra+2
	opCountNext                 // Ra += Ra+2; Ra+3 = Ra and go to c, unless it is past the limit
	opIterateFrom               // make an iterator of Ra, if it is a table
	opIterate                   // c registers from Ra+3 = Ra(Ra+1, Ra+2)
	opIterateNext               // Ra+2 = Ra+3 and go to c, unless it is nil
)

const all = -1

type instruction struct {
	op      opcode
	a, b, c int32
}

// A proto is a compiled function.
type proto struct {
	chunk     *Chunk
	code      []instruction
	lines     []int32
	hints     []hint // In the order of their instructions.
	constants []Value
	children  []*proto
	captures  []int32 // Each upvalue's source in the enclosing function: a register, or upvalue ^n.
	params    int
	registers int
	vararg    bool
	empty     bool
}

// A hint says where an instruction's operand came from, for the message if it is of the wrong type.
type hint struct {
	pc, operand int32
	kind, name  string
}

// origin is like " (global 'deck')", or empty if the operand has no name.
func (p *proto) origin(pc int, operand int32) string {
	i, _ := slices.BinarySearchFunc(p.hints, int32(pc), func(h hint, pc int32) int { return cmp.Compare(h.pc, pc) })
	for ; i < len(p.hints) && int(p.hints[i].pc) == pc; i++ {
		if h := p.hints[i]; h.operand == operand {
			return " (" + h.kind + " '" + excerpt(h.name) + "')"
		}
	}
	return ""
}
