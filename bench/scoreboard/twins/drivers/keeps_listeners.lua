return require("flow")({ keeps_listeners = true })
