package lua_test

import (
	"fmt"
	"strings"
	"testing"
)

func TestLanguage(t *testing.T) { language.check(t) }

var language = cases{
	{"operators bind as in Lua", `return 1 + 2 * 3, -2 ^ 2, 2 ^ 3 ^ 2, 2 ^ -1, 7 - 2 - 1, 1 .. 2 + 3 .. 4, not 1 == 2`, "7 -4 512 0.5 4 154 false"},
	{"the remainder has the divisor's sign", `return -7 % 3, 7 % -3, 5.5 % 2`, "2 -2 1.5"},
	{"strings count as numbers in arithmetic", `return "2" * " 3 ", -"1", 1 == "1"`, "6 -1 false"},
	{"and and or give an operand", `local x = 1 x = nil or x and x + 1 return x, false and error(), nil or false`, "2 false false"},
	{"comparisons", `return 1 < 2, 2 <= 2, 1 > 2, 1 >= 2, "a" < "b", "ab" >= "abc", 0/0 == 0/0`, "true true false false true false false"},
	{"literals", "return 0xff, 0x.8p1, .5e1, 3., '\\65\\x42\\z  \n C\\\n', [==[\n]]]==] --[[ x\n]]", "255 1 5 3 ABC\n ]]"},
	{"only the last call spreads", `local function f() return 1, 2 end return f(), (f()), #{f(), f()}, f()`, "1 1 3 1 2"},
	{"missing values are nil, and extra ones are evaluated", `local n = 0 local function f() n = n + 1 end local a, b = 1 local c = 2, f(), f() return a, b, c, n`, "1 nil 2 2"},
	{"varargs", `local function f(a, ...) local b, c = ... return select("#", ...), b, c, ... end return f(1, 2, nil, 4)`, "3 2 nil 2 nil 4"},
	{"an assignment reads before it writes", `local t, i = {}, 1 i, t[i] = 2, "x" local a, b = 1, 2 a, b = b, a return t[1], t[2], a, b`, "x nil 2 1"},
	{"a local is new after its own value", `local x = 1 do local x = x + 1 y = x end local t = 5 t = {t} return x, y, t[1]`, "1 2 5"},
	{"closures share a variable", `local n = 0 local function add() return function() n = n + 1 end end add()() add()() return n`, "2"},
	{"each turn of a loop has its own variables", `local f = {} for i = 1, 2 do local j = i * 10 f[i] = function() j = j + i return j end end return f[1](), f[2](), f[1]()`, "11 22 12"},
	{"counting", `local s = "" for i = 3, 1, -1 do s = s .. i i = 0 end for i = 1, 0 do s = "" end for i = "0", 1, 0.5 do s = s .. "," .. i end return s`, "321,0,0.5,1"},
	{"until sees the body's locals", `local n = 0 repeat local done = n > 1 n = n + 1 until (function() return done end)() return n`, "3"},
	{"break leaves the inner loop", `local n = 0 for i = 1, 3 do while true do n = n + 1 if n then break end end end return n`, "3"},
	{"branches", `local function f(n) if n == 1 then return "a" elseif not n then return "b" else return "c" end end return f(1), f(), f(2)`, "a b c"},
	{"goto continues and goes back", `local s, n = "", 0 ::top:: for i = 1, 3 do if i == 2 then goto continue end local x = i s = s .. x ::continue:: end n = n + 1 if n < 2 then goto top end return s`, "1313"},
	{"the nearest label wins", `local n = 0 ::skip:: n = n + 1 for i = 1, 2 do if n < 5 then goto skip end n = 9 ::skip:: end return n`, "1"},
	{"an iterator may give many values", `local function f(_, i) if i < 2 then return i + 1, "a", "b", "c" end end local s = "" for i, a, b, c, d in f, nil, 0 do s = s .. i .. c .. tostring(d) end return s`, "1cnil2cnil"},
	{"methods", `local t = {a = {n = 1}} function t.a:add(n) return self.n + n end return t.a:add(2), t.a:add "3"`, "3 4"},
	{"a tail call takes no frame", `local function f(n) if n == 0 then return "end" end return f(n - 1) end return f(1e5)`, "end"},
	{"_ENV", `x = 1 local function f(_ENV) return x end local y = f{x = 2} _ENV = {x = 3} return y, x`, "2 3"},
	{"keys of every type", `local k = {} local t = {[k] = 1, [true] = 2, [1.5] = 3, [0] = 4, [print] = 5, 6} return t[k], t[true], t[1.5], t[-0], t[print], t[1], t[nil]`, "1 2 3 4 5 6 nil"},
	{"a loop may clear its table", `local t = {1, 2, 3} for i = 1, 50 do t["k" .. i] = i end for k in pairs(t) do t[k] = nil end return next(t)`, "nil"},
	{"__index and __newindex chain", `local base = setmetatable({}, {__index = function(_, k) return k .. "!" end, __newindex = function(t, k, v) rawset(t, k, v * 2) end})
		local t = setmetatable({}, {__index = base, __newindex = base}) t.n = 2 return t.a, t.n, rawget(t, "n")`, "a! 4 nil"},
	{"operators have metamethods", `local m = {} for _, e in ipairs{"add", "sub", "mul", "div", "mod", "pow", "unm", "len", "call"} do m["__" .. e] = function() return e end end
		local t = setmetatable({}, m) return t + 1, 1 - t, t * t, t / 1, t % 1, t ^ 1, -t, #t, t()`, "add sub mul div mod pow unm len call"},
	{"comparisons have metamethods", `local m = {__eq = function() return 1 end, __lt = function(a, b) return a[1] < b[1] end}
		local a, b = setmetatable({1}, m), setmetatable({2}, m) return a == b, a ~= b, a == {}, a < b, a > b, a <= b, a >= b`, "true false false true false true false"},
	{"concatenation goes from the right", `local t = setmetatable({}, {__concat = function(a, b) return type(a) == "table" and "<" .. b or a .. ">" end}) return 1 .. 2 .. t .. 3 .. 4, t .. 5 .. t`, "12<34 <5>"},
	{"pcall gives results or the error", `return select(2, pcall(error, {7}))[1], select(2, pcall(error, "x", 0)), pcall(pcall, math.max, 1, 2)`, "7 x true true 2"},
	{"xpcall hands the error to its handler", `return select(2, xpcall(math.max, error, 1, 2)), xpcall(function() error("x") end, function(e) return e .. "!" end)`, "2 false test:1: x!"},
	{"an error can blame the caller", "local function f() error('x', 2) end\nf()", "test:2: x"},
	{"coroutines pass values both ways", `local c = coroutine.create(function(a) local b, d = coroutine.yield(a + 1) return b + d end)
		local _, x = coroutine.resume(c, 1) local s = coroutine.status(c) local _, y = coroutine.resume(c, 3, 4) return x, s, y, coroutine.status(c), coroutine.resume(c)`, "2 suspended 7 dead false cannot resume dead coroutine"},
	{"a coroutine knows itself and its resumer", `local a a = coroutine.create(function() return coroutine.running() == a, coroutine.wrap(function() return coroutine.status(a) end)(), coroutine.resume(a) end) return coroutine.resume(a)`, "true true normal false cannot resume non-suspended coroutine"},
	{"a coroutine yields through pcall, metamethods and iterators", `local y = coroutine.yield
		local t = setmetatable({}, {__index = function() return y("i") end, __lt = function() return y("l") end, __concat = function() return y("c") end})
		local c = coroutine.wrap(function() return pcall(function() for v in y, "f" do error(v .. t.x .. tostring(t < t) .. t .. "", 0) end end) end)
		return c(), c(1), c(2), c(nil), c(3)`, "f i l c false 12false3"},
	{"an error in a wrapped coroutine reaches the caller", `return pcall(coroutine.wrap(function() error({}) end)) == false`, "true"},
}

