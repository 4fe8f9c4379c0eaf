# The same road under Unity's loader, which takes loads and unloads one at a time.
format: 1
extends: road.yaml
engine: unity
