// What a signal does to a command.
#pragma once

#include <atomic>

namespace levelmill::cli {

// From now on, a signal that ends the program first removes its work files.
void remove_work_files_on_signals();

// Between these two, Ctrl-C sets interrupt_flag() and the program goes on. Another, seconds later, ends it.
void begin_catching_interrupt();
void end_catching_interrupt();
const std::atomic<bool>& interrupt_flag();

}  // namespace levelmill::cli