func TestDialect(t *testing.T) {
	cases{
		{"!= and lambdas", `local add = |a, b| a + b return 1 != 2, add(1, 2), (|| 5)(), (|x| |y| x * y)(2)(3)`, "true 3 5 6"},
		{"a mark, wide spaces and foreign names", "\uFEFFlocal größe,\u00A0名 = 1, 2 if größe==1then return 名 end", "2"},
		{"escapes name characters", `return "\u{e9}\233\xe9\[", "\u{D83D}\u{DE00}" == "\u{1F600}"`, "ééé[ true"},
		{"a long string drops carriage returns", "return #[[\r\na\r\nb]]", "3"},
		{"numbers are spelt as in .NET", `return 4 / 2, 1 / 3, 1e15, 1e-5, 0.1 + 0.2, 1 / 0, -1 / 0, 0 / 0, -0`, "2 0.333333333333333 1E+15 1E-05 0.3 Infinity -Infinity NaN 0"},
		{"case only breaks ties between strings", `return "a" < "B", "B" < "c", "a" < "A", "_" < "1", "9" < "a"`, "true true true true true"},
		{"pairs goes in the order of insertion", `local t, s = {z = 0, 0, 0, a = 0}, "" t[3] = 0 t.z = nil t.b = 0 t.z = 0 t.a = nil t.a = 0 for k in pairs(t) do s = s .. k end return s, #t`, "12a3bz 3"},
		{"the length stops at the first gap", `local t = {1, 2, 3} t[2] = nil local n = #t t[2] = 2 return n, #t, #{nil, 1}`, "1 3 0"},
		{"a table iterates over its values", `local s = "" for v in {"a", k = "b"} do s = s .. v end return s`, "ab"},
		{"__iterator", `for k, v in setmetatable({}, {__iterator = function() return ipairs{"x"} end}) do return k, v end`, "1 x"},
		{"tostring shows no address", `local t = {} return t, {}, t, print, || 1`, "table: 00000001 table: 00000002 table: 00000001 function: print function: 00000003"},
		{"there is no way out", `return io, os.execute, os.getenv, dofile, load, require, debug.getinfo, string.dump`, "nil nil nil nil nil nil nil nil"},
	}.check(t)
}

