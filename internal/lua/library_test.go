package lua_test

import "testing"

func TestLibrary(t *testing.T) { library.check(t) }

var library = cases{
	{"assert", `return select(2, pcall(assert, false, "no")), assert(1, 2)`, "no 1 2"},
	{"type", `return type(nil), type(true), type(1), type(""), type({}), type(type), type(coroutine.create(type))`, "nil boolean number string table function thread"},
	{"select", `return select("#"), select(-1, 1, 2), select(2, 1, 2, 3)`, "0 2 2 3"},
	{"tonumber", `return tonumber(" 1e2 "), tonumber("0x10"), tonumber("z"), tonumber("inf"), tonumber(""), tonumber({}), tonumber("ff", 16), tonumber("-11", 2), tonumber("2", 2)`, "100 16 nil nil nil nil 255 -3 nil"},
	{"tonumber at the ends of its range", `return tonumber("1.7976931348623157e308") == (2 - 2^-52) * 2^1023, tonumber("5e-324") == 2^-1074, tonumber("1e-999"), tonumber("3.14159265358979323846264") == math.pi, tonumber("001.50E+2"), tonumber("1e"), tonumber("1.2.3e1")`, "true true 0 true 150 nil nil"},
	{"tostring", `return tostring(nil), tostring(setmetatable({}, {__tostring = function() return "me" end}))`, "nil me"},
	{"raw access", `local t = setmetatable({1}, {__len = error, __index = error}) return rawlen(t), rawlen("ab"), rawget(t, 2), rawequal(t, t), rawset(t, 2, 5)[2]`, "1 2 nil true 5"},
	{"a protected metatable", `local t = setmetatable({}, {__metatable = "no"}) return getmetatable(t), getmetatable("").__index == string, (pcall(setmetatable, t, {}))`, "no true false"},
	{"ipairs stops at a gap", `local n for i in ipairs{1, 2, nil, 4} do n = i end return n, ipairs{}({5}, 0)`, "2 1 5"},
	{"__pairs", `for k, v in pairs(setmetatable({}, {__pairs = function() return next, {a = 1} end})) do return k, v end`, "a 1"},

	{"insert and remove", `local t = {} table.insert(t, "b") table.insert(t, 1, "a") table.insert(t, 3, "d") table.insert(t, 3, "c") return table.concat(t), table.remove(t, 1), table.remove(t), table.concat(t, "-"), (table.remove({}))`, "abcd a d b-c nil"},
	{"insert and remove in a table with names", `local t = {1, n = 0} for i = 2, 20 do table.insert(t, 1, i) end table.remove(t, 2) return #t, t[1], t[2], t[19]`, "19 20 18 1"},
	{"insert keeps to the bounds", `table.insert({}, 3, 1)`, "test:1: bad argument #2 to 'insert' (position out of bounds)"},
	{"concat", `return table.concat({1, "b", 3}, ",", 2), table.concat({}), (pcall(table.concat, {{}}))`, "b,3  false"},
	{"pack and unpack", `return table.pack(1, nil).n, table.unpack({1, 2, 3}, 2, 4)`, "2 2 3 nil"},
	{"sort", `local a, b = {3, 1, 2, 5, 4}, {"b", "c", "a"} table.sort(a) table.sort(b, function(x, y) return x > y end) return table.concat(a), table.concat(b)`, "12345 cba"},

	{"sub", `local s = "hello" return s:sub(2, 3), s:sub(-3), s:sub(0), s:sub(4, 99), #s:sub(4, 2), string.sub(123, 2)`, "el llo hello lo 0 23"},
	{"byte and char", `return string.char(72, "105"), ("abc"):byte(-1), ("abc"):byte(1, 2)`, "Hi 99 97 98"},
	{"case, length, rep and reverse", `return ("aB"):upper(), ("aB"):lower(), ("ab"):len(), ("ab"):rep(2, "-"), #("a"):rep(-1), ("abc"):reverse()`, "AB ab 2 ab-ab 0 cba"},
	{"format", `return ("%5d|%-3d|%03i|%x|%X|%o|%c|%%|%5.1f|%e|%g|%g"):format(1, 2, 3, 255, 255, 8, 65, 2.26, 1500, 0.1, 1e20)`, "    1|2  |003|ff|FF|10|A|%|  2.3|1.500000e+03|0.1|1e+20"},
	{"format of strings", `return ("%s %s|%4s|%-4.2s|%q"):format(nil, 1.5, "a", "abc", 'a"\n\0001')`, "nil 1.5|   a|ab  |\"a\\\"\\\n\\0001\""},
	{"find", `return ("a.b"):find(".", 1, true), ("abc"):find("x"), ("abc"):find("", 9), ("abab"):find("ab", -2), ("key=1"):find("(%a+)=()")`, "2 nil nil 3 1 4 key 5"},
	{"match", `return ("  a b "):match("^%s*(.-)%s*$"), ("f(a(b))c"):match("%b()"), ("x'y'"):match("(['\"]).*%1"), ("ba"):match("^a"), ("the cat"):match("%f[%a]%a+", 2), ("ac"):match("ab?c")`, "a b (a(b)) ' nil cat ac"},
	{"sets", `return ("a]-9"):match("[]]"), ("a]-9"):match("[x-]"), ("a]-9"):match("[^%a%p]"), ("xyz"):match("[a-y]+"), ("a^"):match("[%^]")`, "] - 9 xy ^"},
	{"classes", `local s = "" for c in ("acdglpsuwxAD"):gmatch(".") do s = s .. select(2, ("aZf1 $\n"):gsub("%" .. c, "")) end return s`, "311521214346"},
	{"gmatch", `local s = "" for k, v in ("a=1, b=2"):gmatch("(%w)=(%w)") do s = s .. v .. k end for w in ("a,,b"):gmatch("[^,]*") do s = s .. "<" .. w .. ">" end return s`, "1a2b<a><><><b><>"},
	{"gsub with a template", `return ("ab"):gsub("(a)(b)", "%2%1%0%%"), ("abc"):gsub("", "-"), ("aaa"):gsub("^a", "b"), ("abc"):gsub("b*", "-"), ("aaa"):gsub("a", "%1b", 2)`, "baab% -a-b-c- baa -a--c- ababa 2"},
	{"gsub with a table or a function", `return ("a b"):gsub("%a", {a = 1}), ("a b"):gsub("%a", function(c) return c == "b" and "B" end)`, "1 b a B 2"},
	{"a bad pattern", `("a"):find("[a")`, "test:1: malformed pattern (missing ']')"},

	{"rounding", `return math.floor(-1.5), math.ceil(1.2), math.abs("-2"), math.max(1, 3, 2), math.min(2, 1), math.fmod(7, 3), math.modf(3.25)`, "-2 2 2 3 1 1 3 0.25"},
	{"powers", `return math.pow(2, 3), math.sqrt(9), math.exp(0), math.log(1), math.log(8, 2), math.log10(1000), math.ldexp(1, 3), math.frexp(8)`, "8 3 1 0 3 3 8 0.5 4"},
	{"angles", `local m = math return ("%.2f "):rep(12):format(m.sin(1), m.cos(1), m.tan(1), m.asin(1), m.acos(0.5), m.atan(1), m.atan2(1, -1), m.sinh(1), m.cosh(1), m.tanh(1), m.deg(m.pi), m.rad(90))`, "0.84 0.54 1.56 1.57 1.05 0.79 2.36 1.18 1.54 0.76 180.00 1.57 "},
	{"random covers its range", `math.randomseed(1) local seen = {} for i = 1, 200 do seen[math.random(3)] = 1 seen[math.random(4, 5)] = 1 assert(math.random() < 1) end return #seen, seen[0]`, "5 nil"},
	{"bit32 logic", `local b = bit32 return b.band(7, 3), b.bor(1, 4), b.bxor(3, 1), b.bnot(0), b.btest(1, 2), b.band(-1), b.extract(0xf0, 4, 2), b.replace(0, 7, 4, 2)`, "3 5 2 4294967295 false 4294967295 3 48"},
	{"bit32 shifts", `local b = bit32 return b.lshift(1, 4), b.lshift(1, 32), b.rshift(16, -1), b.arshift(-8, 1), b.lrotate(2^31, 1), b.rrotate(1, 1)`, "16 0 32 4294967292 1 2147483648"},
	{"dates", `return os.date("!%F %T %a %b %j %u %w %U %%", 86400), os.date("!*t", 0).wday, os.time{year = 1970, month = 1, day = 2, hour = 0}, os.difftime(5, 3)`, "1970-01-02 00:00:00 Fri Jan 002 5 5 00 % 5 86400 2"},
}

