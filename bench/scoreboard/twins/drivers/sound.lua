return require("flow")({})
