return require("flow")({ resets_only_loaded = true })
