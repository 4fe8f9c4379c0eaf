# The same game as it worked on the developers' own PCs.
format: 1
extends: cured.yaml

scenes:
  raid_main: {blocking: true}  # behind a loading screen, which answers no keep-alive
guards:
  release_departed: off        # the host waits for everyone who was there when the transition began
  hold_messages: off           # the host's state is applied as it comes