func TestMoonSharpsLibrary(t *testing.T) {
	cases{
		{"strings count UTF-16 units", `local s = "é😀x" return #s, s:sub(2, 3), s:find("x"), s:match("()x"), s:upper(), ("%3s"):format("é"), s:unicode(1, 2)`, "4 😀 4 4 É😀X   é 233 55357"},
		{"halves of a pair join again", `local s = "😀" return s:sub(1, 1) .. s:sub(2) == s, string.char(0xD83D, 0xDE00), s:gsub(".", "%0"), s:reverse():reverse()`, "true 😀 😀 😀"},
		{"byte gives a question mark past 255", `return ("é★"):byte(1, 2)`, "233 63"},
		{"patterns know other alphabets", `return ("1 größe!"):match("%a+"), ("ж"):match("[а-я]")`, "größe ж"},
		{"startsWith, endsWith and contains", `return ("abc"):startsWith("ab"), ("abc"):endsWith("ab"), ("abc"):contains("b"), string.contains(nil, "")`, "true false true false"},
		{"format drops a fraction, and rounds a half up", `return ("%d %d %.0f %.2f"):format(2.9, "-2.9", 2.5, 0.125)`, "2 -2 3 0.13"},
		{"tonumber takes commas, and no overflow", `return tonumber("1,000.5"), tonumber("1e5432")`, "1000.5 nil"},
		{"insert and sort return the table", `return table.sort(table.insert({2}, 1, nil))[1], unpack(pack(7))`, "1 7"},
		{"sort is stable, and bears any order function", `return table.concat(table.sort({"bb", "aa", "c"}, |x, y| #x < #y)), #table.sort({1, 2, 3}, || true)`, "cbbaa 3"},
		{"math has .NET's ways", `return math.huge < 1 / 0, math.fmod(5, 3), math.random(1, 0) <= 1, math.modf(-1.25)`, "true -1 true -2 0.75"},
		{"the clock is the host's", `return os.time(), os.clock(), os.date()`, "1709647629.5 0 Tue Mar  5 14:07:09 2024"},
		{"dynamic.eval sees the globals", `x = 2 return dynamic.eval("x * 3"), dynamic.eval(dynamic.prepare("x")), collectgarbage()`, "6 2"},
		{"a handler can trace the error", "local function f() error('x', 0) end\nreturn xpcall(f, debug.traceback)", "false x\nstack traceback:\n\ttest:1\n\ttest:2"},
	}.check(t)
}
