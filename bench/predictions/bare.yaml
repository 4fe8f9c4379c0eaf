# What calibration starts from: no cost that was not measured.
format: 1
frame: {rate: 60}
