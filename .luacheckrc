-- Scenarios run in a sandbox, so the standard names that it leaves out count as undefined here too.
std = "lua54"
max_line_length = 110
not_globals = {
  "arg", "collectgarbage", "coroutine", "debug", "dofile", "io", "load", "loadfile", "os", "package", "warn",
  "math.randomseed", "string.dump",
}
exclude_files = { "build*/**" }

-- Declarations for editors: empty bodies with named arguments.
files["sim/script/lua"] = { unused = false, unused_args = false, ignore = { "241", "431" } }
files["sim/driver/lua"] = files["sim/script/lua"]
files["sim/game/lua"] = files["sim/script/lua"]
