return require("flow")({ copies_coins_early = true })
