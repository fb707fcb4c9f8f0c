package lua

// The tree that the parser hands to the compiler. Names are resolved in it already, so the
// compiler knows from a variable's declaration on whether a closure captures it.

type variable struct {
	name     string
	owner    *funcBody
	shadows  *variable
	captured bool  // Its register holds a cell.
	register int32 // The compiler sets it.
}

type funcBody struct {
	params []*variable
	vararg bool
	body   []*stmt
	line   int32
}

type exprKind uint8

const (
	exprConstant exprKind = iota // value
	exprVarargs
	exprVariable // variable
	exprGlobal   // value is the name
	exprGlobals  // _ENV, where no local has that name
	exprIndex    // left[right]
	exprCall     // left(list)
	exprMethod   // left:right(list)
	exprFunction // function
	exprTable    // list holds keys and values in turn, with a nil key for an item
	exprParens   // (left)
	exprUnary    // op left
	exprBinary   // left op right
	exprLogical  // left and right, or left or right; op is the jump that skips right
	exprConcat   // list
)

type expr struct {
	kind        exprKind
	op          opcode
	line        int32
	value       Value
	variable    *variable
	function    *funcBody
	left, right *expr
	list        []*expr
}

// multiple reports whether the expression may have any number of values.
func (e *expr) multiple() bool {
	return e.kind == exprCall || e.kind == exprMethod || e.kind == exprVarargs
}

type stmtKind uint8

const (
	stmtCall          stmtKind = iota // values[0]
	stmtLocal                         // local variables = values
	stmtLocalFunction                 // local function variables[0], which is values[0]
	stmtAssign                        // targets = values
	stmtDo                            // blocks[0]
	stmtIf                            // if values[i] then blocks[i], and one more block for else
	stmtWhile                         // while values[0] do blocks[0]
	stmtRepeat                        // repeat blocks[0] until values[0]
	stmtCount                         // for variables[0] = values do blocks[0]
	stmtIterate                       // for variables in values do blocks[0]
	stmtReturn                        // return values
	stmtBreak
	stmtGoto  // goto label
	stmtLabel // ::label::
)

type stmt struct {
	kind      stmtKind
	line      int32
	label     string
	variables []*variable
	targets   []*expr
	values    []*expr
	blocks    [][]*stmt
}
