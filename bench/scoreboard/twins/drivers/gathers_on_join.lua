return require("flow")({ gathers_on_join = true })