func TestErrorsNameTheirCause(t *testing.T) {
	cases{
		{"a global", "\n\nreturn deck.name", "test:3: attempt to index a nil value (global 'deck')"},
		{"a field", `local t = {} t.a.b = 1`, "test:1: attempt to index a nil value (field 'a')"},
		{"an element", `local seats, i = {}, 1 return seats[i].x`, "test:1: attempt to index a nil value (an element of 'seats')"},
		{"a result", `local function find() end find().flip()`, "test:1: attempt to index a nil value (result of 'find')"},
		{"a method", `("x"):shout()`, "test:1: attempt to call a nil value (method 'shout')"},
		{"an upvalue", `local n return (function() return 1 + n end)()`, "test:1: attempt to perform arithmetic on a nil value (upvalue 'n')"},
		{"a local", `local t = {} return "a" .. t .. "b"`, "test:1: attempt to concatenate a table value (local 't')"},
		{"a length", `return #hand`, "test:1: attempt to get length of a nil value (global 'hand')"},
		{"a comparison", `return score > 1`, "test:1: attempt to compare nil (global 'score') with number"},
		{"a key", `local t = {} t[nil] = 1`, "test:1: table index is nil"},
		{"a limit", `for i = 1, n do end`, "test:1: 'for' limit must be a number"},
		{"an argument", "\nipairs(nil)", "test:2: bad argument #1 to 'ipairs' (table expected, got nil)"},
		{"recursion", `local function f() return 1 + f() end f()`, "test:1: stack overflow"},
		{"recursion through Go", `local function f() ("x"):gsub(".", f) end f()`, "test:1: stack overflow"},
		{"recursion through coroutines", `local function f() coroutine.wrap(f)() end f()`, "test:1: stack overflow"},
		{"a loop of metatables", `local t = {} t.__index = t return setmetatable(t, t).x`, "test:1: loop in __index"},
		{"a yield with no coroutine", `coroutine.yield()`, "test:1: attempt to yield from outside a coroutine"},
		{"a yield through Go", `coroutine.wrap(function() table.sort({1, 2}, coroutine.yield) end)()`, "test:1: attempt to yield across a call from the host"},
		{"prose", `this is not Lua`, "test:1: '=' expected near 'is'"},
		{"a missing end", "if x then\n\n", "test:3: 'end' expected (to close 'if' at line 1) near '<eof>'"},
		{"an open string", "x = 'abc\n'", "test:1: unfinished string near ''abc'"},
		{"a bad escape", `x = "\q"`, `test:1: invalid escape sequence near '\q'`},
		{"a stray break", `while x do f(function() break end) end`, "test:1: 'break' is not inside a loop"},
		{"a missing label", `do ::a:: end goto a`, "test:1: no visible label 'a' for goto"},
		{"a jump past a local", `goto a local x ::a:: print(x)`, "test:1: goto a jumps into the scope of a local"},
		{"deep brackets", "x = " + strings.Repeat("(", 1e5), "test:1: the script is nested too deeply near '('"},
		{"an endless chain", "x = 1" + strings.Repeat("+1", 3e4), "test:1: the expression is too long"},
		{"too many words", strings.Repeat(";", 1e6), "test:1: the script has more than 1000000 words and symbols"},
	}.check(t)
}

func TestLargeScripts(t *testing.T) {
	each := func(format string) string {
		var b strings.Builder
		for i := range 2000 {
			fmt.Fprintf(&b, format, i)
		}
		return b.String()
	}
	cases{
		{"locals and upvalues", each("local v%[1]d = %[1]d ") + "return (function() return " + each("v%d + ") + "0 end)()", "1999000"},
		{"constants and arguments", "return select('#', " + each("'s%d', ") + "0)", "2001"},
		{"pieces of a string", "return #(" + each("%d .. ") + "'')", "6890"},
		{"branches", "local x = 1999 if false then " + each("elseif x == %[1]d then return %[1]d ") + "end", "1999"},
	}.check(t)
}
