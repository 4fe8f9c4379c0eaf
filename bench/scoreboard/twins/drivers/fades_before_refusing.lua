return require("flow")({ fades_before_refusing = true })
