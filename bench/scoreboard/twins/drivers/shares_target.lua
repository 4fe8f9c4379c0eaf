return require("flow")({ shares_target = true })
