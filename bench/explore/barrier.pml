/* barrier.lua as a model: each phase waits until all eight participants have started and reported, in any order. */
#define PARTICIPANTS 8
#define PHASES 3

byte phase, pending;

active proctype coordinator() {
  do
  :: phase < PHASES -> atomic { phase++; pending = PARTICIPANTS }; pending == 0
  :: else -> break
  od
}

active [PARTICIPANTS] proctype participant() {
  byte seen;
  do
  :: atomic { phase > seen -> seen++ };
     atomic { assert(seen == phase); pending-- }
  :: seen == PHASES -> break
  od
}
