#pragma once

namespace levelsim {

// From now on SIGINT and SIGTERM only ask the program to stop, which pools of workers do promptly.
void catch_interruptions();

// The signal that has asked, or 0.
int interruption();

}  // namespace levelsim
